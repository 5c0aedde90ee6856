import { describe, expect, test } from 'vitest';
import { bodyOf, codeOf, useApi } from '../support/api.js';
import { spec } from '../support/spec.js';

const api = useApi();

describe.each([
  ['a form', (path, fields, options) => api.post(path, fields, options)],
  ['the query of a request with no body', (path, fields, options) => api.post(`${path}?${fields}`, undefined, options)],
])('%s', (_, post) => {
  test.each([
    ['variant=gomoku&level=expert&first=%2A', { variant: 'gomoku', level: 'expert' }],
    ['rules.rows=5&rules.cols=6&rules.winLength=4', { rules: { rows: 5, cols: 6, winLength: 4 } }],
    ['rules[rows]=5&rules%5Bcols%5D=6', { rules: { rows: 5, cols: 6 } }],
    ['rules={"rows":5}', { rules: { rows: 5, cols: 3 } }],
    ['variant=gomoku&rules.overlineWins=False', { rules: { overlineWins: false } }],
    ['variant=vanishing&rules.maxMarks=null&rules.vanish=null', { variant: 'classic' }],
    ['opponent=local&moves[1][row]=3&moves[1][col]=3&moves.0.row=1&moves.0.col=2', { board: ['.*.', '...', '..#'] }],
    ['opponent=local&moves=[{"row":1,"col":2}]', { board: ['.*.', '...', '...'] }],
  ])('creates a game from %s', async (fields, game) => {
    expect(bodyOf(await post('/v1/games', fields), 201)).toMatchObject(game);
  });

  test('moves, names a player, and gives a board row by row', async () => {
    const { id } = await api.create();
    expect((await post(`/v1/games/${id}/moves`, 'row=2&col=3')).body.moves[0]).toMatchObject({ row: 2, col: 3 });
    expect((await post('/v1/players', 'name=%E5%9B%B4+a.b[0]')).body.name).toBe('围 a.b[0]');
    for (const name of ['board', 'board[]']) {
      const rows = ['**.', '%23%23.', '...'].map((row) => `${name}=${row}`).join('&');
      expect((await post('/v1/analysis', `${rows}&turn=*`)).body.best).toEqual({ row: 1, col: 3 });
    }
  });

  test.each([
    ['level=best', '#/level', '"expert"'],
    ['level=easy&level=hard', '#/level', 'is an array'],
    ['listed=yes', '#/listed', 'true or false'],
    ['rules=5x5', '#/rules', 'JSON object'],
    ['rules.rows=27', '#/rules/rows', 'from 3 to 26'],
    ['rules.rows=4&rules[rows]=5', '#/rules/rows', 'is an array'],
    ['moves[999999999][row]=1', '#/moves', 'must be an array'],
    ['moves[0][row]=1', '#/moves/0/col', 'required'],
  ])('refuses %s', async (fields, pointer, cure) => {
    const { errors } = bodyOf(await post('/v1/games', fields), 422);
    expect(errors).toEqual([{ pointer, detail: expect.stringContaining(cure) }]);
  });

  test('refuses more than a thousand fields unread', async () => {
    expect(codeOf(await post('/v1/games', Array(1000).fill('seed=1').join('&')))).toBe('invalid-request');
    expect((await post('/v1/games', Array(1001).fill('seed=1').join('&'))).body.detail).toContain('over 1000 fields');
  });

  test('refuses a field that is not UTF-8', async () => {
    expect(codeOf(await post('/v1/players', 'name=Ren%E9'))).toBe('malformed-request');
  });
});

test.each([
  ['colour=red', '#/colour'],
  ['rules.size=4', '#/rules/size'],
  ['rules[__proto__][rows]=4', '#/rules/__proto__'],
  ['constructor.name=4', '#/constructor'],
])('the unknown field in %s is refused in a form, and ignored in a query', async (fields, pointer) => {
  expect((await api.post('/v1/games', fields)).body.errors).toMatchObject([{ pointer }]);
  const game = bodyOf(await api.post(`/v1/games?${fields}&junk=%E9&level=easy`), 201);
  expect(game).toMatchObject({ variant: 'classic', level: 'easy' });
});

