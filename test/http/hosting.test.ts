import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, test, vi } from 'vitest';
import { StorageUnavailable } from '../../src/service/store.js';
import { skipTime } from '../support/time.js';
import { codeOf, FIRST_SIDE_WINS, startApi } from '../support/api.js';
import { listen } from '../support/events.js';
import { startHeldApi } from '../support/held-engine.js';

describe('other origins', () => {
  test('may send our headers and read them', async () => {
    const api = await startApi();
    const asked = 'authorization,idempotency-key,if-match';
    const headers = {
      Origin: 'https://a.example',
      'Access-Control-Request-Method': 'DELETE',
      'Access-Control-Request-Headers': asked,
    };
    const preflight = await api.send('options', '/v1/games/any', { headers });
    expect(preflight.headers).toMatchObject({
      'access-control-allow-headers': asked,
      'access-control-allow-methods': expect.stringContaining('DELETE'),
    });
    const exposed = (await api.post('/v1/games')).headers['access-control-expose-headers'].split(',');
    expect(exposed).toEqual(expect.arrayContaining(['ETag', 'Location', 'RateLimit', 'Retry-After']));
  });

  test('can be limited to a list', async () => {
    const api = await startApi({ corsOrigins: ['https://a.example'] });
    const allowed = async (Origin) =>
      (await api.get('/v1/games/nope', { headers: { Origin } })).headers['access-control-allow-origin'];
    expect([await allowed('https://a.example'), await allowed('https://b.example')]).toEqual([
      'https://a.example',
      undefined,
    ]);
  });
});

test('the page has a strict policy, and no answer forces HTTPS or names the framework', async () => {
  const api = await startApi();
  const { headers } = await api.get('/');
  expect(headers['content-security-policy']).toMatch(/^default-src 'none';script-src 'self';style-src 'self';/);
  expect(headers).toMatchObject({
    'x-content-type-options': 'nosniff',
    'x-frame-options': 'DENY',
    'referrer-policy': 'no-referrer',
  });
  expect(JSON.stringify((await api.get('/docs/')).headers)).not.toMatch(/upgrade-insecure|powered-by/);
});

test('links keep a path prefix that a proxy strips', async () => {
  const api = await startApi();
  const seenFromOutside = (link, path) => new URL(link, `https://a.example/games${path}`).pathname;
  const created = await api.post('/v1/games/?from=a/b');
  expect(seenFromOutside(created.headers.location, '/v1/games/?from=a/b')).toBe(`/games/v1/games/${created.body.id}`);
  expect(seenFromOutside((await api.get('/docs')).headers.location, '/docs')).toBe('/games/docs/');
  expect(seenFromOutside((await api.get('/v1/games/nope')).body.type, '/v1/games/nope')).toBe(
    '/games/problems/game-not-found',
  );
  expect(seenFromOutside((await api.get('/openapi.json')).body.servers.at(-1).url, '/openapi.json')).toBe('/games/');
});

test("each request is logged under its id, without the game's", async () => {
  const api = await startApi();
  const game = await api.create();
  await api.move(game, 9, 9, { headers: { 'X-Request-Id': 'from-the-proxy' } });
  const odd = await api.get('/v1/variants', { headers: { 'X-Request-Id': '"},{"forged' } });
  await expect.poll(() => api.logLines.length).toBe(3);
  const [, refused, last] = api.logLines.map((line) => JSON.parse(line));
  expect(refused).toMatchObject({
    id: 'from-the-proxy',
    method: 'POST',
    route: '/v1/games/:id/moves',
    status: 422,
    code: 'out-of-bounds',
  });
  expect(last.id).toBe(odd.headers['x-request-id']);
  expect(api.logLines.join()).not.toMatch(new RegExp(`${game.id}|forged`));
});

test('metrics show request times by route, games by result, the queue and the streams', async () => {
  const api = await startHeldApi({ metrics: true });
  const game = await api.play(await api.create({ opponent: 'local' }), FIRST_SIDE_WINS);
  await api.act(game, 'rematch');
  await listen(api, game);
  const searches = [api.post('/v1/analysis'), api.post('/v1/analysis')];
  await expect.poll(api.searches).toBe(2);
  expect((await api.get('/metrics')).text.split('\n')).toEqual(
    expect.arrayContaining([
      'inarow_request_duration_seconds_count{method="POST",route="/v1/games/:id/moves",status="200"} 5',
      'inarow_games_finished_total{result="star",opponent="local"} 1',
      'inarow_engine_queue 1',
      'inarow_open_streams 1',
    ]),
  );
  api.release();
  await Promise.all(searches);
});

test('metrics do not count a declined or an abandoned game as a draw', async () => {
  const api = await startApi({ metrics: true });
  const { game, host, guest } = await api.online({ moveSeconds: 60 });
  await api.act(await api.create({ opponent: 'online', reservedFor: guest.id }, host), 'decline', guest);
  skipTime(api, 60_000);
  await api.read(game);
  expect((await api.get('/metrics')).text.match(/^inarow_games_finished_total.*/gm)).toEqual([
    'inarow_games_finished_total{result="none",opponent="online"} 2',
  ]);
});

test('the health check fails when the store does', async () => {
  const api = await startApi();
  vi.spyOn(api.store, 'ping').mockRejectedValueOnce(new StorageUnavailable('It is down.'));
  expect([codeOf(await api.get('/healthz')), codeOf(await api.get('/healthz'))]).toEqual(['storage-unavailable', 200]);
});

test('a request that never arrives whole is given up', async () => {
  const api = await startApi();
  const socket = connect(new URL(api.url).port, '127.0.0.1');
  await once(socket, 'connect');
  socket.write('POST /v1/games HTTP/1.1\r\nHost: a\r\n');
  expect(await text(socket)).toMatch(/^HTTP\/1.1 408 .*"code":"request-timeout"/s);
});
