import { readFileSync, writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openStore } from '../../src/store/open.js';
import { SqlStore } from '../../src/store/sql-store.js';
import { connect } from '../../src/store/sqlite/connect.js';
import { SqliteDatabase } from '../../src/store/sqlite/database.js';
import { tempPath } from '../support/files.js';
import { testStore } from '../suites/store.js';

testStore(tempPath);

test('commits are durable: a write-ahead log, synchronised in full', () => {
  const connection = connect(tempPath(), { mustExist: false });
  expect(['journal_mode', 'synchronous', 'fullfsync'].map((name) => connection.pragma(name, { simple: true }))).toEqual(
    ['wal', 2, 1],
  );
  connection.close();
});

/** A database with one table, and the driver's log of the statements that it runs. */
function loggedDatabase() {
  const log = [];
  const connection = new Sqlite(':memory:', { verbose: (sql) => log.push(sql) }).exec('CREATE TABLE numbers (n)');
  const database = new SqliteDatabase(connection);
  onTestFinished(() => database.close());
  const write = () => database.write([{ sql: 'INSERT INTO numbers VALUES (1)', params: {} }]);
  return { database, write, commits: () => log.filter((sql) => sql === 'COMMIT').length };
}

test('the writes of one turn share one commit, and none resolves before it', async () => {
  const { write, commits } = loggedDatabase();
  expect(await Promise.all(Array.from({ length: 20 }, () => write().then(commits)))).toEqual(Array(20).fill(1));
});

test('a commit waits a few turns while writes keep coming, but not for ever', async () => {
  const { write, commits } = loggedDatabase();
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const writes = [];
  while (writes.length < 20) {
    writes.push(write());
    await new Promise(setImmediate);
  }
  await Promise.all(writes);
  expect(commits()).toBe(2);
});

test('the reads of one turn share a transaction, and one that fails leaves the others alone', async () => {
  const { database, commits } = loggedDatabase();
  const reads = ['SELECT 1 AS n', 'SELECT * FROM nowhere', 'SELECT 2 AS n'].map((sql) => database.read(sql));
  const outcomes = await Promise.all(reads.map((read) => read.catch(({ message }) => message)));
  expect([outcomes, commits()]).toEqual([[[{ n: 1 }], 'no such table: nowhere', [{ n: 2 }]], 1]);
});

test('a long chain of reads lets the event loop turn', async () => {
  const database = new SqliteDatabase(connect(':memory:', { mustExist: false }));
  await database.read('SELECT 1');
  let hasTurned = false;
  setImmediate(() => (hasTurned = true));
  for (let reads = 0; !hasTurned && reads < 100_000; reads++) await database.read('SELECT 1');
  expect(hasTurned).toBe(true);
  await database.close();
});

/** The query that a call sends, and how SQLite would run it. */
async function planOf(call) {
  const read = vi.fn().mockResolvedValue([]);
  await call(new SqlStore({ read }), { limit: 1, after: null });
  const [sql, params] = read.mock.calls[0];
  return { sql, plan: connect(':memory:', { mustExist: false }).prepare(`EXPLAIN QUERY PLAN ${sql}`).all(params) };
}

test("a player's overdue games are sought among the overdue, not among the player's", async () => {
  const { plan } = await planOf((store) => store.games.overdueOf('p', 0));
  expect(plan).toMatchObject([{ detail: expect.stringContaining('games_by_deadline') }]);
});

test("a tournament's running games are listed without reading its finished ones", async () => {
  const { plan } = await planOf((store, page) => store.games.inTournament('t', page, { finished: false }));
  const steps = plan.map(({ detail }) => detail).join();
  expect(steps).toContain('running_games_of_tournament');
  expect(steps).not.toMatch(/SCAN games|INDEX games_of_tournament/);
});

test.each([
  ['the lobby', (store, page) => store.games.inLobby(0, page)],
  ['all of the lobby', (store, page) => store.games.inLobby(0, page, { all: true })],
  ['rated games in the lobby', (store, page) => store.games.inLobby(0, page, { rated: true })],
  ["one variant's games in the lobby", (store, page) => store.games.inLobby(0, page, { variant: 'renju' })],
  ['challenges', (store, page) => store.games.challengesTo('p', page)],
  ["a tournament's games", (store, page) => store.games.inTournament('t', page)],
  ["a player's games", (store, page) => store.games.ofPlayer('p', {}, page)],
  ['games by tag', (store, page) => store.games.ofPlayer('p', { tag: 't' }, page), /tagged/],
  ['games by turn', (store, page) => store.games.ofPlayer('p', { myTurn: true }, page)],
])('%s come from an index in order', async (_, call, index = /./) => {
  const { sql, plan } = await planOf(call);
  const searches = plan.filter(({ detail }) => detail.startsWith('SEARCH games'));
  expect(searches.length).toBe(sql.match(/FROM games/g).length);
  for (const { detail, parent } of searches) {
    expect(detail).toMatch(/USING INDEX .*created_at/);
    expect(detail).toMatch(index);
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
