import sharp from 'sharp';
import { expect, test } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { bodyOf, points, useApi } from '../support/api.js';

const api = useApi();
const bytesAt = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());
const TALL = '/v1/board.png?rules.rows=26&rules.cols=3&width=1200';

test.each([
  ['an empty board', {}],
  [
    'a preset that # began',
    {
      variant: 'renju',
      first: '#',
      moves: points([
        [8, 8],
        [15, 1],
      ]),
    },
  ],
  [
    'rules of its own, counted from 0',
    {
      rules: { rows: 4, cols: 26, maxMarks: 3, vanish: 'beforeWinCheck' },
      origin: 0,
      moves: points([
        [0, 0],
        [3, 25],
      ]),
    },
  ],
])('pictureUrl draws %s as the game’s own pictures do, without its id', async (_, settings) => {
  const client = createClient({ baseUrl: api.url });
  const game = await api.create({ opponent: 'local', ...settings });
  const [png, svg] = [
    { coordinates: true, width: 200 },
    { coordinates: true, ply: Math.min(1, game.moves.length) },
  ];
  const pairs = [
    [client.pictureUrl(game, png), client.boardPngUrl(game.id, png)],
    [client.pictureUrl(game, { format: 'svg', ...svg }), client.boardSvgUrl(game.id, svg)],
  ];
  for (const [anonymous, own] of pairs) {
    expect(anonymous).not.toContain(game.id);
    expect((await fetch(anonymous)).headers.get('Cache-Control')).toBe('public, max-age=86400');
    expect(await bytesAt(anonymous)).toEqual(await bytesAt(own));
  }
});

test('pictureUrl draws a puzzle', async () => {
  const client = createClient({ baseUrl: api.url });
  const puzzle = await client.getPuzzle('one', { variant: 'vanishing', winIn: 2 });
  const { variant, first, moves } = puzzle;
  const game = await api.create({ opponent: 'local', variant, first, moves });
  expect(await bytesAt(client.pictureUrl(puzzle, { format: 'svg' }))).toEqual(
    await bytesAt(client.boardSvgUrl(game.id)),
  );
});

test('rules may be written in any of the ways of a create’s query', async () => {
  for (const query of [
    'rules.rows=5',
    'rules[rows]=5',
    'rules={"rows":5}',
    'variant=vanishing&rules.rows=5&rules.maxMarks=null',
  ]) {
    expect(String(await bytesAt(`${api.url}/v1/board.svg?${query}`))).toContain('A 5 x 3 board');
  }
});

test.each([
  ['moves=b2b2', '#/moves/1', 'occupied'],
  ['moves=h8', '#/moves/0', 'off the board'],
  ['moves=<script>', '#/moves', 'column letter'],
  ['moves=b2&ply=2', '#/ply', 'from 0 to 1'],
  ['rules.rows=27', '#/rules/rows', 'from 3 to 26'],
  ['rules.winLength=4', '#/rules/winLength', 'longer side'],
  ['origin=2', '#/origin', 'from 0 to 1'],
])('%s is refused by name, and the refusal is not cached', async (query, pointer, cause) => {
  const response = await api.get(`/v1/board.png?${query}`);
  expect(bodyOf(response, 422).errors).toMatchObject([{ pointer, detail: expect.stringContaining(cause) }]);
  expect(response.headers['cache-control']).toBeUndefined();
});

test('a very tall board gives a narrower PNG', async () => {
  expect(await sharp(bodyOf(await api.get(TALL), 200)).metadata()).toMatchObject({ width: 293, height: 2400 });
});

test('the players at an address take turns at PNGs', async () => {
  const [greedy, modest] = await api.players(2);
  const order = [];
  const ask = (player) => api.get(TALL, player).then(() => order.push(player));
  const flood = Array.from({ length: 12 }, () => ask(greedy));
  await Promise.race(flood);
  await Promise.all([ask(modest), ...flood]);
  expect(order.indexOf(modest)).toBeLessThan(8);
});
