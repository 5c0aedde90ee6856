import { once } from 'node:events';
import { connect } from 'node:net';
import { afterEach, expect, test, vi } from 'vitest';
import { StorageUnavailable } from '../../src/service/store.js';
import { openStore } from '../../src/store/open.js';
import { codeOf, startApi } from '../support/api.js';
import { tempPath } from '../support/files.js';
import { startHeldApi } from '../support/held-engine.js';

afterEach(() => vi.useRealTimers());

test('in an outage, the calls queued on a game fail with the first and do not each try again', async () => {
  const api = await startApi();
  const game = await api.create({ opponent: 'local' });
  const player = await api.player();
  const admitted = vi.spyOn(api.store, 'useToken');
  const commit = vi.spyOn(api.store, 'commit').mockImplementation(async () => {
    await expect.poll(() => admitted.mock.settledResults.filter(({ type }) => type === 'fulfilled')).toHaveLength(3);
    await new Promise(setImmediate);
    throw new StorageUnavailable('No answer.');
  });
  const answers = await Promise.all([1, 2, 3].map((col) => api.move(game, 1, col, player)));
  expect(answers.map(codeOf)).toEqual(Array(3).fill('storage-unavailable'));
  expect(commit).toHaveBeenCalledOnce();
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

test('stopping waits for a call with a key whose client has left, but not for an unused connection', async () => {
  const database = tempPath();
  const api = await startHeldApi({ database });
  const unused = connect(new URL(api.url).port, '127.0.0.1').resume();
  const game = await api.create({ level: 'hard' });
  const leaving = new AbortController();
  const headers = { 'Idempotency-Key': crypto.randomUUID() };
  const request = { method: 'POST', body: 'row=1&col=1', headers, signal: leaving.signal };
  fetch(`${api.url}/v1/games/${game.id}/moves`, request).catch(() => undefined);
  await expect.poll(api.searches).toBe(1);
  leaving.abort();

  const stopped = api.stop();
  await once(unused, 'close');
  api.release();
  await stopped;
  expect((await (await startApi({ database })).read(game)).moves).toHaveLength(2);
});

test('a server that starts forgets the answers that expired while it was down', async () => {
  const database = tempPath();
  const first = await startApi({ database });
  const commit = vi.spyOn(first.store, 'commit');
  await first.create({}, { headers: { 'Idempotency-Key': crypto.randomUUID() } });
  await first.stop();
  const { key, now, expiresAt } = commit.mock.calls[0][0].receipt;
  const store = await openStore(database);
  expect(await store.findReceipt(key, now)).not.toBeNull();

  vi.setSystemTime(expiresAt);
  await startApi({ store });
  await expect.poll(() => store.findReceipt(key, now)).toBeNull();
});
