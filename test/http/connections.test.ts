import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { startApi } from '../support/api.js';
import { startHeldApi } from '../support/held-engine.js';
import { openRaw } from '../support/raw.js';
import { rawMove, rawRequest } from '../support/wire.js';
import { keepAlive } from '../support/time.js';

afterEach(() => vi.useRealTimers());

const ANALYSE = rawRequest('POST', '/v1/analysis');
const routesLogged = (api) => api.logLines.map((line) => JSON.parse(line).route);

describe('pipelined requests', () => {
  test('run in their order, and are all answered', async () => {
    const api = await startApi();
    const game = await api.create({ opponent: 'local', variant: 'gomoku' });
    const raw = await openRaw(api);
    const read = rawRequest('GET', `/v1/games/${game.id}`);
    const undo = rawRequest('POST', `/v1/games/${game.id}/undo`);
    raw.send((rawMove(game, 1, 1) + read + undo + read).repeat(50));
    expect(await raw.codes(200)).toEqual(Array(200).fill(200));
    const versions = raw.answers.map(({ body }) => JSON.parse(body).version);
    expect(versions).toEqual(Array.from({ length: 200 }, (_, index) => 2 + Math.floor(index / 2)));
  });

  test("take turns with another connection's", async () => {
    const api = await startApi();
    const [flood, other] = [await openRaw(api), await openRaw(api)];
    flood.send(rawRequest('GET', '/v1/lobby').repeat(150));
    other.send(rawRequest('POST', '/v1/games'));
    await flood.codes(150);
    expect(routesLogged(api).indexOf('/v1/games')).toBeOneOf([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  });

  test('close their connection beyond 256 that are unanswered, and those are not run', async () => {
    const api = await startApi();
    const raw = await openRaw(api);
    raw.send(rawRequest('GET', '/openapi.json').repeat(300));
    await expect.poll(() => raw.socket.destroyed).toBe(true);
    expect(api.logLines.length).toBeLessThan(44);
  });

  test('close their connection beyond 512 KiB that wait', async () => {
    const api = await startHeldApi();
    const raw = await openRaw(api);
    raw.send(ANALYSE + rawRequest('GET', '/healthz', { headers: { Padding: 'x'.repeat(15_000) } }).repeat(50));
    await expect.poll(() => raw.socket.destroyed).toBe(true);
    expect(raw.answers).toEqual([]);
  });

  test('wait for a client that falls behind with reading', async () => {
    const api = await startApi();
    const raw = await openRaw(api);
    raw.socket.pause();
    for (let batch = 0; batch < 4; batch++) {
      raw.send(rawRequest('GET', '/openapi.json').repeat(10));
      for (let turns = 0; turns < 3; turns++) await api.get('/healthz');
    }
    raw.socket.resume();
    expect(await raw.codes(40)).toEqual(Array(40).fill(200));
  });

  test('are judged by when they start, so that holding a move back gains no time', async () => {
    const api = await startHeldApi();
    const { game, host } = await api.online({ moveSeconds: 60 });
    const raw = await openRaw(api);
    raw.send(ANALYSE + rawMove(game, 2, 2, host));
    await expect.poll(api.searches).toBe(1);
    keepAlive(api);
    vi.setSystemTime(Date.now() + 61_000);
    api.release();
    expect(await raw.codes(2)).toEqual([200, 'game-over']);
  });

  test('do not start once the server stops', async () => {
    const api = await startHeldApi();
    const raw = await openRaw(api);
    raw.send(ANALYSE.repeat(10));
    await expect.poll(api.searches).toBe(1);
    const stopped = api.stop();
    api.release();
    await stopped;
    expect(await raw.codes(2)).toEqual([200, 200]);
    expect(raw.answers[1].head).toContain('Connection: close');
  });
});

test('gzip bodies that follow their headers on many connections are all served', async () => {
  const api = await startApi();
  const body = gzipSync('{}');
  const headers = { 'Content-Encoding': 'gzip', 'Content-Length': body.length };
  const clients = await Promise.all(Array.from({ length: 40 }, () => openRaw(api)));
  for (const raw of clients) raw.send(rawRequest('POST', '/v1/games', { headers }));
  await api.get('/healthz');
  for (const raw of clients) raw.send(body);
  expect(await Promise.all(clients.map((raw) => raw.codes(1)))).toEqual(Array(40).fill([201]));
});

test('an address may have only 32 MiB of bodies waiting, however small they were sent', async () => {
  const api = await startApi();
  let unblock;
  const slowDisk = new Promise((resolve) => (unblock = resolve));
  vi.spyOn(api.store, 'commit').mockReturnValue(slowDisk);
  const request = { method: 'POST', headers: { 'Content-Encoding': 'gzip' }, body: gzipSync('h8'.padEnd(2 ** 20)) };
  const answers = Array.from({ length: 33 }, () => fetch(`${api.url}/v1/games/import`, request));
  expect((await Promise.race(answers)).status).toBe(429);
  unblock(true);
  expect((await Promise.all(answers)).filter(({ ok }) => ok)).toHaveLength(32);
});

test('many connections of one player take turns with another player at the address', async () => {
  const api = await startApi();
  const [flooder, neighbour] = [await api.player(), await api.player()];
  const [other, ...floods] = await Promise.all(Array.from({ length: 61 }, () => openRaw(api)));
  for (const raw of [other, ...floods]) raw.send(rawRequest('GET', '/healthz'));
  await Promise.all([other, ...floods].map((raw) => raw.codes(1)));
  api.logLines.length = 0;
  for (const flood of floods) flood.send(rawRequest('GET', '/v1/me/games', flooder));
  other.send(rawRequest('GET', '/v1/lobby', neighbour));
  await Promise.all([other, ...floods].map((raw) => raw.codes(2)));
  expect(routesLogged(api).indexOf('/v1/lobby')).toBeOneOf([0, 1, 2, 3, 4, 5]);
});

describe('what is not HTTP', () => {
  test.each([
    ['a stray byte', '}'],
    ['a broken chunk', 'POST /v1/games HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n'],
  ])('%s is refused after the move before it has its own answer', async (_, junk) => {
    const api = await startApi();
    const game = await api.create({ opponent: 'local' });
    const raw = await openRaw(api);
    raw.send(rawMove(game, 2, 2) + junk);
    expect(await raw.codes(2)).toEqual([200, 'malformed-request']);
    expect(JSON.parse(raw.answers[0].body)).toEqual(await api.read(game));
    await expect.poll(() => raw.socket.destroyed).toBe(true);
  });

  test('a move that is cut short is not stored', async () => {
    const api = await startApi();
    const game = await api.create();
    const raw = await openRaw(api);
    raw.socket.end(rawMove(game, 2, 2, { headers: { 'Content-Length': 99 } }));
    expect([await raw.codes(1), await api.read(game)]).toEqual([['malformed-request'], game]);
  });

  test.each([
    ['http://[/v1/lobby', 'malformed-request'],
    ['//a@[/v1/lobby#', 'malformed-request'],
    ['other://host', 'malformed-request'],
    ['*', 'route-not-found'],
    ['http://host/v1/lobby', 200],
  ])('GET %s is %s', async (target, outcome) => {
    const raw = await openRaw(await startApi());
    raw.send(rawRequest('GET', target));
    expect(await raw.codes(1)).toEqual([outcome]);
    expect(raw.answers[0].head).toContain('X-Request-Id');
  });
});

test.each([
  ['half of a request’s head', 'GET /v1/variants HTTP/1.1\r\nHo'],
  ['half of a body', 'POST /v1/games HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{'],
  ['bytes that are not HTTP', 'hello\r\n\r\n'],
])('a stream is freed as soon as its client sends %s and closes', async (_, rest) => {
  const api = await startApi();
  const raw = await openRaw(api);
  // Without pings, only the close can show that the client has gone.
  vi.useFakeTimers({ toFake: ['setInterval'] });
  raw.send(rawRequest('GET', `/v1/games/${(await api.create()).id}/events`));
  await once(raw.socket, 'data');
  expect(api.streams.count).toBe(1);
  raw.socket.end(rest);
  await once(raw.socket, 'close');
  await api.get('/healthz');
  expect(api.streams.count).toBe(0);
});

test('an import may have 1 MiB, also when it is compressed, and any other body 64 KiB', async () => {
  const api = await startApi();
  const send = async (path, bytes, isCompressed) => {
    const text = (path.endsWith('import') ? 'h8' : '{}').padEnd(bytes);
    const [headers, body] = isCompressed ? [{ 'Content-Encoding': 'gzip' }, gzipSync(text)] : [{}, text];
    const response = await fetch(api.url + path, { method: 'POST', headers, body });
    return (await response.json()).detail ?? response.status;
  };
  for (const isCompressed of [false, true]) {
    expect(await send('/v1/games/import', 1024 * 1024, isCompressed)).toBe(201);
    expect(await send('/v1/games/import', 1024 * 1024 + 1, isCompressed)).toContain('over 1 MiB');
    expect(await send('/v1/games', 64 * 1024, isCompressed)).toBe(201);
    expect(await send('/v1/games', 64 * 1024 + 1, isCompressed)).toContain('over 64 KiB');
  }
});