test.each([[{}], ['level=easy']])('with the body %j, the query is ignored', async (body) => {
  expect(bodyOf(await api.post('/v1/games?variant=gomoku&origin=7', body), 201).variant).toBe('classic');
});

test("a query takes Python's True and False", async () => {
  const { game, host } = await api.online();
  const listed = async (value) => bodyOf(await api.get(`/v1/me/games?myTurn=${value}`, host), 200).items;
  expect(await listed('True')).toMatchObject([{ id: game.id }]);
  expect(await listed('FALSE')).toEqual([]);
});

test('a small body is told all its faults, and a large one only its first', async () => {
  const pointers = async (path, body) => (await api.post(path, body)).body.errors.map(({ pointer }) => pointer);
  expect(await pointers('/v1/games', { moves: [{}], seed: -1 })).toEqual(['#/moves/0/col', '#/seed']);
  expect(await pointers('/v1/games', { moves: Array(21_000).fill({}) })).toEqual(['#/moves']);
  expect(await pointers('/v1/analysis', { board: Array(30_000).fill(1) })).toEqual(['#/board/0']);
  const unknown = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`k${index}`, 1]));
  expect(await pointers('/v1/games', unknown)).toEqual(['#/k0']);
  expect(await pointers('/v1/games', `{"moves":${'['.repeat(30_000)}${']'.repeat(30_000)}}`)).toEqual(['#/moves/0']);
  expect(await pointers('/v1/games', `rules${'.rows'.repeat(12_000)}=1`)).toEqual(['#/rules/rows']);
});

test('every field of a request that may be left out may be null, which is the same', async () => {
  const { schemas } = spec.components;
  const nulls = (name) => {
    const { properties, required = [] } = schemas[name];
    return Object.fromEntries(
      Object.keys(properties).flatMap((field) => (required.includes(field) ? [] : [[field, null]])),
    );
  };
  const player = await api.player('Nulls');
  const plain = await api.create({ seed: 1 });
  const game = await api.create({ ...nulls('NewGameRequest'), seed: 1, rules: nulls('RulesRequest') });
  expect(game).toEqual({ ...plain, id: game.id, createdAt: game.createdAt, updatedAt: game.updatedAt });

  const move = { ...nulls('MoveRequest'), row: 1, col: 1 };
  for (const [path, name, fields, caller] of [
    ['/v1/games', 'NewGameRequest', {}],
    [`/v1/games/${game.id}/moves`, 'MoveRequest', move],
    ['/v1/analysis', 'AnalysisRequest', { moves: [move] }],
    ['/v1/puzzles/a/attempt', 'AttemptRequest', { moves: [move] }],
    ['/v1/players', 'NewPlayerRequest', { name: 'Another' }],
    ['/v1/matches', 'TermsRequest', {}, player],
    ['/v1/tournaments', 'NewTournamentRequest', { name: 'Cup', moveSeconds: 9 }, player],
  ]) {
    const { status, text } = await api.post(path, { ...nulls(name), ...fields }, caller);
    expect(status, text).toBeLessThan(300);
  }
});

test('inside rules, null switches a rule off, and leaves any other field as the variant has it', async () => {
  const { rules } = await api.create({ variant: 'renju', rules: { fouls: null, rows: null, gravity: null } });
  expect(rules).toMatchObject({ fouls: null, rows: 15 });
});

test.each(['computer', 'local'])(
  'against a %s opponent, rated and listed may be false but not true',
  async (opponent) => {
    expect(await api.create({ opponent, rated: false, listed: false })).toMatchObject({ rated: null, listed: null });
    expect((await api.post('/v1/games', { opponent, rated: true })).status).toBe(422);
  },
);
