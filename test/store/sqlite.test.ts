import { readFileSync, writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { describe, expect, test, vi } from 'vitest';
import { openStore } from '../../src/store/open.js';
import { gamesOfPlayer, LOBBY } from '../../src/store/pages.js';
import { SqlStore } from '../../src/store/sql-store.js';
import { connect } from '../../src/store/sqlite/connect.js';
import { SqliteDatabase } from '../../src/store/sqlite/database.js';
import { Session } from '../../src/store/sqlite/session.js';
import { tempPath } from '../support/files.js';
import { gameRecord, testStore } from './suite.js';

testStore(tempPath);

test('commits are durable: a write-ahead log, synchronised in full', () => {
  const connection = connect(tempPath(), { mustExist: false });
  expect(['journal_mode', 'synchronous'].map((name) => connection.pragma(name, { simple: true }))).toEqual(['wal', 2]);
  connection.close();
});

test('the writes of one turn share one commit, and none resolves before it', async () => {
  const connection = connect(tempPath(), { mustExist: false });
  const store = new SqlStore(new SqliteDatabase(connection));
  const run = vi.spyOn(Session.prototype, 'run');
  const commits = () => run.mock.calls.filter(([sql]) => sql === 'COMMIT').length;
  const writes = Array.from({ length: 20 }, () => store.commit({ created: gameRecord() }).then(commits));
  expect(await Promise.all(writes)).toEqual(Array(20).fill(1));
  await store.close();
});

test.each([
  ['the lobby', LOBBY],
  ["a player's games", gamesOfPlayer({})],
  ['games by turn', gamesOfPlayer({ myTurn: true })],
])('%s come from an index in order', (_, sql) => {
  const params = { player: 'p', since: 0, created_at: 0, sequence: 0, limit: 1 };
  const plan = connect(':memory:', { mustExist: false }).prepare(`EXPLAIN QUERY PLAN ${sql}`).all(params);
  const searches = plan.filter(({ detail }) => detail.startsWith('SEARCH games'));
  expect(searches.length).toBe(sql.match(/FROM games/g).length);
  for (const { detail, parent } of searches) {
    expect(detail).toMatch(/USING INDEX games_.*created_at/);
    expect(plan.filter((step) => step.parent === parent && step.detail.includes('TEMP B-TREE'))).toEqual([]);
  }
});

describe('a file is refused untouched', () => {
  const database = (sql) => (file) => new Sqlite(file).exec(sql).close();
  const fromTheFuture = async (file) => {
    await (await openStore(file)).close();
    database('PRAGMA user_version = 999')(file);
  };

  test.each([
    ['from a newer release', fromTheFuture, /newer release.*format 999/],
    ["that is another program's", database('CREATE TABLE games (id)'), /another program/],
    [
      "that is another program's, with our version",
      database('PRAGMA user_version = 1; CREATE TABLE notes (id)'),
      /another program/,
    ],
    ["that is another program's, and empty", database('PRAGMA application_id = 7'), /another program/],
    ['that is no database', (file) => writeFileSync(file, 'Some notes.\n'.repeat(100)), /not a database/],
  ])('%s', async (_, prepare, message) => {
    const file = tempPath();
    await prepare(file);
    const before = readFileSync(file);
    await expect(openStore(file)).rejects.toThrow(message);
    expect(readFileSync(file).equals(before)).toBe(true);
  });
});
