import { existsSync, readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { codeOf, startApi } from '../support/api.js';
import { inarow, serve } from '../support/command.js';
import { listen } from '../support/events.js';
import { tempPath } from '../support/files.js';
import { startLoad } from '../support/load.js';

test('a backup taken under load opens whole, with all that was answered before it', async () => {
  const [database, backup] = [tempPath(), tempPath('backup.db')];
  const server = await serve(['--database', database, '--rate-limit', '0']);
  const load = startLoad(server.url);
  await expect.poll(() => load.answers).toBeGreaterThan(300);
  const answered = [...load.acknowledged.values()];
  expect(await inarow(['backup', backup, '--database', database])).toMatchObject({ status: 0, stderr: '' });
  await load.stop();

  const file = new Sqlite(backup);
  expect([file.pragma('integrity_check', { simple: true }), file.pragma('foreign_key_check')]).toEqual(['ok', []]);
  file.close();
  const restored = await startApi({ database: backup });
  for (const game of answered)
    expect((await restored.read(game)).moves.slice(0, game.moves.length)).toEqual(game.moves);
});

test('a backup overwrites nothing, and no command creates a database that is missing', async () => {
  const [database, missing] = [tempPath(), tempPath()];
  await (await startApi({ database })).stop();
  const before = readFileSync(database);
  expect(await inarow(['backup', database, '--database', database])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already exists'),
  });
  expect(readFileSync(database).equals(before)).toBe(true);
  expect(await inarow(['backup', `${missing}/copy.db`, '--database', database])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: Cannot write the backup.*\n$/),
  });
  for (const args of [
    ['backup', tempPath()],
    ['prune', '--older-than', '1'],
  ]) {
    expect(await inarow(args, { env: { INAROW_DATABASE: missing } })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no database at'),
    });
  }
  expect(existsSync(missing)).toBe(false);
});

test("prune deletes only when asked, shows progress, and a running server's streams hear of it", async () => {
  const database = tempPath();
  const api = await startApi({ database });
  vi.setSystemTime(Date.now() - 31 * 24 * 3600_000);
  const [idle, owned] = [await api.create(), await api.create({}, await api.player())];
  vi.useRealTimers();
  const recent = await api.create();
  const stream = await listen(api, idle);
  const prune = (...args) => inarow(['prune', '--database', database, ...args]);
  const codes = async () =>
    Promise.all([idle, owned, recent].map(async ({ id }) => codeOf(await api.get(`/v1/games/${id}`))));

  for (const args of [[], ['--older-than', 'a month'], ['--older-than', '-1'], ['--older-than', '999999999999']])
    expect((await prune(...args)).status).toBe(1);
  expect((await prune('--older-than', '30', '--dry-run')).stdout).toContain('Would delete 1 game.');
  expect(await codes()).toEqual([200, 200, 200]);
  expect((await prune('--older-than', '30')).stdout).toMatch(/100%.*\nDeleted 1 game\./);
  expect(await codes()).toEqual(['game-not-found', 200, 200]);
  await expect.poll(() => stream.events.at(-1).event).toBe('deleted');
});
