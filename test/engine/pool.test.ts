import { request } from 'node:http';
import { expect, test } from 'vitest';
import { FairQueue } from '../../src/engine/fair-queue.js';
import { codeOf } from '../support/api.js';
import { startHeldApi } from '../support/held-engine.js';

/** Sends a move, and returns the way to hang up before its answer. */
function startMove(api, game, headers = {}) {
  const move = request(`${api.url}/v1/games/${game.id}/moves`, { method: 'POST', headers, agent: false });
  move.on('error', () => undefined).end('row=2&col=2');
  return () => move.destroy();
}

test('a full queue is engine-busy and changes nothing, while random and easy still answer', async () => {
  const api = await startHeldApi({ engine: { maxWaiting: 1 } });
  const games = await Promise.all([1, 2, 3].map((seed) => api.create({ level: 'hard', seed })));
  const held = games.slice(0, 2).map((game) => api.move(game, 2, 2));
  await expect.poll(api.searches).toBe(2);

  expect(codeOf(await api.move(games[2], 2, 2))).toBe('engine-busy');
  expect(codeOf(await api.post('/v1/analysis', {}))).toBe('engine-busy');
  expect(await api.read(games[2])).toEqual(games[2]);
  for (const level of ['random', 'easy']) expect(codeOf(await api.move(await api.create({ level }), 2, 2))).toBe(200);

  api.release();
  expect((await Promise.all(held)).map(codeOf)).toEqual([200, 200]);
  expect(codeOf(await api.move(games[2], 2, 2))).toBe(200);
});

test('a worker that dies leaves the game as it was, and is replaced', async () => {
  const api = await startHeldApi();
  api.release();
  const [doomed, healthy] = [
    await api.create({ level: 'hard', seed: 13 }),
    await api.create({ level: 'hard', seed: 1 }),
  ];
  expect((await Promise.all([api.move(doomed, 2, 2), api.move(healthy, 2, 2)])).map(codeOf)).toEqual([
    'engine-busy',
    200,
  ]);
  expect(await api.read(doomed)).toEqual(doomed);
  expect(codeOf(await api.move(await api.create({ level: 'hard', seed: 1 }), 2, 2))).toBe(200);
});

test('a search is dropped when its client leaves, whether it runs or waits', async () => {
  const api = await startHeldApi();
  const games = [await api.create({ level: 'hard', seed: 1 }), await api.create({ level: 'hard', seed: 2 })];
  const hangUps = games.map((game) => startMove(api, game));
  await expect.poll(api.searches).toBe(2);
  for (const hangUp of hangUps) hangUp();
  await expect.poll(api.searches).toBe(0);
  for (const game of games) expect(codeOf(await api.act(game, 'undo'))).toBe('nothing-to-undo');
  expect(api.logLines.join()).not.toContain('internal-error');
});

test('a search with an idempotency key runs to its commit without its client', async () => {
  const api = await startHeldApi();
  const game = await api.create({ level: 'hard', seed: 1 });
  const headers = { 'Idempotency-Key': crypto.randomUUID() };
  const hangUp = startMove(api, game, headers);
  await expect.poll(api.searches).toBe(1);
  hangUp();
  await expect.poll(() => api.logLines.join()).toContain('"status":499');
  api.release();
  await expect.poll(async () => (await api.read(game)).version).toBe(2);
  expect((await api.move(game, 2, 2, { headers })).body).toEqual(await api.read(game));
});

test("one client's share of the engine leaves room for another's", async () => {
  const api = await startHeldApi({ rateLimit: 1000, trustProxy: 1 });
  const analyse = (address) => api.post('/v1/analysis', {}, { headers: { 'X-Forwarded-For': address } });
  const held = Array.from({ length: 16 }, () => analyse('192.0.2.1'));
  await expect.poll(api.searches).toBe(16);
  expect((await analyse('192.0.2.1')).body).toMatchObject({
    code: 'engine-busy',
    detail: expect.stringContaining('16'),
  });
  held.push(analyse('192.0.2.2'));
  await expect.poll(api.searches).toBe(17);
  api.release();
  expect(new Set((await Promise.all(held)).map(codeOf))).toEqual(new Set([200]));
});

test('the queue serves addresses in turn, and the clients of an address in turn', () => {
  const queue = new FairQueue();
  for (const item of ['Aa1', 'Aa2', 'Aa3', 'Ab1', 'Bc1', 'Cd1', 'Bc2']) queue.add(item[0], item[1], item);
  expect([queue.remove('C', 'd', 'Cd1'), queue.remove('C', 'd', 'Cd1')]).toEqual([true, false]);
  const served = Array.from({ length: queue.size + 1 }, () => queue.take());
  expect(served).toEqual(['Aa1', 'Bc1', 'Ab1', 'Bc2', 'Aa2', 'Aa3', undefined]);
});
