import pg from 'pg';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { openStore } from '../../src/store/open.js';
import { DatabaseClock } from '../../src/store/postgres/clock.js';
import { PostgresDatabase } from '../../src/store/postgres/database.js';
import { codeOf, startApi } from '../support/api.js';
import { query, startCluster } from './cluster.js';

const cluster = await startCluster();
afterAll(cluster.remove);

async function databaseWith(...settings) {
  const url = await cluster.newDatabase();
  for (const setting of settings) await query(url, `ALTER DATABASE ${url.split('/').at(-1)} SET ${setting}`);
  return url;
}

/** A database with ten counters at 0. */
async function openCounters(...settings) {
  const url = await databaseWith(...settings);
  const database = await PostgresDatabase.open(url);
  onTestFinished(() => database.close());
  await query(url, 'CREATE TABLE counters (id INTEGER PRIMARY KEY, value INTEGER, parent INTEGER REFERENCES counters)');
  await query(url, 'INSERT INTO counters SELECT generate_series(0, 9), 0');
  const values = async () => (await database.read('SELECT value FROM counters ORDER BY id')).map(({ value }) => value);
  return { url, database, values };
}

const raise = (id) => ({
  sql: 'UPDATE counters SET value = value + 1 WHERE id = @id',
  params: { id },
  mustChange: true,
});
const insert = (id, parent = null) => ({
  sql: 'INSERT INTO counters VALUES (@id, 0, @parent)',
  params: { id, parent },
});
const MISSING = 99;

async function lockCounter(url, id) {
  const rival = new pg.Client(url);
  await rival.connect();
  onTestFinished(() => rival.end());
  await rival.query(`BEGIN; UPDATE counters SET value = value + 1 WHERE id = ${id}`);
  return () => rival.query('COMMIT');
}

describe('what is asked together', () => {
  test('is read on one connection, each with its own rows', async () => {
    const { database } = await openCounters();
    const sql = 'SELECT id, pg_backend_pid() AS backend FROM counters WHERE id < @id';
    const results = await Promise.all([2, 0, 3].map((id) => database.read(sql, { id })));
    expect(results.map((rows) => rows.map(({ id }) => id))).toEqual([[0, 1], [], [0, 1, 2]]);
    expect(new Set(results.flat().map(({ backend }) => backend)).size).toBe(1);
  });

  test('is written in one commit, despite a conflict of a single step', async () => {
    const { url, database } = await openCounters();
    const writes = [[raise(0)], [raise(MISSING)], [raise(1), raise(2)]];
    expect(await Promise.all(writes.map((steps) => database.write(steps)))).toEqual([[1], null, [1, 1]]);
    const commits = 'SELECT count(*)::int AS rows FROM counters WHERE value = 1 GROUP BY xmin::text';
    expect(await query(url, commits)).toEqual([{ rows: 3 }]);
  });

  test.each([
    ['a conflict after a change', [raise(1), raise(MISSING)], null],
    ['a change after a conflict', [raise(MISSING), raise(1)], null],
    ['an error after a conflict', [raise(MISSING), insert(1)], null],
    ['a missing parent', [raise(1), insert(20, MISSING)], null],
    ['an error', [raise(1), insert(1)], '23505'],
  ])('is not spoilt by a write with %s, which changes nothing', async (_, steps, outcome) => {
    const { database, values } = await openCounters();
    const writes = [[raise(0)], steps, [raise(2), raise(3)]].map((each) =>
      database.write(each).catch(({ code }) => code),
    );
    expect(await Promise.all(writes)).toEqual([[1], outcome, [1, 1]]);
    expect(await values()).toEqual([1, 0, 1, 1, 0, 0, 0, 0, 0, 0]);
  });

  test('is not spoilt by a read that fails', async () => {
    const { database } = await openCounters();
    const reads = [1, 0, 2].map((by) => database.read('SELECT 4 / @by AS share', { by }).catch(({ code }) => code));
    expect(await Promise.all(reads)).toEqual([[{ share: 4 }], '22012', [{ share: 2 }]]);
  });

  test('does not wait for a write whose row is locked', async () => {
    const { url, database, values } = await openCounters();
    const unlock = await lockCounter(url, 0);
    const [blocked, free] = [database.write([raise(0)]), database.write([raise(1)])];
    expect([await free, await database.write([raise(2)])]).toEqual([[1], [1]]);
    await unlock();
    expect([await blocked, (await values()).slice(0, 3)]).toEqual([[1], [2, 1, 1]]);
  });

  test('by two servers, in opposite orders, is all written once', async () => {
    const { url, database, values } = await openCounters();
    const other = await PostgresDatabase.open(url);
    onTestFinished(() => other.close());
    for (let round = 0; round < 10; round++) {
      const ids = [...Array(10).keys()];
      await Promise.all(ids.flatMap((id) => [database.write([raise(id)]), other.write([raise(9 - id)])]));
    }
    expect(await values()).toEqual(Array(10).fill(20));
  });
});

