import { EventEmitter } from 'node:events';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { StreamCounts } from '../../src/http/limits/stream-counts.js';
import { codeOf, startApi } from '../support/api.js';
import { listen } from '../support/events.js';

afterEach(() => vi.useRealTimers());

const from = (addresses, player) => ({ ...player, headers: { 'X-Forwarded-For': addresses } });
const CLASSROOM = '192.0.2.1';

describe('the rate limit of an address', () => {
  test('counts down, refuses with the time to wait, and spares the health check', async () => {
    const api = await startApi({ rateLimit: 2 });
    expect((await api.get('/v1/variants')).headers.ratelimit).toMatch(/^limit=2, remaining=1, reset=\d+$/);
    await api.get('/v1/variants');
    const refused = await api.post('/v1/games');
    expect([codeOf(refused), refused.headers['access-control-allow-origin']]).toEqual(['rate-limited', '*']);
    expect(Number(refused.headers['retry-after'])).toBeGreaterThan(0);
    expect(codeOf(await api.get('/healthz'))).toBe(200);
  });

  test.each([
    ['after a minute', 60_000],
    ['when the clock is set back', -3_600_000],
  ])('starts afresh %s', async (_, jump) => {
    const api = await startApi({ rateLimit: 1 });
    await api.get('/v1/variants');
    vi.setSystemTime(Date.now() + jump);
    expect([await api.get('/v1/variants'), await api.get('/v1/variants')].map(codeOf)).toEqual([200, 'rate-limited']);
  });

  test.each([
    ['ignores X-Forwarded-For with no proxy', 0, '192.0.2.1', '192.0.2.2', 'rate-limited'],
    ['tells clients apart behind a proxy', 1, '192.0.2.1', '192.0.2.2', 200],
    ['ignores what a client puts before the proxy', 1, '192.0.2.8, 192.0.2.1', '192.0.2.9, 192.0.2.1', 'rate-limited'],
    ['counts an IPv6 network as one client', 1, '2001:db8::1', '2001:db8::2', 'rate-limited'],
    ['ignores a port', 1, '192.0.2.1:5001', '192.0.2.1', 'rate-limited'],
    ['ignores the port of an IPv6 address', 1, '[2001:db8::1]:5001', '[2001:db8::2]', 'rate-limited'],
    ['knows an IPv4 address in IPv6 form', 1, '[::ffff:192.0.2.1]:5001', '192.0.2.1', 'rate-limited'],
    ['tells such addresses apart', 1, '::ffff:192.0.2.1', '::ffff:192.0.2.2', 200],
    ['copes with a header that is no address', 1, 'no:address', 'nor:this', 200],
  ])('%s', async (_, trustProxy, first, second, outcome) => {
    const api = await startApi({ rateLimit: 1, trustProxy });
    await api.get('/v1/variants', from(first));
    expect(codeOf(await api.get('/v1/variants', from(second)))).toBe(outcome);
  });

  test('counts a wrong token', async () => {
    const api = await startApi({ rateLimit: 1 });
    const answers = [await api.get('/v1/me', { token: 'one' }), await api.get('/v1/me', { token: 'two' })];
    expect(answers.map(codeOf)).toEqual(['unauthorized', 'rate-limited']);
  });
});

