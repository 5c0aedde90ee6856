import { describe, expect, test } from 'vitest';
import { bodyOf, codeOf, FIRST_SIDE_WINS, firstLegalCell, points, startApi, useApi } from '../support/api.js';
import { tempPath } from '../support/files.js';
import { readJson } from '../support/spec.js';

const api = useApi();

test.each(readJson('test/cases/games.json'))('$name', async ({ create, moves, expect: expected }) => {
  const before = await api.play(await api.create(create), moves.slice(0, -1));
  const last = await api.move(before, ...moves.at(-1));
  const game = await api.read(before);
  expect(codeOf(last)).toBe(expected.lastMoveRefused ?? 200);
  expect(game).toEqual(expected.lastMoveRefused ? before : last.body);
  expect(game).toMatchObject({ status: expected.status, turn: expected.turn, board: expected.board });
  expect(game.outcome?.direction ?? undefined).toBe(expected.direction);
  expect(game.outcome?.line ?? undefined).toEqual(expected.line && points(expected.line));
});

describe('a new game', () => {
  test('needs no body', async () => {
    const response = await api.post('/v1/games');
    const game = bodyOf(response, 201);
    expect(game).toMatchObject({
      ...{ status: 'C', turn: '*', board: ['...', '...', '...'], moves: [], reply: null, outcome: null, version: 1 },
      ...{
        variant: 'classic',
        opponent: 'computer',
        level: 'random',
        thinkMs: null,
        first: '*',
        origin: 1,
        host: null,
      },
    });
    expect(game.id).toMatch(/^[0-9A-Za-z]{23}$/);
    expect(new URL(response.headers.location, `${api.url}/v1/games`).href).toBe(`${api.url}/v1/games/${game.id}`);
  });

  test("holds the computer's move if that comes first", async () => {
    const game = await api.create({ first: '#' });
    expect(game).toMatchObject({ version: 1, turn: '*', moves: [game.reply], reply: { mark: '#' } });
  });

  test('plays its opening, which the computer answers and which may end it', async () => {
    expect((await api.create({ moves: points([[2, 2]]) })).moves).toHaveLength(2);
    expect(await api.create({ moves: points(FIRST_SIDE_WINS) })).toMatchObject({
      status: '*',
      reply: null,
      version: 1,
    });
  });

  test.each([
    [{ variant: 'gomoku', rules: { rows: 8, cols: 8 } }, 'gomoku8'],
    [{ rules: { maxMarks: 3 } }, 'vanishing'],
    [{ variant: 'vanishing', rules: { vanish: 'beforeWinCheck' } }, 'infinite'],
    [{ variant: 'infinite', rules: { maxMarks: null } }, 'classic'],
    [{ variant: 'gomoku', rules: { overlineWins: false } }, 'standard'],
    [{ variant: 'renju', rules: { fouls: null } }, 'gomoku'],
    [{ variant: 'caro', rules: { overlineWins: true } }, null],
  ])('%j is the variant %s', async (settings, variant) => {
    expect((await api.create(settings)).variant).toBe(variant);
  });

  test.each([
    { level: 'expert', rules: { rows: 4 } },
    { opponent: 'local', variant: 'infinite' },
  ])('takes back the settings that %j shows, nulls and all', async (settings) => {
    const game = await api.create(settings);
    const fields = [
      'variant',
      'rules',
      'opponent',
      'level',
      'thinkMs',
      'first',
      'origin',
      'seed',
      'listed',
      'moveSeconds',
      'reservedFor',
    ];
    const shown = Object.fromEntries(fields.map((field) => [field, game[field]]));
    expect(await api.create(shown)).toMatchObject(shown);
  });

  test('can be made of each listed variant', async () => {
    const { items } = (await api.get('/v1/variants')).body;
    expect(items.map(({ name }) => name)).toEqual([
      'classic',
      'vanishing',
      'infinite',
      'gomoku8',
      'gomoku',
      'standard',
      'renju',
      'caro',
      'connect4',
    ]);
    for (const { name, rules } of items)
      expect(await api.create({ variant: name })).toMatchObject({ variant: name, rules });
  });
});