describe("the database's settings", () => {
  test('may make serializable the default, and commits asynchronous', async () => {
    const settings = ["default_transaction_isolation = 'serializable'", 'synchronous_commit = off'];
    const { url, database, values } = await openCounters(...settings);
    const unlock = await lockCounter(url, 0);
    const blocked = database.write([raise(0)]);
    await expect.poll(() => query(url, 'SELECT 1 FROM pg_locks WHERE NOT granted')).toHaveLength(1);
    await unlock();
    expect([await blocked, (await values())[0]]).toEqual([[1], 2]);
    const sql =
      "SELECT current_setting('transaction_isolation') AS isolation, current_setting('synchronous_commit') AS sync";
    expect(await database.read(sql)).toEqual([{ isolation: 'read committed', sync: 'on' }]);

    const fresh = await databaseWith(...settings);
    await Promise.all([1, 2, 3].map(async () => (await openStore(fresh)).close()));
  });

  test('must have an encoding for every name, or the database is refused untouched', async () => {
    const url = await cluster.newDatabase("ENCODING 'LATIN1' TEMPLATE template0");
    await expect(openStore(url)).rejects.toThrow(/LATIN1.*UTF8/);
    expect(await query(url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
  });

  test('may keep a narrow encoding if it is in use already, and a name that does not fit is explained', async () => {
    const database = await cluster.newDatabase("ENCODING 'LATIN1' TEMPLATE template0");
    await query(database, 'CREATE TABLE inarow_migrations (version INTEGER PRIMARY KEY)');
    const api = await startApi({ database });
    expect((await api.get('/v1/me', await api.player('Zoë'))).body.name).toBe('Zoë');
    expect((await api.post('/v1/players', { name: '小明' })).body.detail).toContain('encoding');
  });

  test('may gain a schema named after the role, which hides no game', async () => {
    const database = await cluster.newDatabase();
    const api = await startApi({ database });
    const game = await api.create();
    await query(database, 'CREATE SCHEMA inarow');
    const restarted = await startApi({ database });
    expect([await api.read(game), await restarted.read(game)]).toEqual([game, game]);
    expect(await query(database, "SELECT 1 FROM pg_tables WHERE schemaname = 'inarow'")).toEqual([]);
  });

  test("may hold another program's table, and the refusal says how to get a schema beside it", async () => {
    const database = await cluster.newDatabase();
    await query(database, 'CREATE TABLE spatial_ref_sys (id INTEGER)');
    const { message } = await openStore(database).catch((error) => error);
    const [, statement, parameter] = /run (.*), and add the parameter (\S+) to the URL/.exec(message);
    await query(database, statement);
    expect(codeOf(await (await startApi({ database: `${database}?${parameter}` })).post('/v1/games'))).toBe(201);
  });

  test('may name a schema of its own', async () => {
    const database = await databaseWith('search_path = "My games"');
    await expect(openStore(database)).rejects.toThrow('names no schema');
    await query(database, 'CREATE SCHEMA "My games"; CREATE TABLE public.games (title TEXT)');
    expect(codeOf(await (await startApi({ database })).post('/v1/games'))).toBe(201);
  });
});

test('columns may be added and widened under a running server', async () => {
  const database = await cluster.newDatabase();
  const api = await startApi({ database });
  const game = await api.play(await api.create({ opponent: 'local' }), [[1, 1]]);
  await query(database, 'ALTER TABLE games ADD COLUMN novelty TEXT, ALTER COLUMN row_count TYPE BIGINT');
  expect(await Promise.all([1, 2, 3].map(() => api.read(game)))).toEqual([game, game, game]);
  expect(codeOf(await api.move(game, 2, 2))).toBe(200);
});

describe('the time', () => {
  test("is the database's, so a server whose clock is ahead, or jumps, forfeits nobody", async () => {
    const database = await cluster.newDatabase();
    const api = await startApi({ database });
    const { game, host } = await api.online({ moveSeconds: 600 });
    onTestFinished(() => vi.useRealTimers());
    vi.setSystemTime(Date.now() + 3_600_000);
    const ahead = await startApi({ database });
    expect([await api.read(game), await ahead.read(game)]).toEqual([game, game]);
    const moved = await ahead.play(game, [[1, 1]], [host]);
    expect(Date.parse(moved.deadline)).toBeLessThan(vi.getRealSystemTime() + 601_000);
  });

  test("follows the database's clock both ways, and is not moved by a slow answer or an outage", async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    onTestFinished(() => vi.useRealTimers());
    let offset = 1_000_000;
    const ask = vi.fn(async () => performance.now() + offset);
    const clock = new DatabaseClock(ask);
    const errorAfter = async (ms) => (await vi.advanceTimersByTimeAsync(ms), clock.now() - performance.now() - offset);
    await clock.start();
    for (offset of [1_000_000, 5_000_000, 2_000_000]) expect(await errorAfter(1000)).toBe(0);
    ask.mockImplementationOnce(() => new Promise((resolve) => setTimeout(resolve, 500, performance.now() + offset)));
    expect(await errorAfter(1600)).toBe(0);
    ask.mockRejectedValueOnce(new Error('Down.'));
    expect(await errorAfter(1000)).toBe(0);
    offset = 3_000_000;
    expect(await errorAfter(1000)).toBe(0);
  });
});
