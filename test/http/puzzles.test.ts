import { expect, test } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { bodyOf, useApi } from '../support/api.js';

const api = useApi();

test('a puzzle is a win in 3 at gomoku unless asked otherwise, and can be played out against the expert', async () => {
  const puzzle = bodyOf(await api.get('/v1/puzzles/2027-01-01'), 200);
  expect(Object.keys(puzzle)).toEqual(['seed', 'variant', 'winIn', 'first', 'moves', 'board', 'solution']);
  expect(puzzle).toMatchObject({ seed: '2027-01-01', variant: 'gomoku', winIn: 3 });

  const { variant, first, moves, board, solution } = puzzle;
  let game = await api.create({ variant, first, moves, level: 'expert' });
  expect(game).toMatchObject({ board, moves, turn: '*' });
  let cell = solution[0];
  for (let move = 1; move < 3; move++) {
    game = bodyOf(await api.move(game, cell.row, cell.col), 200);
    cell = (await api.get(`/v1/games/${game.id}/analysis`)).body.best;
  }
  expect((await api.move(game, cell.row, cell.col)).body.status).toBe('*');
});

test('a seed is any text, and the typed client sends it whole', async () => {
  const seed = `a/b?c %2F${'🎲'.repeat(55)}`;
  const puzzle = await createClient({ baseUrl: api.url }).getPuzzle(seed, { variant: 'infinite', winIn: 2 });
  expect(puzzle).toMatchObject({ seed, variant: 'infinite', winIn: 2 });
  const { first, moves, solution } = puzzle;
  const game = await api.create({ variant: 'infinite', opponent: 'local', first, moves: [...moves, ...solution] });
  expect(game.status).toBe('*');
});

test.each([
  ['x'.repeat(65), '#/seed', '1 to 64 characters'],
  ['a?variant=classic&winIn=4', '#/winIn', 'from 1 to 3'],
  ['a?variant=gomoku8&winIn=99', '#/winIn', 'from 1 to 5'],
  ['a?winIn=8', '#/winIn', 'from 1 to 7'],
  ['a?winIn=0', '#/winIn', '1 or more'],
  ['a?variant=chess', '#/variant', '"renju"'],
])('%s is refused at %s', async (path, pointer, reason) => {
  expect((await api.get(`/v1/puzzles/${path}`)).body.errors).toEqual([
    { pointer, detail: expect.stringContaining(reason) },
  ]);
});
