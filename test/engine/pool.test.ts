import { rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { getPriority } from 'node:os';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { FairQueue } from '../../src/concurrency/fair-queue.js';
import { EnginePool } from '../../src/engine/pool.js';
import { EngineBusy } from '../../src/engine/threads.js';
import { codeOf, startApi } from '../support/api.js';
import { tempPath } from '../support/files.js';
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

test.each([
  ['is missing', null, 'Cannot find module'],
  ['throws', 'throw new Error("No tables.")', 'No tables.'],
  ['exits', 'process.exit(0)', 'thread ended'],
])('a worker that %s as it starts fails its search with a line in the log', async (_, code, cause) => {
  const file = tempPath('worker.mjs');
  if (code) writeFileSync(file, code);
  const api = await startApi({ engine: { threads: 1, workerFile: pathToFileURL(file).href } });
  const game = await api.create({ level: 'hard', seed: 1 });
  const answers = await Promise.all([api.move(game, 2, 2), api.post('/v1/analysis')]);
  expect(answers.map(codeOf)).toEqual(['engine-busy', 'engine-busy']);
  expect(api.logLines.join()).toContain(cause);

  writeFileSync(file, 'export const move = () => 0;');
  expect(codeOf(await api.move(game, 2, 2))).toBe(200);
});

test('an error in a search is a fault of the server, and no reason to retry', async () => {
  const file = tempPath('worker.mjs');
  writeFileSync(file, 'export function move() { throw new Error("No search plays these rules"); }');
  const api = await startApi({ engine: { threads: 1, workerFile: pathToFileURL(file).href } });
  const game = await api.create({ level: 'hard', seed: 1 });
  for (let tries = 0; tries < 2; tries++) expect(codeOf(await api.move(game, 2, 2))).toBe('internal-error');
  expect(api.logLines.join()).toContain('No search plays');
  expect(await api.read(game)).toEqual(game);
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

describe('the pool', () => {
  /** Its one task runs until it is stopped or its gate is gone, and tells which. */
  const WORKER = `
    import { existsSync } from 'node:fs';
    import { getPriority } from 'node:os';
    export function hold({ gate, stop }) {
      while (existsSync(gate)) if (Atomics.wait(stop, 0, 0, 5) !== 'timed-out') return 'cut short';
      return 'whole';
    }
    export const priority = () => getPriority();`;
  const caller = (client, sharedAddress = null) => ({ client, sharedAddress, signal: null });
  const LOW = { priority: 'low' };

  function startPool(options) {
    const [file, gate] = [tempPath('worker.mjs'), tempPath('gate')];
    writeFileSync(file, WORKER);
    writeFileSync(gate, '');
    const pool = new EnginePool({ threads: 1, workerFile: pathToFileURL(file).href, ...options });
    onTestFinished(() => pool.close());
    return { pool, gate };
  }

  test('takes a thread from a search of low priority, which then runs again, whole', async () => {
    const { pool, gate } = startPool({ maxPerClient: 2, maxWaiting: 1 });
    const reviews = [1, 2].map(() => pool.run('hold', { gate }, caller('a'), LOW));
    await expect(pool.run('hold', { gate }, caller('a'), LOW)).rejects.toThrow('already have 2');
    for (let move = 0; move < 3; move++) expect(await pool.run('hold', { gate: '' }, caller('a'))).toBe('whole');
    rmSync(gate);
    expect(await Promise.all(reviews)).toEqual(['whole', 'whole']);
    expect([pool.running, pool.waiting]).toEqual([0, 0]);
  });

  test('gives up on a search of low priority that play leaves no room for', async () => {
    const { pool, gate } = startPool();
    const move = pool.run('hold', { gate }, caller('a'));
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    const review = pool.run('hold', { gate }, caller('b'), LOW);
    vi.advanceTimersByTime(20_000).useRealTimers();
    await expect(review).rejects.toThrow('too many positions');
    rmSync(gate);
    expect([await move, pool.waiting]).toEqual(['whole', 0]);
  });

  test.each([
    ['is starting', false],
    ['has run before', true],
  ])('is busy, not at fault, when it is closed and its thread %s', async (_, isWarm) => {
    const { pool, gate } = startPool();
    if (isWarm) await pool.run('hold', { gate: '' }, caller('a'));
    const errors = ['a', 'b'].map((client) => pool.run('hold', { gate }, caller(client)).catch((error) => error));
    await new Promise(setImmediate);
    await pool.close();
    expect(await Promise.all(errors)).toEqual([expect.any(EngineBusy), expect.any(EngineBusy)]);
  });

  test('limits the players at one address together', async () => {
    const { pool, gate } = startPool({ maxPerClient: 2, maxPerAddress: 3 });
    const hold = (...who) => pool.run('hold', { gate }, caller(...who));
    const held = [hold('a', 'school'), hold('a', 'school'), hold('b', 'school'), hold('c', 'home'), hold('school')];
    await expect(hold('b', 'school')).rejects.toThrow('at your address have 3');
    rmSync(gate);
    expect(await Promise.all(held)).toEqual(Array(5).fill('whole'));
  });

  test.runIf(process.platform === 'linux' && getPriority() < 19)('lowers a thread only on Linux', async () => {
    const priorityOn = (platform) => {
      const spy = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
      return startPool()
        .pool.run('priority', {}, caller('a'))
        .finally(() => spy.mockRestore());
    };
    expect([await priorityOn('win32'), await priorityOn('darwin')]).toEqual([getPriority(), getPriority()]);
    expect(await priorityOn('linux')).toBeGreaterThan(getPriority());
  });
});

test('the queue serves addresses in turn, and the clients of an address in turn', () => {
  const queue = new FairQueue();
  for (const item of ['Aa1', 'Aa2', 'Aa3', 'Ab1', 'Bc1', 'Cd1', 'Bc2']) queue.add(item[0], item[1], item);
  expect([queue.remove('C', 'd', 'Cd1'), queue.remove('C', 'd', 'Cd1')]).toEqual([true, false]);
  const served = Array.from({ length: queue.size + 1 }, () => queue.take());
  expect(served).toEqual(['Aa1', 'Bc1', 'Ab1', 'Bc2', 'Aa2', 'Aa3', undefined]);
});
