import { once } from 'node:events';
import { connect } from 'node:net';
import { afterEach, expect, test, vi } from 'vitest';
import { openStore } from '../../src/store/open.js';
import { codeOf, startApi } from '../support/api.js';
import { listen } from '../support/events.js';
import { tempPath } from '../support/files.js';
import { queueUndos, startHeldApi } from '../support/held-engine.js';
import { openRaw } from '../support/raw.js';
import { openTournament } from '../support/tournaments.js';
import { rawRequest } from '../support/wire.js';
import { keepAlive } from '../support/time.js';

afterEach(() => vi.useRealTimers());

test('stopping answers the running requests and ends the streams', async () => {
  const api = await startHeldApi();
  const game = await api.create({ level: 'hard', seed: 1 });
  const stream = await listen(api, game);
  const move = api.move(game, 2, 2);
  await expect.poll(api.searches).toBe(1);
  const stopped = api.stop();
  await expect.poll(() => stream.isClosed).toBe(true);
  api.release();
  expect([codeOf(await move), stream.response.complete]).toEqual([200, true]);
  await stopped;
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

test('stopping refuses the changes that wait on a game, and none meets a closed database', async () => {
  const api = await startHeldApi();
  const game = await api.create({ level: 'hard', seed: 1 });
  const running = api.move(game, 2, 2);
  await expect.poll(api.searches).toBe(1);
  const waiting = await queueUndos(api, game);
  const stopped = api.stop();
  api.release();
  expect((await Promise.all([running, ...waiting])).map(({ status }) => status)).toEqual([200, ...Array(16).fill(503)]);
  await stopped;
  expect(api.logLines.join()).not.toContain('internal-error');
});

/** Sends all of a request but its last byte, and returns the way to send that and get the answer. */
async function sendAlmost(api, request) {
  const raw = await openRaw(api);
  raw.send(request.slice(0, -1));
  await api.get('/healthz');
  return async () => {
    raw.send(request.slice(-1));
    await raw.codes(1);
    return JSON.parse(raw.answers[0].body);
  };
}

test('a stopping server judges no clock and makes no game, and gives up on half a request', async () => {
  const database = tempPath();
  const api = await startApi({ database });
  const players = await api.players(4);
  const tournament = await openTournament(api, players, { moveSeconds: 60 });
  await tournament.start();
  const games = await tournament.games();
  const resignation = (game) =>
    rawRequest('POST', `/v1/games/${game.id}/resign`, { token: players.find(({ id }) => id === game.host.id).token });
  const [resignInTime, resignLate] = [
    await sendAlmost(api, resignation(games[0])),
    await sendAlmost(api, resignation(games[1])),
  ];
  const read = await sendAlmost(api, rawRequest('GET', `/v1/games/${games[1].id}`));
  await sendAlmost(api, rawRequest('POST', '/v1/games', { body: {} }));

  const stopped = api.stop();
  // The end of this game would start the pair's second one.
  expect((await resignInTime()).detail).toContain('stopping');
  keepAlive(api);
  vi.setSystemTime(Date.now() + 61_000);
  expect([(await read()).status, (await resignLate()).detail]).toEqual(['C', expect.stringContaining('stopping')]);
  await stopped;

  const store = await openStore(database);
  const { items } = await store.games.inTournament(tournament.id, { limit: 100, after: null });
  await store.close();
  expect(items.map(({ status, version }) => [status, version])).toEqual([
    ['C', 1],
    ['C', 1],
  ]);
});
