import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { codeOf, startApi } from '../support/api.js';
import { inarow, serve, startInarow } from '../support/command.js';
import { listen, listenAs } from '../support/events.js';
import { tempPath } from '../support/files.js';
import { startLoad } from '../support/load.js';
import { copyOfRelease } from '../support/releases.js';
import { openTournament } from '../support/tournaments.js';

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

test.skipIf(process.platform === 'win32').each([0o600, 0o640])('a backup keeps the mode %o', async (mode) => {
  const [database, backup] = [copyOfRelease('0.1.0'), tempPath()];
  chmodSync(database, mode);
  await inarow(['backup', backup, '--database', database]);
  expect(statSync(backup).mode & 0o777).toBe(mode);
});

test("a backup of an older release's database can still be opened by that release", async () => {
  const [database, backup] = [copyOfRelease('0.1.0'), tempPath()];
  await inarow(['backup', backup, '--database', database]);
  for (const file of [database, backup]) {
    const connection = new Sqlite(file);
    expect(connection.pragma('user_version', { simple: true })).toBe(1);
    connection.close();
  }
});

test.skipIf(process.platform === 'win32')(
  'an interrupted backup leaves no file, and tidies up after a killed one',
  async () => {
    const [database, backup] = [copyOfRelease('0.1.0'), tempPath('copy.db')];
    new Sqlite(database).exec('CREATE TABLE ballast AS SELECT zeroblob(50000000)').close();
    const { child: gone, ended } = startInarow(['--version']);
    await ended;
    writeFileSync(`${backup}.${gone.pid}.partial`, '');

    const running = startInarow(['backup', backup, '--database', database]);
    await expect.poll(() => existsSync(`${backup}.${running.child.pid}.partial`), { interval: 1 }).toBe(true);
    running.child.kill('SIGINT');
    expect(await running.ended).toMatchObject({ status: 1, stderr: expect.stringContaining('interrupted') });
    expect(readdirSync(dirname(backup))).toEqual([]);
  },
);

test("prune deletes only when asked, shows progress, and a running server's streams hear of it", async () => {
  const database = tempPath();
  const api = await startApi({ database });
  vi.setSystemTime(Date.now() - 31 * 24 * 3600_000);
  const [idle, owned] = [await api.create(), await api.create({}, await api.player())];
  await api.post('/v1/tournaments', { name: 'Never begun', moveSeconds: 60 }, await api.player());
  vi.useRealTimers();
  const recent = await api.create();
  const stream = await listen(api, idle);
  const prune = (...args) => inarow(['prune', '--database', database, ...args]);
  const codes = async () =>
    Promise.all([idle, owned, recent].map(async ({ id }) => codeOf(await api.get(`/v1/games/${id}`))));

  for (const args of [[], ['--older-than', 'a month'], ['--older-than', '-1'], ['--older-than', '999999999999']])
    expect((await prune(...args)).status).toBe(1);
  expect((await prune('--older-than', '30', '--dry-run')).stdout).toContain('Would delete 1 game and 1 tournament.');
  expect(await codes()).toEqual([200, 200, 200]);
  expect((await prune('--older-than', '30')).stdout).toMatch(/100%.*\nDeleted 1 game and 1 tournament\./);
  expect(await codes()).toEqual(['game-not-found', 200, 200]);
  await expect.poll(() => stream.events.at(-1).event).toBe('deleted');
});

test('remove-player ends a token and a tournament game on a server that runs', async () => {
  const database = tempPath();
  const api = await startApi({ database });
  const [stays, goes] = await api.players(2);
  const cup = await openTournament(api, [stays, goes]);
  await cup.start();
  const [game] = await cup.games();
  const streams = [await listen(api, game), await listenAs(api, goes)];
  const remove = () => inarow(['remove-player', goes.id, '--database', database]);
  expect(await remove()).toEqual({ status: 0, stdout: 'Removed the player "Player 2".\n', stderr: '' });

  expect(codeOf(await api.get('/v1/me', goes))).toBe('unauthorized');
  expect(await cup.read()).toMatchObject({ state: 'finished', standings: [{ points: 2 }, { player: { name: null } }] });
  await expect
    .poll(() => [streams[0].games().at(-1).outcome?.reason, streams[1].isClosed])
    .toEqual(['resignation', true]);
  expect(await remove()).toMatchObject({ status: 1, stderr: expect.stringContaining('No player has this id') });
});