describe('the computer', () => {
  async function playToEnd(settings) {
    let game = await api.create(settings);
    while (game.status === 'C') {
      const { version } = game;
      game = await api.play(game, [firstLegalCell(game)]);
      expect(game.version).toBe(version + 1);
    }
    return game;
  }

  test('replies in the same answer, never after the end, and its win is #', async () => {
    const results = new Set();
    for (let seed = 0; seed < 40; seed++) {
      const { status, moves, reply, turn } = await playToEnd({ seed });
      expect(moves.at(-1).mark).toBe(status === '#' ? '#' : '*');
      expect({ reply, turn }).toEqual({ reply: status === '#' ? moves.at(-1) : null, turn: null });
      results.add(status);
    }
    expect(results).toEqual(new Set(['*', '#', 'Q']));
  });

  test.each(['random', 'easy', 'medium', 'hard', 'expert'])('at %s repeats by seed', async (level) => {
    const settings = { level, seed: 99, variant: 'vanishing', origin: 0 };
    expect((await playToEnd(settings)).moves).toEqual((await playToEnd(settings)).moves);
  });
});

test('vanishing marks are announced and reported, counted from the origin', async () => {
  const moves = points([
    [0, 0],
    [1, 0],
    [0, 1],
    [0, 2],
    [1, 2],
    [2, 1],
  ]);
  const game = await api.create({ variant: 'vanishing', opponent: 'local', origin: 0, moves });
  expect(game.nextToVanish).toEqual([
    { mark: '*', row: 0, col: 0 },
    { mark: '#', row: 1, col: 0 },
  ]);
  expect((await api.play(game, [[2, 2]])).moves.at(-1)).toEqual({
    mark: '*',
    row: 2,
    col: 2,
    removed: { row: 0, col: 0 },
  });
});

test('a game reads back the same after a restart, and goes on', async () => {
  const database = tempPath();
  const first = await startApi({ database });
  const game = await first.play(await first.create({ variant: 'gomoku', seed: 4294967295, origin: 0 }), [[0, 14]]);
  await first.stop();
  const second = await startApi({ database });
  expect(await second.read(game)).toEqual(game);
  expect((await second.play(game, [firstLegalCell(game)])).moves).toHaveLength(4);
});

describe('racing moves', () => {
  test('on different cells are all played, one after the other', async () => {
    const game = await api.create({ variant: 'gomoku', opponent: 'local' });
    const answers = await Promise.all(
      Array.from({ length: 15 }, (_, col) => api.move(game, 1 + (col % 2) * 7, col + 1)),
    );
    expect(answers.map(({ body }) => body.version).sort((a, b) => a - b)).toEqual(answers.map((_, index) => index + 2));
    expect((await api.read(game)).moves).toHaveLength(15);
  });

  test('on one cell are played once', async () => {
    const game = await api.create();
    const answers = await Promise.all(Array.from({ length: 10 }, () => api.move(game, 2, 2)));
    expect(answers.map(codeOf).sort()).toEqual([200, ...Array(9).fill('cell-occupied')]);
    expect((await api.read(game)).moves).toHaveLength(2);
  });
});

test("after a win by a fourth mark, nextToVanish still names each side's oldest", async () => {
  const moves = points([
    [1, 1],
    [2, 1],
    [1, 2],
    [2, 2],
    [3, 3],
    [3, 1],
    [1, 3],
  ]);
  expect(await api.create({ variant: 'vanishing', opponent: 'local', moves })).toMatchObject({
    status: '*',
    nextToVanish: [
      { mark: '*', row: 1, col: 1 },
      { mark: '#', row: 2, col: 1 },
    ],
  });
});

test('a strength replaces a level, and is kept by a rematch', async () => {
  const game = await api.create({ strength: 20 });
  expect(game).toMatchObject({ strength: 20, level: 'expert', thinkMs: null });
  await api.act(game, 'resign');
  expect([(await api.act(game, 'rematch')).body.strength, (await api.create()).strength]).toEqual([20, null]);
  for (const wrong of [{ level: 'easy' }, { thinkMs: 100 }, { opponent: 'local' }, { strength: 21 }]) {
    expect((await api.post('/v1/games', { strength: 5, ...wrong })).body.errors).toMatchObject([
      { pointer: '#/strength' },
    ]);
  }
});

test('strength 1 opens near the centre, unlike easy, the level that its game shows', async () => {
  for (let seed = 0; seed < 5; seed++) {
    const { reply } = await api.create({ variant: 'gomoku', strength: 1, first: '#', seed });
    expect(Math.max(Math.abs(reply.row - 8), Math.abs(reply.col - 8))).toBeLessThan(3);
  }
});