describe('the players in a classroom', () => {
  const LIMIT = 10;

  async function startClassroom() {
    const api = await startApi({ rateLimit: LIMIT, trustProxy: 1 });
    let visitors = 0;
    const pupil = async () =>
      from(CLASSROOM, (await api.post('/v1/players', { name: 'Pupil' }, from(`198.51.100.${++visitors}`))).body);
    /** Returns how many requests were answered before the first refusal. */
    const useUp = async (caller) => {
      let answered = 0;
      while (codeOf(await api.get('/v1/variants', caller)) === 200) answered++;
      return answered;
    };
    const useUpAll = async () => {
      let [answered, more] = [0, 0];
      do answered += more = await useUp(await pupil());
      while (more > 0);
      return answered;
    };
    return { api, pupil, useUp, useUpAll };
  }

  test('each have their own limit, which follows them, and ten times that together', async () => {
    const { api, pupil, useUp, useUpAll } = await startClassroom();
    const first = await pupil();
    expect([await useUp(from(CLASSROOM)), await useUp(first), await useUpAll()]).toEqual([LIMIT, LIMIT, 9 * LIMIT]);
    expect((await api.get('/v1/me', from('192.0.2.2', first))).body.detail).toContain('You have used your 10');

    const last = await pupil();
    expect((await api.get('/v1/me', last)).body.detail).toContain('at your address have used their 100');
    expect(await useUp(from('192.0.2.2', last))).toBe(LIMIT);
  });

  test('cannot make one of them lose on time', async () => {
    const { api, pupil, useUpAll } = await startClassroom();
    const [host, guest, onlooker] = [await pupil(), await pupil(), await pupil()];
    const untimed = await api.create({}, host);
    const game = await api.create({ opponent: 'online', moveSeconds: 600 }, host);
    await api.act(game, 'join', guest);
    await useUpAll();

    const read = async ({ id }, player) => codeOf(await api.get(`/v1/games/${id}`, player));
    expect([await read(game, onlooker), await read(untimed, host)]).toEqual(['rate-limited', 'rate-limited']);
    expect([await read(game, host), codeOf(await api.move(game, 2, 2, host))]).toEqual([200, 200]);
    expect(codeOf(await api.get('/v1/me/games?myTurn=true', guest))).toBe(200);
    expect(codeOf(await api.move(game, 2, 2, guest))).toBe('cell-occupied');
    const stream = await listen(api, game, { ...guest.headers, Authorization: `Bearer ${guest.token}` });
    expect(stream.response.statusCode).toBe(200);
  });

  test('share the cost of a refused move, but not of an accepted one or of a read on the clock', async () => {
    const { api, pupil, useUp, useUpAll } = await startClassroom();
    const [host, guest] = [await pupil(), await pupil()];
    const game = await api.create({ opponent: 'online', moveSeconds: 600 }, host);
    await api.act(game, 'join', guest);
    await api.move(game, 2, 2, host);
    await api.get(`/v1/games/${game.id}/board.txt`, host);
    await api.move(game, 1, 1, host);
    expect(await useUpAll()).toBe(10 * LIMIT - 3);
    expect(await useUp(from('192.0.2.2', host))).toBe(LIMIT - 4);
  });
});

function openerOf(limits) {
  const places = new StreamCounts(limits);
  return (id, { ip = CLASSROOM, isOwn = false } = {}) => {
    const response = Object.assign(new EventEmitter(), { req: { ip, user: id && { id }, socket: {} } });
    places.take(response, { isOwn });
    return response;
  };
}

test('streams count against their player, and against the address unless the player needs them for a clock', () => {
  const open = openerOf({ total: 24, perClient: 2 });
  const streams = Array.from({ length: 20 }, (_, index) => open(`player ${index % 10}`));
  expect(() => open('player 0', { isOwn: true })).toThrow('already have 2');
  expect(() => open('late')).toThrow('at your address have 20');
  streams[0].emit('close');
  open('late');
  open('late', { isOwn: true });
  open('elsewhere', { ip: '192.0.2.2' });
  open(null);
  open(null);
  expect(() => open(null)).toThrow('already have 2');
  expect(() => open(null, { ip: '192.0.2.3' })).toThrow('all its 24');
});

test("new players' own streams cannot fill the server from one address", () => {
  const open = openerOf({ total: 400, perClient: 10 });
  const openAll = (player) => {
    for (let count = 0; ; count++) {
      try {
        open(player, { isOwn: true });
      } catch {
        return count;
      }
    }
  };
  const counts = Array.from({ length: 40 }, (_, index) => openAll(`player ${index}`));
  expect(counts).toEqual([...Array(10).fill(10), ...Array(25).fill(4), ...Array(5).fill(0)]);
  expect(() => open('elsewhere', { ip: '192.0.2.2' })).not.toThrow();
});
