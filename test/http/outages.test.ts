import Sqlite from 'better-sqlite3';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { StorageUnavailable } from '../../src/service/store.js';
import { testOutages } from '../suites/outages.js';
import { codeOf, startApi, withKey } from '../support/api.js';
import { inarow } from '../support/command.js';
import { tempPath } from '../support/files.js';
import { queueUndos, startHeldApi } from '../support/held-engine.js';
import { keepAlive } from '../support/time.js';

afterEach(() => vi.useRealTimers());

describe('clocks', () => testOutages(tempPath));

test('with SQLite, the shortest restart gives time back', async () => {
  const database = tempPath();
  vi.setSystemTime(Date.now());
  const first = await startApi({ database });
  const { game } = await first.online({ moveSeconds: 60 });
  await first.stop();
  vi.setSystemTime(Date.now() + 300);
  const { deadline } = await (await startApi({ database })).read(game);
  expect(Date.parse(deadline) - Date.parse(game.deadline)).toBe(10_300);
});

test('a game with time left can be read while the database takes no writes, and gets that time back', async () => {
  const api = await startApi();
  vi.setSystemTime(Date.now());
  const { game } = await api.online({ moveSeconds: 60 });
  const commits = vi.spyOn(api.store, 'commit').mockRejectedValue(new StorageUnavailable('No room.'));
  vi.setSystemTime(Date.now() + 30_000);
  expect(await api.read(game)).toEqual(game);
  vi.setSystemTime(Date.now() + 60_000);
  expect(codeOf(await api.get(`/v1/games/${game.id}`))).toBe('storage-unavailable');
  commits.mockRestore();
  await expect.poll(async () => (await api.get(`/v1/games/${game.id}`)).body.version).toBe(game.version + 1);
  expect(Date.parse((await api.read(game)).deadline)).toBe(Date.now() + 70_000);
});

test('removing a player while the server is down costs their opponent no time', async () => {
  const database = tempPath();
  vi.setSystemTime(Date.now() - 3_600_000);
  const first = await startApi({ database });
  const { game, host, guest } = await first.online({ moveSeconds: 600 });
  await first.stop();
  vi.useRealTimers();
  expect((await inarow(['remove-player', guest.id, '--database', database])).status).toBe(0);
  expect(codeOf(await (await startApi({ database })).move(game, 1, 1, host))).toBe(200);
});

test('a backlog of clocks holds up no other job', async () => {
  const api = await startApi();
  const { game, host } = await api.online();
  await api.act(game, 'resign', host);
  // Each round seems to end a game, and so is followed by another at once.
  vi.spyOn(api.store.games, 'overdue').mockResolvedValue([game.id]);
  const waiting = (await api.post('/v1/matches', {}, await api.player())).body;
  vi.setSystemTime(Date.now() + 61_000);
  await expect.poll(async () => codeOf(await api.get(`/v1/games/${waiting.id}`))).toBe('game-not-found');
});

test('in an outage, the calls queued on a game fail with the first and do not each try again', async () => {
  const api = await startHeldApi();
  const game = await api.create({ level: 'hard', seed: 1 });
  const move = api.move(game, 2, 2);
  await expect.poll(api.searches).toBe(1);
  const queued = await queueUndos(api, game);
  vi.spyOn(api.store, 'commit').mockRejectedValueOnce(new StorageUnavailable('No answer.'));
  api.release();
  expect((await Promise.all([move, ...queued])).map(codeOf)).toEqual(Array(17).fill('storage-unavailable'));
});

test("a stranger's overdue clock that cannot be settled does not stop a player's reads", async () => {
  const api = await startApi();
  const [{ host }, bystander] = [await api.online({ moveSeconds: 600 }), await api.player()];
  vi.spyOn(api.store, 'commit').mockRejectedValue(new StorageUnavailable('No room.'));
  keepAlive(api);
  vi.setSystemTime(Date.now() + 601_000);
  for (const path of ['/v1/me', '/v1/me/games']) {
    expect(codeOf(await api.get(path, bystander))).toBe(200);
    expect(codeOf(await api.get(path, host))).toBe('storage-unavailable');
  }
});

test('a server that starts deletes the answers that expired while it was down', async () => {
  const database = tempPath();
  const first = await startApi({ database });
  await first.create({}, withKey());
  await first.stop();
  const file = new Sqlite(database, { readonly: true });
  onTestFinished(() => file.close());
  const countReceipts = () => file.prepare('SELECT count(*) FROM receipts').pluck().get();
  expect(countReceipts()).toBe(1);

  vi.setSystemTime(Date.now() + 24 * 60 * 60 * 1000);
  await startApi({ database });
  await expect.poll(countReceipts).toBe(0);
});
