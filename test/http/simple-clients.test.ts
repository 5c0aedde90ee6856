import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { bodyOf, codeOf, DRAWN, FIRST_SIDE_WINS, points, useApi, withKey } from '../support/api.js';

const api = useApi();

describe('moves.txt', () => {
  const move = ({ id }, [row, col], options, query = '') =>
    api.post(`/v1/games/${id}/moves.txt${query}`, { row, col }, options);

  test.each(['', '?style=numbered'])("draws board.txt%s, and the computer's reply", async (query) => {
    const game = await api.create({ origin: 0 });
    const { text, headers } = await move(game, [1, 1], {}, query);
    const { row, col } = (await api.read(game)).reply;
    const board = (await api.get(`/v1/games/${game.id}/board.txt${query}`)).text;
    expect(text).toBe(`${board}# played row ${row}, col ${col}. Status C: the game continues, * to move.\n`);
    expect(headers.etag).toBe('"2"');
  });

  test.each([
    [FIRST_SIDE_WINS, 'Status *: * won.'],
    [DRAWN, 'Status Q: a draw.'],
    [[[1, 1]], 'Status C: the game continues, # to move.'],
  ])('after %j ends with "%s"', async (moves, lastLine) => {
    const game = await api.create({ opponent: 'local', moves: points(moves.slice(0, -1)) });
    expect((await move(game, moves.at(-1))).text.split('\n').slice(-2)).toEqual([lastLine, '']);
  });

  test('is repeated by its key, and refused as /moves is', async () => {
    const [game, retried] = [await api.create(), withKey()];
    const { text } = await move(game, [2, 2], retried);
    expect((await move(game, [2, 2], retried)).text).toBe(text);
    const refused = [
      await move(game, [2, 2]),
      await move(game, [1, 1], { headers: { 'If-Match': '"1"' } }),
      await move(game, [1, 1], {}, '?style=fancy'),
    ];
    expect(refused.map(codeOf)).toEqual(['cell-occupied', 'version-mismatch', 'invalid-request']);
    expect((await api.read(game)).version).toBe(2);
  });

  test('takes the move and the style from one query', async () => {
    const { id } = await api.create({ opponent: 'local' });
    expect((await api.post(`/v1/games/${id}/moves.txt?row=1&col=1&style=numbered`)).text).toContain('1 * . .');
  });
});

describe('board.png', () => {
  const picture = async ({ id }, query = '') => bodyOf(await api.get(`/v1/games/${id}/board.png${query}`), 200);

  test.each([
    ['', 600, 300],
    ['?width=120', 120, 60],
    ['?width=1200', 1200, 600],
  ])('%s is %i pixels wide, in the shape of the board', async (query, width, height) => {
    const game = await api.create({ rules: { rows: 13, cols: 26, winLength: 5 } });
    const drawn = await sharp(await picture(game, query)).metadata();
    expect([drawn.format, drawn.width, drawn.height / height]).toEqual(['png', width, expect.closeTo(1, 0.8)]);
  });

  test('shows the position at its ply, and coordinates if asked', async () => {
    const [game, empty] = [await api.create({ moves: points([[2, 2]]) }), await api.create()];
    const blank = await picture(empty);
    expect((await picture(game, '?ply=0')).equals(blank)).toBe(true);
    expect((await picture(game)).equals(blank)).toBe(false);
    expect((await picture(empty, '?coordinates=true')).equals(blank)).toBe(false);
  });

  test('refuses a width out of range, and is not sent again to a client that has it', async () => {
    const path = `/v1/games/${(await api.create()).id}/board.png`;
    const answers = [
      await api.get(`${path}?width=119`),
      await api.get(`${path}?width=1201`),
      await api.get(path, { headers: { 'If-None-Match': '"1"' } }),
    ];
    expect(answers.map(codeOf)).toEqual(['invalid-request', 'invalid-request', 304]);
  });
});

test('an empty header or query parameter counts as absent', async () => {
  const headers = { 'Idempotency-Key': '', 'If-Match': '', 'If-None-Match': '' };
  const game = await api.create({ opponent: 'local' }, { headers });
  const moved = await api.play(game, FIRST_SIDE_WINS, [{ headers }, { headers }]);
  expect((await api.get(`/v1/games/${game.id}?after=&wait=`, { headers })).body).toEqual(moved);
  expect(codeOf(await api.get('/v1/lobby?limit=&cursor=&variant=&rated='))).toBe(200);
});
