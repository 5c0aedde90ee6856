import { afterEach, describe, expect, test, vi } from 'vitest';
import { codeOf, points, startApi, useApi } from '../support/api.js';
import { listen } from '../support/events.js';
import { keepAlive } from '../support/time.js';

const api = useApi();
afterEach(() => vi.useRealTimers());

test.each(['classic', 'vanishing', 'infinite', 'gomoku8', 'gomoku'])(
  '%s waits for its guest, and then takes turns',
  async (variant) => {
    const [host, guest] = [await api.player('Host'), await api.player('Guest')];
    const waiting = await api.create({ opponent: 'online', variant }, host);
    expect(waiting).toMatchObject({
      status: 'C',
      turn: null,
      host: { id: host.id, name: 'Host' },
      guest: null,
      seed: null,
    });
    expect((await api.act(waiting, 'join', guest)).body).toMatchObject({
      turn: '*',
      guest: { name: 'Guest' },
      version: 2,
    });
    expect((await api.act(waiting, 'join', guest)).body.version).toBe(2);
    expect(
      await api.play(
        waiting,
        [
          [1, 1],
          [2, 2],
        ],
        [host, guest],
      ),
    ).toMatchObject({ turn: '*', reply: null, version: 4 });
  },
);

test('an online game takes no opening, and is reserved only for another player', async () => {
  const host = await api.player();
  const pointerFor = async (settings) =>
    (await api.post('/v1/games', { opponent: 'online', ...settings }, host)).body.errors[0].pointer;
  expect(await pointerFor({ moves: points([[1, 1]]) })).toBe('#/moves');
  for (const reservedFor of [host.id, 'A'.repeat(23), '\0'])
    expect(await pointerFor({ reservedFor })).toBe('#/reservedFor');
});

test('of many simultaneous joins, one gets the seat', async () => {
  const [host, ...rivals] = await Promise.all(Array.from({ length: 13 }, () => api.player()));
  const game = await api.create({ opponent: 'online' }, host);
  const codes = (await Promise.all(rivals.map((rival) => api.act(game, 'join', rival)))).map(codeOf);
  expect(codes.toSorted()).toEqual([200, ...Array(11).fill('seat-taken')]);
  expect((await api.read(game)).guest.id).toBe(rivals[codes.indexOf(200)].id);
});

test('of many simultaneous moves by one side, one is played', async () => {
  const { game, host } = await api.online({ variant: 'gomoku' });
  const answers = await Promise.all(Array.from({ length: 12 }, (_, col) => api.move(game, 1, col + 1, host)));
  expect(answers.map(codeOf).sort()).toEqual([200, ...Array(11).fill('not-your-turn')]);
  expect((await api.read(game)).moves).toHaveLength(1);
});

describe('a clock', () => {
  /** Time stands still, except when a test moves it. */
  async function afterTwoMoves(server) {
    keepAlive(server);
    vi.setSystemTime(Date.now());
    const match = await server.online({ moveSeconds: 60 });
    return {
      ...match,
      game: await server.play(
        match.game,
        [
          [1, 1],
          [2, 2],
        ],
        [match.host, match.guest],
      ),
    };
  }

  test('starts with the join, restarts with each move and stops at the end', async () => {
    const host = await api.player();
    expect((await api.create({ opponent: 'online', moveSeconds: 60 }, host)).deadline).toBeNull();
    const match = await afterTwoMoves(api);
    vi.setSystemTime(Date.now() + 59_999);
    const moved = await api.play(match.game, [[3, 3]], [match.host]);
    expect(Date.parse(moved.deadline)).toBe(Date.now() + 60_000);
    expect((await api.act(moved, 'resign', match.host)).body.deadline).toBeNull();
  });

  test('that runs out is announced without anyone asking', async () => {
    const { game, host, guest } = await afterTwoMoves(api);
    const stream = await listen(api, game);
    vi.setSystemTime(Date.parse(game.deadline));
    expect(await stream.version(game.version + 1)).toMatchObject({
      status: '#',
      turn: null,
      deadline: null,
      outcome: { reason: 'timeout' },
    });
    expect((await api.get('/v1/me', host)).body.record).toEqual({ wins: 0, losses: 1, draws: 0 });
    expect((await api.get('/v1/me', guest)).body.record).toEqual({ wins: 1, losses: 0, draws: 0 });
  });

  test('that runs out in real time before both have moved abandons the game, which counts for nobody', async () => {
    const { game, host } = await api.online({ moveSeconds: 1 });
    const stream = await listen(api, game);
    expect(await stream.version(3)).toMatchObject({ status: 'Q', outcome: { reason: 'abandoned' } });
    expect((await api.get('/v1/me', host)).body.record).toEqual({ wins: 0, losses: 0, draws: 0 });
  });

  test('beats a late move, once, however many calls find it overdue', async () => {
    const { game, host } = await afterTwoMoves(api);
    vi.setSystemTime(Date.parse(game.deadline));
    const [late, stale, ...reads] = await Promise.all([
      api.move(game, 3, 3, host),
      api.move(game, 3, 3, { ...host, headers: { 'If-Match': `"${game.version}"` } }),
      ...[1, 2, 3].map(() => api.read(game)),
    ]);
    expect([codeOf(late), codeOf(stale)]).toEqual(['game-over', 'version-mismatch']);
    for (const read of reads) expect(read).toMatchObject({ status: '#', version: game.version + 1, moves: game.moves });
    expect((await api.get('/v1/me', host)).body.record.losses).toBe(1);
  });

  test('loses to a move that came in time and is still being committed', async () => {
    const server = await startApi();
    const { game, host } = await afterTwoMoves(server);
    const commit = server.store.commit.bind(server.store);
    let read;
    vi.spyOn(server.store, 'commit').mockImplementationOnce(async (change) => {
      vi.setSystemTime(Date.parse(game.deadline));
      read = server.read(game);
      await server.get('/healthz');
      return commit(change);
    });
    vi.setSystemTime(Date.parse(game.deadline) - 1);
    const moved = await server.play(game, [[3, 3]], [host]);
    expect([moved.status, await read]).toEqual(['C', moved]);
  });
});
