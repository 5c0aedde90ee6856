import { describe, expect, test, vi } from 'vitest';
import { bodyOf, codeOf, FIRST_SIDE_WINS, points, useApi } from '../support/api.js';

const api = useApi();
const finished = (settings) => api.create({ moves: points(FIRST_SIDE_WINS), ...settings });

describe('undo', () => {
  test("takes back the computer's reply with the move, but not its opening", async () => {
    const start = await api.create({ variant: 'gomoku', first: '#', seed: 1 });
    await api.play(start, [[1, 1]]);
    expect((await api.act(start, 'undo')).body).toMatchObject({ board: start.board, reply: start.reply, version: 3 });
    expect(codeOf(await api.act(start, 'undo'))).toBe('nothing-to-undo');
  });

  test('takes back one move in a local game, and restores the mark that vanished', async () => {
    const moves = points([
      [1, 1],
      [2, 1],
      [1, 2],
      [1, 3],
      [2, 3],
      [3, 2],
    ]);
    const { board, nextToVanish, id } = await api.create({ variant: 'vanishing', opponent: 'local', moves });
    expect((await api.play({ id }, [[3, 3]])).board[0]).toBe('.*#');
    expect((await api.act({ id }, 'undo')).body).toMatchObject({ board, nextToVanish, turn: '*' });
  });

  test('reopens a game that ended on the board, counting opening moves like any other', async () => {
    const { body } = await api.act(await finished(), 'undo');
    expect(body).toMatchObject({ status: 'C', turn: '*', outcome: null, board: ['**.', '##.', '...'] });
  });

  test('is refused after a resignation, after a rematch and online', async () => {
    const [resigned, rematched] = [await api.create({ moves: points([[1, 1]]) }), await finished()];
    await api.act(resigned, 'resign');
    await api.act(rematched, 'rematch');
    const { game, host } = await api.online();
    expect(codeOf(await api.act(resigned, 'undo'))).toBe('game-over');
    expect(codeOf(await api.act(rematched, 'undo'))).toBe('not-available');
    expect(codeOf(await api.act(game, 'undo', host))).toBe('not-available');
  });
});

describe('resigning', () => {
  test('loses for the caller, and only once', async () => {
    const game = await api.create();
    const outcome = { reason: 'resignation', line: null, direction: null };
    expect((await api.act(game, 'resign')).body).toMatchObject({ status: '#', turn: null, outcome });
    expect([codeOf(await api.act(game, 'resign')), codeOf(await api.move(game, 1, 1))]).toEqual([
      'game-over',
      'game-over',
    ]);
  });

  test('loses for the side to move in a local game, and out of turn online', async () => {
    expect((await api.act(await api.create({ opponent: 'local', first: '#' }), 'resign')).body.status).toBe('*');
    const { game, guest } = await api.online();
    expect((await api.act(game, 'resign', guest)).body.status).toBe('*');
  });
});

describe('a rematch', () => {
  test('waits for the end', async () => {
    expect(codeOf(await api.act(await api.create(), 'rematch'))).toBe('game-not-over');
  });

  test('keeps the settings, with a new seed, no opening and the other side first', async () => {
    const old = await finished({ level: 'easy', seed: 5, rules: { cols: 4 } });
    const response = await api.act(old, 'rematch');
    const game = bodyOf(response, 201);
    expect(game).toMatchObject({ level: 'easy', rules: old.rules, first: '#', moves: [game.reply], version: 1 });
    expect(game.seed).not.toBe(5);
    expect(response.text).not.toContain(old.id);
    expect(new URL(response.headers.location, `${api.url}/v1/games/${old.id}/rematch`).pathname).toBe(
      `/v1/games/${game.id}`,
    );
    expect(await api.read(old)).toMatchObject({ rematchId: game.id, version: 2, status: '*' });
  });

  test('asked for many times at once is one game', async () => {
    const old = await finished();
    const answers = await Promise.all(Array.from({ length: 6 }, () => api.act(old, 'rematch')));
    expect(answers.map(codeOf).sort()).toEqual([200, 200, 200, 200, 200, 201]);
    expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
  });

  test.each([
    ['host', 'guest', '#'],
    ['guest', 'host', '*'],
  ])('online, asked for by the %s, is reserved for the %s', async (asker, rival, first) => {
    const match = await api.online({ listed: true, moveSeconds: 600 });
    await api.act(match.game, 'resign', match.host);
    const game = bodyOf(await api.act(match.game, 'rematch', match[asker]), 201);
    expect(game).toMatchObject({
      host: { id: match[asker].id },
      reservedFor: match[rival].id,
      listed: false,
      moveSeconds: 600,
      first,
      turn: null,
    });
    expect(bodyOf(await api.act(match.game, 'rematch', match[asker]), 200)).toEqual(game);
    expect(codeOf(await api.act(game, 'join', await api.player()))).toBe('forbidden');

    const joined = bodyOf(await api.act(match.game, 'rematch', match[rival]), 200);
    expect(joined).toMatchObject({ id: game.id, guest: { id: match[rival].id } });
    expect(codeOf(await api.move(game, 1, 1, match.guest))).toBe(200);
  });

  test('online, asked for by both at once, seats both in one game', async () => {
    const { game, host, guest } = await api.online();
    await api.act(game, 'resign', host);
    const answers = await Promise.all([api.act(game, 'rematch', host), api.act(game, 'rematch', guest)]);
    expect(answers[0].body.id).toBe(answers[1].body.id);
    const rematch = await api.read(answers[0].body);
    expect(new Set([rematch.host.id, rematch.guest.id])).toEqual(new Set([host.id, guest.id]));
  });
});

describe('deleting', () => {
  test('removes the game', async () => {
    const { id } = await api.create();
    expect(codeOf(await api.delete(`/v1/games/${id}`))).toBe(204);
    expect([codeOf(await api.get(`/v1/games/${id}`)), codeOf(await api.delete(`/v1/games/${id}`))]).toEqual([
      'game-not-found',
      'game-not-found',
    ]);
  });

  test('a rematch frees the old game for another', async () => {
    const old = await finished();
    await api.delete(`/v1/games/${(await api.act(old, 'rematch')).body.id}`);
    expect(await api.read(old)).toMatchObject({ rematchId: null, version: 3 });
    expect(codeOf(await api.act(old, 'rematch'))).toBe(201);
  });

  test('the old game leaves its rematch', async () => {
    const old = await finished();
    const { body: rematch } = await api.act(old, 'rematch');
    await api.delete(`/v1/games/${old.id}`);
    expect(await api.read(rematch)).toEqual(rematch);
    expect(codeOf(await api.delete(`/v1/games/${rematch.id}`))).toBe(204);
  });
});

test('a rematch that is deleted just as it is asked for again is made anew', async () => {
  const { body: game } = await api.act(await api.create(), 'resign');
  const { body: first } = await api.act(game, 'rematch');
  const findGame = api.store.games.find.bind(api.store);
  vi.spyOn(api.store.games, 'find').mockImplementationOnce(async (id) => {
    const before = await findGame(id);
    await api.delete(`/v1/games/${first.id}`);
    return before;
  });
  const second = await api.act(game, 'rematch');
  expect([second.status, (await api.read(game)).rematchId]).toEqual([201, second.body.id]);
});
