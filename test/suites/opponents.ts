import { afterEach, describe, expect, test, vi } from 'vitest';
import { StorageUnavailable } from '../../src/service/store.js';
import { allPages, bodyOf, codeOf, FIRST_SIDE_WINS, points, startApi, withKey } from '../support/api.js';
import { listen, listenAs } from '../support/events.js';
import { skipTime } from '../support/time.js';

const RATED = { rated: true, moveSeconds: 3600 };
const idsOf = (items) => items.map(({ id }) => id);

/** Challenges, a player's stream, matches and ratings, which every store must serve. */
export function testOpponents(newDatabase) {
  const start = async (options) => startApi({ database: await newDatabase(), ...options });
  afterEach(() => vi.restoreAllMocks());

  describe('a challenge', () => {
    test('is listed for its invitee, who alone may decline it, and then counts for nobody', async () => {
      const api = await start();
      const [host, invitee, stranger] = await api.players(3);
      const challenge = () => api.create({ opponent: 'online', reservedFor: invitee.id, ...RATED }, host);
      const games = [await challenge(), await challenge(), await challenge(), await challenge()].reverse();
      expect(idsOf(await allPages(api, '/v1/me/challenges', invitee))).toEqual(idsOf(games));
      expect([games[0].actions, await allPages(api, '/v1/me/challenges', host)]).toEqual([['join', 'decline'], []]);

      const refusals = await Promise.all([host, stranger, undefined].map((who) => api.act(games[0], 'decline', who)));
      expect(refusals.map(codeOf)).toEqual(['forbidden', 'forbidden', 'unauthorized']);
      expect((await api.act(games[0], 'decline', invitee)).body).toMatchObject({
        status: 'Q',
        outcome: { reason: 'declined' },
        guest: null,
        actions: [],
        ratingChange: null,
      });
      const later = [await api.act(games[0], 'join', invitee), await api.act(games[0], 'rematch', host)];
      expect(later.map(codeOf)).toEqual(['game-over', 'not-available']);
      await api.act(games[1], 'join', invitee);
      expect(codeOf(await api.act(games[1], 'decline', invitee))).toBe('not-available');
      expect(idsOf(await allPages(api, '/v1/me/challenges', invitee))).toEqual(idsOf(games.slice(2)));
      expect((await api.get('/v1/me', host)).body).toMatchObject({ record: { draws: 0 }, ratings: [] });
      expect(idsOf(await allPages(api, '/v1/me/games?finished=true', host))).toEqual([games[0].id]);
      expect(idsOf(await allPages(api, '/v1/me/games?finished=false', host))).toEqual(idsOf(games.slice(1)));
    });

    test('to a rematch keeps the terms, and declining it frees the game before for another', async () => {
      const api = await start();
      const terms = {
        variant: 'renju',
        openingRule: 'swap2',
        totalSeconds: 600,
        incrementSeconds: 2,
        rated: true,
        origin: 0,
      };
      const { game, host, guest } = await api.online(terms);
      await api.act(game, 'resign', host);
      const rematch = bodyOf(await api.act(game, 'rematch', host), 201);
      expect(rematch).toMatchObject({ ...terms, opener: '#', timeLeft: { host: 600_000, guest: 600_000 } });
      await api.act(rematch, 'decline', guest);
      expect(await api.read(game)).toMatchObject({ rematchId: null, rematchOf: null });
      expect((await api.read(rematch)).rematchOf).toBe(game.id);
      expect(bodyOf(await api.act(game, 'rematch', guest), 201)).toMatchObject({ opener: '*', host: { id: guest.id } });
    });
  });

  test('the lobby hides newer kinds of games unless a filter asks for them', async () => {
    const api = await start();
    const host = await api.player();
    const kinds = [
      {},
      { variant: 'standard', moveSeconds: 9 },
      { variant: 'renju' },
      { variant: 'caro' },
      { totalSeconds: 60 },
      RATED,
      { variant: 'standard', openingRule: 'swap2' },
    ];
    const ids = [];
    for (const kind of kinds) ids.push((await api.create({ opponent: 'online', listed: true, ...kind }, host)).id);
    const listed = async (query) =>
      (await allPages(api, `/v1/lobby?${query}`)).map(({ id }) => ids.indexOf(id)).join('');
    const queries = [
      '',
      'all=false',
      'all=true',
      'rated=true',
      'rated=false',
      'variant=classic',
      'variant=standard',
      'variant=classic&rated=false',
    ];
    expect(await Promise.all(queries.map(listed))).toEqual(['10', '10', '6543210', '5', '643210', '540', '61', '40']);
  });

  describe("a player's stream", () => {
    test('opens with what is under way, then has every change to their online games and no other', async () => {
      const api = await start();
      const [me, rival, stranger] = await api.players(3);
      const { game: running } = await api.online({}, [rival, me]);
      const waiting = await api.create({ opponent: 'online' }, me);
      const challenge = await api.create({ opponent: 'online', reservedFor: me.id }, rival);
      const { game: finished } = await api.online({}, [me, rival]);
      await api.act(finished, 'resign', me);
      await api.create({}, me);
      const stream = await listenAs(api, me);
      expect(stream.events.map(({ event, data }) => [event, data])).toEqual([
        ...[waiting, running, challenge].map((game) => ['game', game]),
        ['ready', {}],
      ]);

      await api.play(await api.create({}, me), [[1, 1]], [me]);
      await api.online({}, [rival, stranger]);
      await listen(api, finished);
      const moved = await api.play(running, [[2, 2]], [rival]);
      await expect.poll(() => stream.events.length).toBe(5);
      await api.delete(`/v1/games/${challenge.id}`, rival);
      await expect.poll(() => stream.events.length).toBe(6);
      const next = await api.create({ opponent: 'online', reservedFor: me.id }, stranger);
      await expect
        .poll(() => stream.events.slice(4).map(({ data }) => data))
        .toEqual([moved, { id: challenge.id }, next]);
    });

    test('opens with every unfinished game, however large, but only the newest 100 challenges', async () => {
      const api = await start();
      const [me, rival] = await api.players(2);
      const many = (count, settings, host) =>
        Promise.all(Array.from({ length: count }, () => api.create({ opponent: 'online', ...settings }, host)));
      await many(5, { reservedFor: me.id }, rival);
      const games = [
        ...(await many(100, { reservedFor: me.id }, rival)),
        ...(await many(210, { rules: { rows: 26, cols: 26 } }, me)),
      ];
      expect(idsOf((await listenAs(api, me)).games()).sort()).toEqual(idsOf(games).sort());
    });

    test("has a deleted opponent's unfinished games once, and no finished one", async () => {
      const api = await start();
      const [me, rival] = await api.players(2);
      const [{ game: finished }, { game: running }] = [
        await api.online({}, [me, rival]),
        await api.online({}, [me, rival]),
      ];
      const { headers } = await api.act(finished, 'resign', me);
      const stream = await listenAs(api, me);
      await api.delete('/v1/me', rival);
      const last = await api.create({ opponent: 'online' }, me);
      await expect.poll(() => idsOf(stream.games())).toContain(last.id);
      const nameless = { guest: { id: rival.id, name: null } };
      expect(stream.games()).toMatchObject([running, { id: running.id, ...nameless }, last]);

      const cached = await api.get(`/v1/games/${finished.id}`, { headers: { 'If-None-Match': headers.etag } });
      expect(bodyOf(cached, 200)).toMatchObject(nameless);
      const resumed = await listen(api, finished, { 'Last-Event-ID': cached.body.version });
      await expect.poll(resumed.games).toMatchObject([nameless]);
    });

    test('ends with a fault of the store, so that its client connects again and misses nothing', async () => {
      const api = await start();
      const player = await api.player();
      vi.spyOn(api.store.games, 'challengesTo').mockRejectedValueOnce(new StorageUnavailable('It is down.'));
      const headers = { Authorization: `Bearer ${player.token}` };
      await expect(fetch(`${api.url}/v1/me/events`, { headers }).then((response) => response.text())).rejects.toThrow();
      await expect.poll(() => [api.streams.count, api.feed.players.isEmpty]).toEqual([0, true]);
    });

    test('closes when its token is replaced or deleted, and needs one', async () => {
      const api = await start();
      const player = await api.player();
      const old = await listenAs(api, player);
      const renewed = (await api.post('/v1/me/token', undefined, player)).body;
      await api.create({ opponent: 'online' }, player);
      await expect.poll(() => old.games().length).toBe(1);
      const current = await listenAs(api, renewed);
      await expect.poll(() => old.isClosed).toBe(true);
      await api.create({ opponent: 'online' }, renewed);
      await expect.poll(() => current.games().length).toBe(2);
      await api.delete('/v1/me', renewed);
      await expect.poll(() => [current.isClosed, api.streams.count, api.feed.players.isEmpty]).toEqual([true, 0, true]);
      expect(codeOf(await api.get('/v1/me/events'))).toBe('unauthorized');
    });
  });

  describe('a match', () => {
    const seek = (api, player, terms) => api.post('/v1/matches', terms, player);

    test('joins equal terms however they are spelled, and tells the one who waited once', async () => {
      const api = await start();
      const [first, second, third] = await api.players(3);
      const waiting = bodyOf(await seek(api, first, { variant: 'standard', totalSeconds: 600 }), 201);
      expect(waiting).toMatchObject({ listed: false, guest: null, host: { id: first.id } });
      expect(bodyOf(await seek(api, first, { variant: 'standard', totalSeconds: 600 }), 200)).toEqual(waiting);
      expect(codeOf(await seek(api, third, { variant: 'standard', totalSeconds: 600, rated: true }))).toBe(201);

      const same = {
        variant: 'gomoku',
        rules: { overlineWins: false },
        totalSeconds: 600,
        incrementSeconds: 0,
        origin: 1,
      };
      const joined = bodyOf(await seek(api, second, same), 200);
      expect(joined).toMatchObject({ id: waiting.id, guest: { id: second.id }, turn: joined.first });
      expect(bodyOf(await seek(api, first, same), 200)).toEqual(joined);
      expect(bodyOf(await seek(api, first, same), 201).id).not.toBe(waiting.id);
    });

    test('tells the one who waited of a game that is already over, once', async () => {
      const api = await start();
      const [first, second] = await api.players(2);
      const { id } = bodyOf(await seek(api, first), 201);
      await api.act(bodyOf(await seek(api, second), 200), 'resign', second);
      expect(bodyOf(await seek(api, first), 200)).toMatchObject({ id, status: '*' });
      expect(bodyOf(await seek(api, first), 201).id).not.toBe(id);
    });

    test('with other terms replaces the waiting game, and a key repeats its answer', async () => {
      const api = await start();
      const [player, other] = await api.players(2);
      const old = bodyOf(await seek(api, player), 201);
      const keyed = withKey(player);
      const game = bodyOf(await seek(api, keyed, { variant: 'caro' }), 201);
      expect([codeOf(await api.get(`/v1/games/${old.id}`)), codeOf(await seek(api, other))]).toEqual([
        'game-not-found',
        201,
      ]);
      expect(bodyOf(await seek(api, keyed, { variant: 'caro' }), 201)).toEqual(game);
    });

    test('is deleted after 60 seconds without a call, unless it has been joined', async () => {
      const api = await start();
      const [patient, gone, host, friend] = await api.players(4);
      const games = [
        (await seek(api, patient)).body,
        (await seek(api, gone, { variant: 'caro' })).body,
        (await seek(api, host, { variant: 'renju' })).body,
      ];
      await api.act(games[2], 'join', friend);
      const stream = await listenAs(api, gone);
      skipTime(api, 40_000);
      await seek(api, patient);
      skipTime(api, 40_000);
      await expect.poll(() => stream.dataOf('deleted')).toEqual([{ id: games[1].id }]);
      expect([(await api.read(games[0])).version, (await seek(api, host, { variant: 'renju' })).body.id]).toEqual([
        1,
        games[2].id,
      ]);
    });

    test('passes over a game that was deleted, joined by its id, or left by a deleted player', async () => {
      const api = await start();
      const [a, b, c, d, friend] = await api.players(5);
      await api.delete(`/v1/games/${(await seek(api, a)).body.id}`, a);
      await api.act(bodyOf(await seek(api, b), 201), 'join', friend);
      bodyOf(await seek(api, c), 201);
      await api.delete('/v1/me', c);
      expect(codeOf(await seek(api, d))).toBe(201);
    });

    test('draws the first move by lot, and pairs all who call at once', async () => {
      const api = await start();
      const answers = await Promise.all((await api.players(60)).map((player) => seek(api, player)));
      expect(new Set(answers.map(({ body }) => body.id)).size).toBe(30);
      expect(new Set(answers.map(({ body }) => body.first))).toEqual(new Set(['*', '#']));
    });
  });

  describe('ratings', () => {
    async function beat(api, winner, loser, times = 1) {
      for (let count = 0; count < times; count++)
        await api.act((await api.online(RATED, [winner, loser])).game, 'resign', loser);
    }

    test('change with the move that ends a rated game, once, and only for its variant', async () => {
      const api = await start();
      const { game, host, guest } = await api.online(RATED);
      await api.play(game, FIRST_SIDE_WINS.slice(0, -1), [host, guest]);
      const refused = [
        await api.get(`/v1/games/${game.id}/analysis?ply=0`),
        await api.get(`/v1/games/${game.id}/review`),
        await api.act(game, 'takeback', host),
      ];
      expect(refused.map(codeOf)).toEqual(Array(3).fill('not-available'));

      const keyed = withKey(host);
      const won = bodyOf(await api.move(game, 1, 3, keyed), 200);
      expect(won.ratingChange).toEqual({ host: 162, guest: -162 });
      expect([(await api.move(game, 1, 3, keyed)).body, await api.read(game)]).toEqual([won, won]);
      await api.act((await api.online({}, [host, guest])).game, 'resign', host);
      expect((await api.get(`/v1/players/${guest.id}`)).body).toEqual({
        id: guest.id,
        name: 'Guest',
        record: { wins: 1, losses: 1, draws: 0 },
        ratings: [{ variant: 'classic', rating: 1338, deviation: 290, games: 1 }],
      });
      expect(codeOf(await api.get(`/v1/games/${game.id}/analysis?ply=0`))).toBe(200);
    });

    test('do not change for an abandoned game', async () => {
      const api = await start();
      const { game, host } = await api.online(RATED);
      skipTime(api, 3_600_000);
      expect(await api.read(game)).toMatchObject({ outcome: { reason: 'abandoned' }, ratingChange: null });
      expect((await api.get('/v1/me', host)).body.ratings).toEqual([]);
    });

    test('rank those with five games, page by page, and a deleted player leaves the board but is still lost to', async () => {
      const api = await start();
      const players = await api.players(6);
      const [best, second, third, worst, newcomer] = players;
      await beat(api, best, second, 5);
      await beat(api, third, worst, 5);
      await beat(api, second, third, 4);
      await beat(api, best, newcomer, 4);
      const board = await allPages(api, '/v1/leaderboard?variant=classic');
      expect(board.map(({ rank, player, games }) => [rank, player.id, games])).toEqual([
        [1, best.id, 9],
        [2, second.id, 9],
        [3, third.id, 9],
        [4, worst.id, 5],
      ]);
      expect(await allPages(api, '/v1/leaderboard?variant=renju')).toEqual([]);

      const { game } = await api.online(RATED, [best, players[5]]);
      await api.delete('/v1/me', best);
      // Against a new player the loss would be 162.
      expect((await api.act(game, 'resign', players[5])).body.ratingChange.guest).toBeGreaterThan(-100);
      expect((await api.get('/v1/leaderboard')).body.items[0]).toEqual({ ...board[1], rank: 1 });
      for (const id of [best.id, '%00']) expect(codeOf(await api.get(`/v1/players/${id}`))).toBe('player-not-found');
      expect(codeOf(await api.get('/v1/leaderboard?cursor=MS4x'))).toBe('invalid-request');
    });

    test.each([
      [{ opponent: 'online', rated: true }, '#/rated'],
      [{ opponent: 'online', ...RATED, rules: { rows: 4 } }, '#/rated'],
      [{ rated: true }, '#/rated'],
      [{ opponent: 'online', ...RATED, moves: points([[1, 1]]) }, '#/moves'],
    ])('are refused for %j', async (settings, pointer) => {
      const api = await start();
      expect((await api.post('/v1/games', settings, await api.player())).body.errors).toMatchObject([{ pointer }]);
    });
  });
}
