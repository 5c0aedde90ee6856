import { gzipSync } from 'node:zlib';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { HoldUps, ParkedChanges } from '../../src/http/intake/fair-time.js';
import { Lane } from '../../src/http/intake/lane.js';
import { Ledger } from '../../src/service/ledger.js';
import { codeOf, startApi } from '../support/api.js';
import { startHeldApi } from '../support/held-engine.js';
import { openRaw } from '../support/raw.js';
import { rawMove, rawRequest } from '../support/wire.js';

afterEach(() => vi.useRealTimers());

const LIMITED = { rateLimit: 100_000 };
const ANALYSE = rawRequest('POST', '/v1/analysis');
const routesLogged = (api) => api.logLines.map((line) => JSON.parse(line).route);

describe('pipelined requests', () => {
  test('run in their order, and are all answered', async () => {
    const api = await startApi(LIMITED);
    const game = await api.create({ opponent: 'local', variant: 'gomoku' });
    const raw = await openRaw(api);
    const read = rawRequest('GET', `/v1/games/${game.id}`);
    raw.send([1, 2, 3].map((col) => rawMove(game, 1, col) + read.repeat(99)).join(''));
    expect(await raw.codes(300)).toEqual(Array(300).fill(200));
    const versions = raw.answers.map(({ body }) => JSON.parse(body).version);
    expect(versions).toEqual([2, 3, 4].flatMap((version) => Array(100).fill(version)));
  });

  test("take turns with another connection's", async () => {
    const api = await startApi();
    const [flood, other] = [await openRaw(api), await openRaw(api)];
    flood.send(rawRequest('GET', '/v1/lobby').repeat(150));
    other.send(rawRequest('POST', '/v1/games'));
    await flood.codes(150);
    expect(routesLogged(api).indexOf('/v1/games')).toBeOneOf([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  });

  test('whose answers nobody reads are not run, and their connection is closed', async () => {
    const api = await startApi(LIMITED);
    const raw = await openRaw(api, { reads: false });
    raw.send(rawRequest('GET', '/openapi.json').repeat(1000));
    // A socket that does not read learns of the close only by writing. Blank lines are no requests.
    await new Promise((resolve) => setTimeout(resolve, 7000));
    await expect.poll(() => (raw.send('\r\n'), raw.socket.destroyed), { interval: 4000 }).toBe(true);
    expect(api.logLines.length).toBeLessThan(100);
  });

  test('are parsed only a few hundred ahead of their answers', async () => {
    const api = await startHeldApi(LIMITED);
    const raw = await openRaw(api);
    const player = await api.player();
    const expected = vi.spyOn(Ledger.prototype, 'expect').mockClear();
    raw.send(
      ANALYSE + Array.from({ length: 1000 }, (_, id) => rawRequest('DELETE', `/v1/games/${id}`, player)).join(''),
    );
    await expect.poll(() => expected.mock.calls.length).toBeGreaterThan(250);
    await api.get('/healthz');
    expect(expected.mock.calls.length).toBeLessThan(270);
    api.release();
    expect(await raw.codes(1001)).toEqual([200, ...Array(1000).fill('game-not-found')]);
  });

  test('wait for a client that falls behind with reading', async () => {
    const api = await startApi(LIMITED);
    const raw = await openRaw(api);
    raw.socket.pause();
    for (let batch = 0; batch < 4; batch++) {
      raw.send(rawRequest('GET', '/openapi.json').repeat(10));
      for (let turns = 0; turns < 3; turns++) await api.get('/healthz');
    }
    raw.socket.resume();
    expect(await raw.codes(40)).toEqual(Array(40).fill(200));
  });

  test('are refused beyond 16 changes to one game', async () => {
    const api = await startHeldApi(LIMITED);
    const game = await api.create({ level: 'hard', seed: 1 });
    const raw = await openRaw(api);
    raw.send((rawMove(game, 2, 2) + rawRequest('POST', `/v1/games/${game.id}/undo`)).repeat(10));
    await expect.poll(api.searches).toBe(1);
    api.release();
    expect(await raw.codes(20)).toEqual([...Array(16).fill(200), ...Array(4).fill('too-many-changes')]);
    raw.send(rawMove(game, 2, 2));
    expect((await raw.codes(21)).at(-1)).toBe(200);
  });

  test('are judged by their arrival, and no timeout is settled before them', async () => {
    const api = await startHeldApi(LIMITED);
    const { game, host } = await api.online({ moveSeconds: 60 });
    const raw = await openRaw(api);
    raw.send(ANALYSE + rawMove(game, 2, 2, host));
    await expect.poll(api.searches).toBe(1);
    vi.setSystemTime(Date.now() + 61_000);
    const looks = vi.spyOn(api.store, 'nextDeadlines');
    await expect.poll(() => looks).toHaveBeenCalled();
    await api.get('/healthz');
    api.release();
    expect(await raw.codes(2)).toEqual([200, 200]);
    expect(await api.read(game)).toMatchObject({ status: 'C', turn: '#' });
  });

  test('hold no timeout back once their client has left', async () => {
    const api = await startHeldApi(LIMITED);
    const { game, host } = await api.online({ moveSeconds: 60 });
    const raw = await openRaw(api);
    raw.send(ANALYSE + rawMove(game, 2, 2, host));
    await expect.poll(api.searches).toBe(1);
    raw.socket.destroy();
    await expect.poll(api.searches).toBe(0);
    vi.setSystemTime(Date.now() + 61_000);
    expect(await api.read(game)).toMatchObject({ status: 'Q', moves: [] });
  });

  test('do not start once the server stops', async () => {
    const api = await startHeldApi(LIMITED);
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

describe('a player who holds a pipelined move back', () => {
  const THINK_MS = 300;
  const think = () => new Promise((resolve) => setTimeout(resolve, THINK_MS + 20));
  const chargedMs = async (api, game) => 600_000 - (await api.read(game)).timeLeft.host;

  async function startGame() {
    const api = await startHeldApi(LIMITED);
    // The clock of the game stands still, so that only what is added for waiting is charged.
    vi.setSystemTime(Date.now());
    return { api, raw: await openRaw(api), ...(await api.online({ totalSeconds: 600 })) };
  }

  test('behind a stream pays for the time', async () => {
    const { api, raw, game, host } = await startGame();
    const other = await api.create();
    raw.send(rawRequest('GET', `/v1/games/${other.id}/events`) + rawMove(game, 2, 2, host));
    await expect.poll(() => api.streams.count).toBe(1);
    await think();
    vi.setSystemTime(Date.now() + 60_000);
    await api.delete(`/v1/games/${other.id}`);
    await expect.poll(() => chargedMs(api, game)).toBeGreaterThanOrEqual(THINK_MS);
  });

  test.each([
    ['on several connections pays for the time', 2, (ms) => ms >= THINK_MS],
    ["only behind the server's work pays nothing", 1, (ms) => ms === 0],
  ])('%s', async (_, connections, isRight) => {
    const { api, raw, game, host } = await startGame();
    const rival = await openRaw(api);
    raw.send(ANALYSE + rawMove(game, 2, 2, host));
    if (connections > 1) rival.send(ANALYSE + rawMove(game, 1, 1, host));
    await expect.poll(api.searches).toBe(connections);
    await think();
    rival.socket.destroy();
    await expect.poll(api.searches).toBe(1);
    vi.setSystemTime(Date.now() + 60_000);
    api.release();
    await raw.codes(2);
    expect(await chargedMs(api, game)).toSatisfy(isRight);
  });

  test('pays for an unread answer, and for any wait beyond 5 s', () => {
    vi.useFakeTimers({ toFake: ['performance'] });
    const holdUps = new HoldUps();
    const parking = new ParkedChanges().park({ target: { gameId: 'a' }, headers: {} }, holdUps);
    holdUps.begin();
    vi.advanceTimersByTime(700);
    holdUps.end();
    vi.advanceTimersByTime(5020);
    expect(parking.leave()).toBe(720);
  });
});

test('a stop ends the changes that wait on a game, and none meets a closed database', async () => {
  const api = await startHeldApi();
  const game = await api.create({ level: 'hard', seed: 1 });
  const [player, admitted] = [await api.player(), vi.spyOn(api.store, 'useToken')];
  const keyed = () => ({ ...player, headers: { 'Idempotency-Key': crypto.randomUUID() } });
  const running = api.move(game, 2, 2, keyed());
  await expect.poll(api.searches).toBe(1);
  const waiting = [1, 2, 3].map(() => api.act(game, 'undo', keyed()));
  await expect.poll(() => admitted.mock.settledResults.filter(({ type }) => type === 'fulfilled')).toHaveLength(4);
  const stopped = api.stop();
  api.release();
  expect((await Promise.all([running, ...waiting])).map(({ status }) => status)).toEqual([200, 503, 503, 503]);
  await stopped;
  expect(api.logLines.join()).not.toContain('internal-error');
});

test('an address that holds too much loses its largest connections, and keeps the others', async () => {
  const api = await startHeldApi(LIMITED);
  const [neighbour, ...floods] = await Promise.all(Array.from({ length: 301 }, () => openRaw(api)));
  const [{ id }, players] = [await api.create(), [await api.player(), await api.player(), await api.player()]];
  neighbour.send(ANALYSE + rawRequest('GET', '/healthz'));
  await expect.poll(api.searches).toBe(1);
  const stuck = rawRequest('POST', '/v1/games', { text: ' '.repeat(65_000) }).repeat(2);
  floods.forEach((flood, index) => flood.send(rawRequest('GET', `/v1/games/${id}/events`, players[index % 3]) + stuck));
  await expect.poll(() => floods.some(({ socket }) => socket.destroyed)).toBe(true);
  api.release();
  expect(await neighbour.codes(2)).toEqual([200, 200]);
});

test('uploads that never finish count against their address too', async () => {
  const api = await startApi(LIMITED);
  const uploads = await Promise.all(Array.from({ length: 20 }, () => openRaw(api)));
  const head = rawRequest('POST', '/v1/games/import', { headers: { 'Content-Length': 1024 * 1024 } });
  for (const upload of uploads) upload.send(head);
  const refused = () => uploads.filter(({ answers }) => answers[0]?.status === 429);
  await expect.poll(refused).toHaveLength(5);
  expect(codeOf(await api.post('/v1/games'))).toBe(201);
});

test('an address with too many connections loses its oldest idle one', async () => {
  const api = await startHeldApi(LIMITED);
  const busy = await openRaw(api);
  busy.send(ANALYSE);
  await expect.poll(api.searches).toBe(1);
  const idle = [];
  while (idle.length < 2048) idle.push(await openRaw(api));
  await expect.poll(() => idle[0].socket.destroyed).toBe(true);
  api.release();
  idle[1].send(rawRequest('GET', '/healthz'));
  expect([await busy.codes(1), await idle[1].codes(1)]).toEqual([[200], [200]]);
});

test('many connections of one player take turns with another player at the address', async () => {
  const api = await startApi(LIMITED);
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

test('a lane runs a few jobs of an address at a time, its callers in turn, and skips what is withdrawn', () => {
  const [lane, started, leaves] = [new Lane(2), [], []];
  const jobs = {};
  for (const name of ['Aa1', 'Aa2', 'Aa3', 'Aa4', 'Aa5', 'Ab1', 'Bc1']) {
    lane.enter(name[0], name[1], (jobs[name] = (leave) => [started.push(name), leaves.push(leave)]));
  }
  expect(started).toEqual(['Aa1', 'Aa2', 'Bc1']);
  lane.withdraw('A', 'a', jobs.Aa4);
  lane.places = 1;
  leaves[0]();
  expect(started).toHaveLength(3);
  lane.places = 3;
  leaves[1]();
  expect(started.slice(3)).toEqual(['Aa3', 'Ab1', 'Aa5']);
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

test('an import may have 1 MiB, also when it is compressed, and any other body 64 KiB', async () => {
  const api = await startApi(LIMITED);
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
