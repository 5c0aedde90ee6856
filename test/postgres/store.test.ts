import { afterAll, expect, test } from 'vitest';
import { openStore } from '../../src/store/open.js';
import { testStore } from '../suites/store.js';
import { PASSWORD, query, startCluster } from './cluster.js';

const cluster = await startCluster();
afterAll(cluster.remove);

testStore(cluster.newDatabase);

test('stores that open at the same moment migrate once', async () => {
  const url = await cluster.newDatabase();
  const stores = await Promise.all([1, 2, 3, 4, 5].map(() => openStore(url)));
  await Promise.all(stores.map((store) => store.close()));
  expect(await query(url, 'SELECT version FROM inarow_migrations WHERE version = 1')).toHaveLength(1);
});

test("another program's database and a newer release's are refused untouched", async () => {
  const [foreign, newer] = [await cluster.newDatabase(), await cluster.newDatabase()];
  await query(foreign, 'CREATE TABLE notes (id INTEGER)');
  await expect(openStore(foreign)).rejects.toThrow(/another program/);
  expect(await query(foreign, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")).toEqual([
    { tablename: 'notes' },
  ]);

  await (await openStore(newer)).close();
  await query(newer, 'INSERT INTO inarow_migrations VALUES (999)');
  await expect(openStore(newer)).rejects.toThrow(/newer release/);
});

test('a refused login names the database and the cause, but not the password', async () => {
  const url = (await cluster.newDatabase()).replace(PASSWORD, 'mistyped');
  const { message } = await openStore(url).catch((error) => error);
  expect(message).toMatch(/127\.0\.0\.1:\d+\/test_\d+: password authentication failed/);
  expect(message).not.toContain('mistyped');
});
