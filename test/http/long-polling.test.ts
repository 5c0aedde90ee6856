import { afterEach, expect, test, vi } from 'vitest';
import { codeOf, startApi } from '../support/api.js';
import { skipTime } from '../support/time.js';

afterEach(() => vi.restoreAllMocks());

/** Starts a long poll, and returns once the server holds it. */
async function poll(api, { id, version }, query = '&wait=50') {
  const [held, leaving] = [api.streams.count, new AbortController()];
  const answer = fetch(`${api.url}/v1/games/${id}?after=${version}${query}`, { signal: leaving.signal }).then(
    async (response) => ({ status: response.status, body: await response.json() }),
    () => null,
  );
  await expect.poll(() => api.streams.count).toBe(held + 1);
  return { answer, leave: () => leaving.abort() };
}

test('it waits for the next version, and for no refused move', async () => {
  const api = await startApi();
  const { game, host, guest } = await api.online();
  const { answer } = await poll(api, game);
  expect(codeOf(await api.move(game, 1, 1, guest))).toBe('not-your-turn');
  const moved = await api.play(game, [[1, 1]], [host]);
  expect(await answer).toEqual({ status: 200, body: moved });
  await expect.poll(() => api.streams.count).toBe(0);
});

test.each(['after=0', 'after=9', 'after=1&wait=0', 'after=1&wait=1'])('%s gives the game as it is', async (query) => {
  const api = await startApi();
  const game = await api.create();
  expect(await api.get(`/v1/games/${game.id}?${query}`)).toMatchObject({ status: 200, body: game });
});

test('a loss on time answers it', async () => {
  const api = await startApi();
  const { game } = await api.online({ moveSeconds: 60 });
  const { answer } = await poll(api, game);
  skipTime(api, 61_000);
  expect((await answer).body.outcome.reason).toBe('abandoned');
});

test('a game that is deleted meanwhile is not found', async () => {
  const api = await startApi();
  const game = await api.create();
  const { answer } = await poll(api, game);
  await api.delete(`/v1/games/${game.id}`);
  expect(codeOf(await answer)).toBe('game-not-found');
});

test('it counts as a stream, and a client that leaves frees its place', async () => {
  const api = await startApi({ maxStreams: 1 });
  const game = await api.create();
  const { leave } = await poll(api, game);
  for (const tail of ['?after=1', '/events'])
    expect(codeOf(await api.get(`/v1/games/${game.id}${tail}`))).toBe('too-many-streams');
  leave();
  await expect.poll(() => api.streams.count).toBe(0);
  const { answer } = await poll(api, game);
  await api.move(game, 2, 2);
  expect((await answer).body.version).toBe(2);
});

test('a stopping server answers it', async () => {
  const api = await startApi();
  const game = await api.create();
  const { answer } = await poll(api, game);
  await api.stop();
  expect(await answer).toEqual({ status: 200, body: game });
});

test.each([
  ['wait=5', 'wait'],
  ['after=1&wait=51', 'wait'],
  ['after=-1', 'after'],
])('%s is refused by name', async (query, name) => {
  const api = await startApi();
  const { body } = await api.get(`/v1/games/${(await api.create()).id}?${query}`);
  expect(body.errors).toMatchObject([{ pointer: `#/${name}` }]);
});
