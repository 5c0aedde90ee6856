import { expect, test } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { bodyOf, useApi } from '../support/api.js';

const api = useApi();

test('a puzzle is a win in 3 at gomoku unless asked otherwise, and can be played out against the expert', async () => {
  const puzzle = bodyOf(await api.get('/v1/puzzles/2027-01-01'), 200);
  expect(Object.keys(puzzle)).toEqual(['seed', 'variant', 'winIn', 'first', 'moves', 'board', 'solution', 'legal']);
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

const puzzleOf = async (variant, winIn, seed = 'a test') =>
  bodyOf(await api.get(`/v1/puzzles/${encodeURIComponent(seed)}?variant=${variant}&winIn=${winIn}`), 200);
const send = ({ seed, variant, winIn }, moves) =>
  api.post(`/v1/puzzles/${encodeURIComponent(seed)}/attempt`, { variant, winIn, moves });
const attempt = async (puzzle, moves) => bodyOf(await send(puzzle, moves), 200);
const cellsOf = (legal) =>
  legal.flatMap((text, row) => [...text].flatMap((sign, col) => (sign === '+' ? { row: row + 1, col: col + 1 } : [])));

test.each([
  ['classic', 3],
  ['vanishing', 3],
  ['renju', 5],
  ['connect4', 4],
])('in %s, hints solve a win in %i in as many moves', async (variant, winIn) => {
  const puzzle = await puzzleOf(variant, winIn);
  const moves = [puzzle.solution[0]];
  for (let movesLeft = winIn - 1; movesLeft > 0; movesLeft--) {
    const { reply, hint, ...answer } = await attempt(puzzle, moves);
    const { first } = puzzle;
    const { board, legal } = await api.create({
      variant,
      opponent: 'local',
      first,
      moves: [...puzzle.moves, ...moves, reply],
    });
    expect(answer).toEqual({ verdict: 'right', movesLeft, board, legal });
    moves.push(reply, hint);
  }
  const last = await attempt(puzzle, moves);
  expect(last).toMatchObject({ verdict: 'solved', movesLeft: 0, reply: null, hint: null });
  expect(cellsOf(last.legal)).toEqual([]);
});

test('a stone in the corner is wrong, and the same request gets the same answer', async () => {
  const client = createClient({ baseUrl: api.url });
  const corner = () => client.attemptPuzzle('2026-12-31', { moves: [{ row: 1, col: 1 }] });
  const answer = await corner();
  expect(answer).toMatchObject({ verdict: 'wrong', movesLeft: 2, reply: { mark: '#' }, hint: null });
  await client.analysePosition({ variant: 'gomoku', thinkMs: 10 });
  expect(await corner()).toEqual(answer);
});

test.each([
  ['infinite', 2],
  ['vanishing', 3],
  ['connect4', 3],
])('in %s, every first move of a win in %i is judged as the exact analysis has it', async (variant, winIn) => {
  const verdicts = new Set();
  for (const seed of ['a', 'b', 'c', 'd', 'e', 'f']) {
    const puzzle = await puzzleOf(variant, winIn, seed);
    const position = { variant, first: puzzle.first, moves: puzzle.moves, thinkMs: 5000 };
    const { moves } = bodyOf(await api.post('/v1/analysis', position), 200);
    expect(moves).toHaveLength(cellsOf(puzzle.legal).length);
    for (const { row, col, value, plies } of moves) {
      const expected = value !== 'win' ? 'wrong' : plies < 2 * winIn ? 'right' : 'slower';
      expect((await attempt(puzzle, [{ row, col }])).verdict, `${seed}: ${row}, ${col}`).toBe(expected);
      verdicts.add(expected);
    }
  }
  expect([...verdicts]).toEqual(expect.arrayContaining(variant === 'infinite' ? ['slower'] : ['right', 'wrong']));
});

test('with gravity, an attempt needs only the columns', async () => {
  const puzzle = await puzzleOf('connect4', 3);
  expect(
    (
      await attempt(
        puzzle,
        puzzle.solution.map(({ col }) => ({ col })),
      )
    ).verdict,
  ).toBe('solved');
});

test.each([
  ['no move', () => [], '#/moves', 'must begin and end with a move of *'],
  ['a reply as the last move', ({ solution }) => solution.slice(0, 2), '#/moves', 'but has 2'],
  ['too many moves', ({ solution }) => [...solution, ...solution.slice(1)], '#/moves', 'at most 2 of *, but has 3'],
  ['a taken cell', ({ solution }) => [...solution.slice(0, 2), solution[0]], '#/moves/2', 'occupied'],
  ['a move off the board', () => [{ row: 16, col: 1 }], '#/moves/0', 'off the board'],
  ['the wrong mark', ({ solution }) => [{ ...solution[0], mark: '#' }], '#/moves/0/mark', 'must be "*"'],
])('an attempt with %s is refused', async (_, movesOf, pointer, reason) => {
  const puzzle = await puzzleOf('gomoku', 2);
  const { code, errors } = bodyOf(await send(puzzle, movesOf(puzzle)), 422);
  expect({ code, errors }).toEqual({
    code: 'invalid-request',
    errors: [{ pointer, detail: expect.stringContaining(reason) }],
  });
});
