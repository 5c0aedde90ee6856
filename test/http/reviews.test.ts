import { expect, onTestFinished, test, vi } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { EngineBusy } from '../../src/engine/threads.js';
import { Reviews } from '../../src/service/analysis/reviews.js';
import { bodyOf, codeOf, DRAWN, points, startApi, useApi } from '../support/api.js';

const api = useApi();
const review = async ({ id }, query = '') => bodyOf(await api.get(`/v1/games/${id}/review${query}`), 200);
const local = (moves, settings) => api.create({ opponent: 'local', moves: points(moves), ...settings });

const GOMOKU = [
  [8, 8],
  [9, 9],
  [7, 9],
];

/** Makes every search fail until the returned function is called, so that only a cached review can be answered. */
function breakEngine() {
  const broken = vi.spyOn(api.engine, 'run').mockRejectedValue(new EngineBusy('It is broken.'));
  onTestFinished(() => broken.mockRestore());
  return () => broken.mockRestore();
}

test('a resigned game has its turning point, counted from its origin', async () => {
  const moves = [
    [1, 1],
    [0, 1],
    [0, 0],
  ];
  const game = await local(moves, { origin: 0 });
  expect((await review(game)).turningPoint).toBeNull();
  const resigned = bodyOf(await api.act(game, 'resign'), 200);
  const body = await review(game);
  expect(body).toMatchObject({ version: resigned.version, turningPoint: 2 });
  expect(body.moves.map(({ verdict, chance }) => `${verdict} ${chance}`)).toEqual(['good 0.5', 'blunder 1', 'good 1']);
  expect(body.moves[1]).toEqual({
    ...{ ply: 2, mark: '#', row: 0, col: 1, verdict: 'blunder', before: 'draw', after: 'loss', chance: 1 },
    best: { row: 0, col: 0 },
    line: expect.arrayContaining([{ row: 0, col: 0 }]),
  });
  expect(await createClient({ baseUrl: api.url }).reviewGame(game.id, { thinkMs: 100 })).toEqual(body);
});

test('an empty game has no moves, and a drawn one no turning point', async () => {
  expect(await review(await local([]))).toEqual({ version: 1, turningPoint: null, moves: [] });
  const { turningPoint, moves } = await review(await local(DRAWN));
  expect([turningPoint, moves.length, moves.at(-1).after]).toEqual([null, 9, 'draw']);
});

test('an imported game is reviewed', async () => {
  const headers = { 'Content-Type': 'text/plain' };
  const game = bodyOf(await api.post('/v1/games/import', 'h8 a1 i8 a2 j8 a4 g8 f8 k8', { headers }), 201);
  const { turningPoint, moves } = await review(game, '?thinkMs=200');
  expect(moves[turningPoint - 1]).toMatchObject({ mark: '#', verdict: 'blunder', after: 'loss', chance: 1 });
});

test('the same version is answered without a search, unless more time is asked for', async () => {
  const game = await local(GOMOKU, { variant: 'gomoku' });
  const first = await review(game, '?thinkMs=150');
  const repair = breakEngine();
  expect([await review(game, '?thinkMs=150'), await review(game, '?thinkMs=100')]).toEqual([first, first]);
  expect(codeOf(await api.get(`/v1/games/${game.id}/review?thinkMs=151`))).toBe('engine-busy');
  repair();

  await api.move(game, 1, 1);
  expect((await review(game, '?thinkMs=100')).moves).toHaveLength(4);
  await api.delete(`/v1/games/${game.id}`);
  expect(codeOf(await api.get(`/v1/games/${game.id}/review`))).toBe('game-not-found');
});

test('a full cache forgets the review that was used least lately', async () => {
  const reviews = new Reviews({ read: (id) => api.store.games.find(id) }, api.engine, 25);
  const ask = ({ id }) => reviews.ofGame(id, 100, { client: 'test', sharedAddress: null, signal: null });
  const [first, second, third] = [await local(DRAWN), await local(DRAWN), await local(DRAWN)];
  for (const game of [first, second, first, third]) await ask(game);
  breakEngine();
  expect((await ask(first)).moves).toHaveLength(9);
  await expect(ask(second)).rejects.toThrow('broken');
});

test('a move is answered while a review has the only thread, and the review stops when its client leaves', async () => {
  const own = await startApi({ engine: { threads: 1 } });
  const game = await own.create({ variant: 'gomoku', opponent: 'local', moves: points(GOMOKU) });
  const leave = new AbortController();
  const reviewing = fetch(`${own.url}/v1/games/${game.id}/review?thinkMs=10000`, { signal: leave.signal });
  const outcome = reviewing.then(
    () => 'answered',
    () => 'left',
  );
  await expect.poll(() => own.engine.running).toBe(1);
  expect((await own.create({ variant: 'gomoku', level: 'hard', first: '#' })).moves).toHaveLength(1);

  leave.abort();
  expect(await outcome).toBe('left');
  await expect.poll(() => own.engine.running + own.engine.waiting, { timeout: 5000 }).toBe(0);
});

test('a rated game is reviewed only once it is over', async () => {
  const { game, host } = await api.online({ rated: true, moveSeconds: 3600 });
  await api.move(game, 2, 2, host);
  expect(codeOf(await api.get(`/v1/games/${game.id}/review`))).toBe('not-available');
  await api.act(game, 'resign', host);
  expect((await review(game)).moves).toHaveLength(1);
});

test.each(['99', '10001', '1.5', 'long'])('thinkMs=%s is refused', async (thinkMs) => {
  const { body } = await api.get(`/v1/games/${(await local([])).id}/review?thinkMs=${thinkMs}`);
  expect(body).toMatchObject({ code: 'invalid-request', detail: expect.stringContaining('thinkMs') });
});
