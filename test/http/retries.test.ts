import { afterEach, describe, expect, test, vi } from 'vitest';
import { bodyOf, codeOf, startApi, useApi } from '../support/api.js';
import { tempPath } from '../support/files.js';
import { startHeldApi } from '../support/held-engine.js';

const api = useApi();
const withKey = (key = crypto.randomUUID()) => ({ headers: { 'Idempotency-Key': key } });
afterEach(() => vi.useRealTimers());

describe('versions', () => {
  test.each([
    ['"2"', 304],
    ['W/"2"', 304],
    ['"1", "2"', 304],
    ['*', 304],
    ['"1"', 200],
    ['"22"', 200],
  ])('If-None-Match: %s at version 2 is %i', async (tag, status) => {
    const { id } = await api.play(await api.create(), [[1, 1]]);
    for (const path of ['', '/board.txt', '/board.svg', '/record']) {
      const response = await api.get(`/v1/games/${id}${path}`, {
        headers: { 'If-None-Match': tag, 'Cache-Control': 'no-cache' },
      });
      expect([response.status, response.headers.etag, response.headers['cache-control']]).toEqual([
        status,
        '"2"',
        'no-cache',
      ]);
    }
  });

  test.each([
    ['"1"', 200],
    ['W/"1"', 200],
    ['"7", "1"', 200],
    ['*', 200],
    ['"2"', 'version-mismatch'],
    ['junk', 'version-mismatch'],
  ])('If-Match: %s at version 1 is %s', async (tag, outcome) => {
    expect(codeOf(await api.move(await api.create(), 1, 1, { headers: { 'If-Match': tag } }))).toBe(outcome);
  });

  test('a stale If-Match stops every kind of change', async () => {
    const game = await api.play(await api.create(), [[1, 1]]);
    const stale = { ...(await api.player()), headers: { 'If-Match': '"1"' } };
    const answers = [await api.delete(`/v1/games/${game.id}`, stale)];
    for (const action of ['undo', 'resign', 'rematch', 'join']) answers.push(await api.act(game, action, stale));
    expect(answers.map(codeOf)).toEqual(Array(5).fill('version-mismatch'));
  });

  test('two quick clicks with If-Match are one move', async () => {
    const game = await api.create({ variant: 'gomoku' });
    const answers = await Promise.all([1, 2].map((col) => api.move(game, 1, col, { headers: { 'If-Match': '"1"' } })));
    expect(answers.map(codeOf).sort()).toEqual([200, 'version-mismatch']);
  });
});

describe('an idempotency key', () => {
  const whole = ({ status, body, headers }) => ({ status, body, etag: headers.etag, location: headers.location });

  test('gives each call its first answer again, also after the game has moved on and the server has restarted', async () => {
    const database = tempPath();
    const first = await startApi({ database });
    const calls = [];
    const send = async (path, body, options) => {
      const request = [path, body, { ...options, ...withKey() }];
      calls.push({ request, answer: whole(await first.post(...request)) });
      return calls.at(-1).answer.body;
    };
    const { id } = await send('/v1/games', { level: 'easy' });
    await send(`/v1/games/${id}/moves`, { row: 2, col: 2 });
    for (const action of ['undo', 'resign', 'rematch', 'rematch']) await send(`/v1/games/${id}/${action}`);
    await send('/v1/games/import', 'h8');
    const online = await send('/v1/games', { opponent: 'online' }, await first.player('Host'));
    await send(`/v1/games/${online.id}/join`, undefined, await first.player('Guest'));
    expect(calls.map(({ answer }) => answer.status)).toEqual([201, 200, 200, 200, 201, 200, 201, 201, 200]);
    await first.stop();

    const second = await startApi({ database });
    for (const { request, answer } of calls) expect(whole(await second.post(...request))).toEqual(answer);
    expect((await second.read({ id })).version).toBe(5);
  });

  test('knows its call again in another spelling, and despite a stale If-Match', async () => {
    const [game, key] = [await api.create(), crypto.randomUUID()];
    const { body } = await api.move(game, 1, 2, withKey(key));
    const headers = { 'Idempotency-Key': `"${key}"`, 'If-Match': '"1"' };
    expect((await api.post(`/v1/games/${game.id}/moves`, 'col=2&row=1', { headers })).body).toEqual(body);
  });

  test('is refused for another body, path or query', async () => {
    const [game, key, importKey] = [await api.create(), withKey(), withKey()];
    await api.move(game, 1, 1, key);
    await api.post('/v1/games/import', 'a1', importKey);
    const answers = [
      await api.move(game, 3, 3, key),
      await api.move(await api.create(), 1, 1, key),
      await api.post('/v1/games/import?variant=classic', 'a1', importKey),
    ];
    expect(answers.map(codeOf)).toEqual(Array(3).fill('idempotency-key-reused'));
  });

  test('belongs to one player', async () => {
    const key = withKey();
    const games = await Promise.all(
      [{}, await api.player(), await api.player()].map((caller) => api.create({}, { ...caller, ...key })),
    );
    expect(new Set(games.map(({ id }) => id)).size).toBe(3);
  });

  test('is not used up by a refusal', async () => {
    const [game, key] = [await api.create(), withKey()];
    expect([codeOf(await api.move(game, 9, 9, key)), codeOf(await api.move(game, 1, 1, key))]).toEqual([
      'out-of-bounds',
      200,
    ]);
  });

  test('lasts 24 hours, and no longer than its game', async () => {
    vi.setSystemTime(Date.now());
    const key = withKey();
    const first = await api.create({}, key);
    vi.setSystemTime(Date.now() + 24 * 3600_000 - 1);
    expect(await api.create({}, key)).toEqual(first);
    vi.setSystemTime(Date.now() + 1);
    const second = await api.create({}, key);
    await api.delete(`/v1/games/${second.id}`);
    expect(new Set([first.id, second.id, (await api.create({}, key)).id]).size).toBe(3);
  });

  test.each([15, 129])('of %i characters is refused', async (length) => {
    expect((await api.post('/v1/games', {}, withKey('k'.repeat(length)))).body.errors[0].pointer).toBe(
      '#/Idempotency-Key',
    );
  });

  test('sent many times at once plays one move', async () => {
    const [game, key] = [await api.create(), withKey()];
    const answers = await Promise.all([1, 2, 3, 4].map(() => api.move(game, 1, 1, key)));
    expect(answers.map(({ body }) => body)).toEqual(Array(4).fill(await api.read(game)));
  });

  test('of a creation that is still running is request-in-flight', async () => {
    const held = await startHeldApi();
    const create = () => held.post('/v1/games', { level: 'hard', first: '#', seed: 1 }, key);
    const key = withKey();
    const running = create();
    await expect.poll(held.searches).toBe(1);
    const early = await create();
    expect([codeOf(early), early.headers['retry-after']]).toEqual(['request-in-flight', '1']);
    held.release();
    expect(bodyOf(await running, 201)).toEqual(bodyOf(await create(), 201));
  });
});

test('a key is reused if the same query comes once beside a body, which overrides it, and once alone', async () => {
  const keyed = { headers: { 'Idempotency-Key': crypto.randomUUID() } };
  expect((await api.post('/v1/games?variant=gomoku', {}, keyed)).body.variant).toBe('classic');
  expect(codeOf(await api.post('/v1/games?variant=gomoku', undefined, keyed))).toBe('idempotency-key-reused');
});
