import Sqlite from 'better-sqlite3';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { StorageUnavailable } from '../../src/service/store.js';
import { codeOf, startApi, withKey } from '../support/api.js';
import { tempPath } from '../support/files.js';
import { queueUndos, startHeldApi } from '../support/held-engine.js';

afterEach(() => vi.useRealTimers());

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
