import { describe, expect, test } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { testGravity } from '../suites/gravity.js';
import { bodyOf, codeOf, useApi } from '../support/api.js';

const api = useApi();
const drops = (columns) => Array.from(columns, (col) => ({ col: Number(col) }));
const local = (columns, settings) =>
  api.create({ variant: 'connect4', opponent: 'local', moves: drops(columns), ...settings });
const move = ({ id }, body) => api.post(`/v1/games/${id}/moves`, body);

describe('in the store', () => testGravity(() => ':memory:'));

test('a move needs only its column, and answers have the row', async () => {
  const game = bodyOf(await move(await api.create({ variant: 'connect4', seed: 1 }), 'col=4'), 200);
  expect(game).toMatchObject({ moves: [{ mark: '*', row: 6, col: 4 }, game.reply], forbidden: [] });
  expect((await local('443', { origin: 0 })).legal).toEqual([
    '.......',
    '.......',
    '.......',
    '....+..',
    '...+...',
    '+++..++',
  ]);
});

test('gravity is in an answer’s rules only when it is true', async () => {
  const without = await api.create({ variant: 'connect4', rules: { gravity: false } });
  expect([without.variant, 'gravity' in without.rules]).toEqual([null, false]);
  expect(await api.create({ rules: { rows: 6, cols: 7, winLength: 4, gravity: true } })).toMatchObject({
    variant: 'connect4',
  });
  const { items } = (await api.get('/v1/variants')).body;
  expect(items.filter(({ rules }) => 'gravity' in rules).map(({ name }) => name)).toEqual(['connect4']);
});

test.each([
  [{ col: 1 }, 'cell-occupied', 'col 1 is in a full column'],
  [{ row: 6, col: 2 }, 'cell-occupied', 'occupied cell'],
  [{ row: 1, col: 2 }, 'forbidden-move', 'would fall to row 5'],
  [{ col: 8 }, 'out-of-bounds', 'col must be from 1 to 7'],
  [{ col: 0 }, 'out-of-bounds', 'col must be from 1 to 7'],
])('%j is refused as %s', async (body, code, cause) => {
  const game = await local('1111112');
  expect((await move(game, body)).body).toMatchObject({ code, detail: expect.stringContaining(cause) });
  const opening = await api.post('/v1/games', { variant: 'connect4', moves: [...drops('1111112'), body] });
  expect(opening.body.errors).toEqual([{ pointer: '#/moves/7', detail: expect.stringContaining(cause) }]);
  expect(await api.read(game)).toEqual(game);
});

test('without gravity, a move still needs its row', async () => {
  const answers = [await move(await api.create(), { col: 1 }), await api.post('/v1/games', { moves: drops('1') })];
  expect(answers.map(({ body }) => body.errors[0].pointer)).toEqual(['#/row', '#/moves/0/row']);
});

test.each([
  [{ rules: { maxMarks: 5 } }, '#/rules/gravity'],
  [{ rules: { winLength: 5, fouls: 'renju' } }, '#/rules/gravity'],
  [{ rules: { overlineWins: false } }, '#/rules/gravity'],
  [{ rules: { blockedWins: false } }, '#/rules/gravity'],
  [{ openingRule: 'swap2' }, '#/openingRule'],
])('gravity cannot go with %j', async (settings, pointer) => {
  expect((await api.post('/v1/games', { variant: 'connect4', ...settings })).body.errors).toMatchObject([{ pointer }]);
});

test.each([
  ['a win with the 42nd disc', '717211521474662116556625345756372244347333', '#'],
  ['a full board', '276136555466631375777242621553223473114414', 'Q'],
  ['a line in the last column', '7171717', '*'],
])('%s is judged rightly', async (_, columns, status) => {
  expect((await local(columns)).status).toBe(status);
});

test('an analysis refuses a board with a floating mark, and names it', async () => {
  const body = { rules: { gravity: true }, board: ['...', '.#.', '*..'], turn: '*' };
  for (const first of [undefined, '*']) {
    expect((await api.post('/v1/analysis', { ...body, first })).body.detail).toContain('board[1][1] is floating');
  }
});

test('a game goes out as columns, and comes back', async () => {
  const client = createClient({ baseUrl: api.url });
  const game = await client.move((await local('334', { origin: 0 })).id, { col: 2 });
  expect(await client.exportGame(game.id, { format: 'columns' })).toBe('4453');
  expect(await client.importGame('3342', { columnsFrom: 0 })).toMatchObject({ variant: 'connect4', board: game.board });
  for (const { id } of [await api.create(), await local('', { rules: { cols: 10 } })]) {
    expect(codeOf(await api.get(`/v1/games/${id}/record?format=columns`))).toBe('not-available');
  }
});

test.each([
  ['', ' 1   2   3'],
  ['?style=boxed', '  1   2   3'],
  ['?style=numbered', '  1 2 3'],
])('board.txt%s numbers the columns', async (query, header) => {
  const { id } = await api.create({ rules: { gravity: true } });
  expect((await api.get(`/v1/games/${id}/board.txt${query}`)).text.split('\n')[0]).toBe(header);
  expect((await api.post(`/v1/games/${id}/moves.txt${query}`, { col: 1 })).text.split('\n')[0]).toBe(header);
});

test('a picture’s discs differ by their signs too', async () => {
  const url = createClient({ baseUrl: api.url }).pictureUrl(await local('445', { rules: { cols: 8 } }), {
    format: 'svg',
  });
  const svg = await (await fetch(url)).text();
  expect([/r="16"/g, /class="cross"/g, /class="circle"/g].map((part) => svg.match(part).length)).toEqual([48, 2, 1]);
});

test('a picture takes columns as well as cells', async () => {
  const drawn = async (moves) => (await fetch(`${api.url}/v1/board.svg?variant=connect4&moves=${moves}`)).text();
  expect(await drawn('4453')).toMatch(/^<svg/);
  expect(await drawn('4453')).toBe(await drawn('d6d5e6c6'));
});
