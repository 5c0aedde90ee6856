import { expect, test } from 'vitest';
import { bodyOf, codeOf, FIRST_SIDE_WINS, points, useApi } from '../support/api.js';

const api = useApi();
const analyse = async (request) => bodyOf(await api.post('/v1/analysis', request), 200);

test('a solved board lists every move, best first, counted from the origin', async () => {
  const game = await api.create({ variant: 'vanishing', origin: 0 });
  const { body } = await api.get(`/v1/games/${game.id}/analysis`);
  expect(body).toMatchObject({ turn: '*', value: 'win', plies: 9, best: { row: 1, col: 1 } });
  expect(body.moves.map(({ value, plies }) => `${value} ${plies}`)).toEqual(['win 9', ...Array(8).fill('loss 10')]);
  expect((await api.create({ variant: 'vanishing', origin: 0, opponent: 'local', moves: body.line })).status).toBe('*');
  expect(await api.read(game)).toEqual(game);
});

test('a board and its moves give the same analysis', async () => {
  const byMoves = await analyse({
    first: '#',
    moves: points([
      [2, 2],
      [1, 2],
    ]),
  });
  expect(byMoves).toMatchObject({ turn: '#', value: 'win', plies: 5 });
  expect(await analyse({ board: ['.*.', '.#.', '...'], turn: '#' })).toEqual(byMoves);
});

test('a lost position still has a best move: the one that lasts', async () => {
  expect(await analyse({ board: ['*#.', '.*.', '...'], turn: '#' })).toMatchObject({
    value: 'loss',
    plies: 4,
    best: { row: 3, col: 3 },
  });
});

test('an open gomoku position is unknown with scores, and an open three is a win', async () => {
  const open = await analyse({
    variant: 'gomoku',
    moves: points([
      [8, 8],
      [9, 9],
    ]),
    thinkMs: 50,
  });
  expect(open).toMatchObject({ value: 'unknown', plies: null });
  expect(open.moves[0]).toEqual({
    ...open.best,
    value: 'unknown',
    plies: null,
    score: expect.any(Number),
    line: open.line,
  });
  const three = points([
    [8, 7],
    [1, 1],
    [8, 8],
    [1, 15],
    [8, 9],
    [15, 1],
  ]);
  expect(await analyse({ variant: 'gomoku', moves: three })).toMatchObject({
    value: 'win',
    plies: 3,
    best: { row: 8 },
  });
});

test.each([
  [{ board: ['...', '..', '...'], turn: '*' }, '#/board', 'board[1] has 2'],
  [{ board: ['...', '...'], turn: '*' }, '#/board', '3 rows'],
  [{ board: ['x..', '...', '...'], turn: '#' }, '#/board', '"x"'],
  [{ board: ['**.', '...', '...'], turn: '#' }, '#/board', 'differ by at most 1'],
  [{ board: ['*..', '...', '...'], turn: '*' }, '#/turn', 'must be "#"'],
  [{ board: ['*..', '...', '...'] }, '#/turn', 'required'],
  [{ board: ['***', '###', '...'], turn: '*' }, '#/board', 'both sides'],
  [{ board: ['***', '##.', '#.#'], turn: '*' }, '#/board', 'moved after'],
  [{ rules: { rows: 4, cols: 4 }, board: ['***.', '##.#', '#.##', '***.'], turn: '#' }, '#/board', 'no single move'],
  [{ variant: 'vanishing', board: ['...', '...', '...'], turn: '*' }, '#/board', 'give moves'],
  [{ board: ['...', '...', '...'], turn: '*', moves: [] }, '#/moves', 'cannot go with board'],
  [{ turn: '#' }, '#/turn', 'only for board'],
  [{ moves: points([[4, 4]]) }, '#/moves/0', 'off the board'],
  [{ thinkMs: 9 }, '#/thinkMs', 'from 10 to 5000'],
])('%j is refused at %s', async (request, pointer, reason) => {
  expect((await api.post('/v1/analysis', request)).body.errors).toEqual([
    { pointer, detail: expect.stringContaining(reason) },
  ]);
});

test('a finished position is game-over, however it is given', async () => {
  const resigned = await api.create();
  await api.act(resigned, 'resign');
  const answers = [
    await api.get(`/v1/games/${resigned.id}/analysis`),
    await api.post('/v1/analysis', { moves: points(FIRST_SIDE_WINS) }),
    await api.post('/v1/analysis', { board: ['***', '##.', '...'], turn: null }),
    await api.post('/v1/analysis', { board: ['*#*', '#**', '#*#'], turn: '#' }),
  ];
  expect(answers.map(codeOf)).toEqual(Array(4).fill('game-over'));
});

test('with first, a board may hold any number of marks, and first says who can foul', async () => {
  expect(await analyse({ board: ['**.', '*..', '...'], turn: '#', first: '*' })).toMatchObject({
    value: 'loss',
    plies: 2,
  });
  expect(codeOf(await api.post('/v1/analysis', { board: ['***', '...', '...'], first: '#' }))).toBe('game-over');

  // The only block of #'s four makes six in a row.
  const board = ['***.**.', '...#...', '...#...', '...#...', '...#...', '...*...', '.......'];
  const request = { variant: 'renju', rules: { rows: 7, cols: 7 }, board, turn: '*', thinkMs: 50 };
  expect(await analyse({ ...request, first: '*' })).toMatchObject({ value: 'loss', plies: 2 });
  expect(await analyse({ ...request, first: '#' })).toMatchObject({ value: 'win', best: { row: 1, col: 4 } });
});
