import { afterEach, expect, test, vi } from 'vitest';
import { allPages, bodyOf, codeOf, FIRST_SIDE_WINS, points, startApi, withKey } from '../support/api.js';
import { listenAs } from '../support/events.js';
import { skipTime } from '../support/time.js';
import { openTournament, tableOf, weakerIn } from '../support/tournaments.js';

/** Tournaments, which every store must serve. */
export function testTournaments(newDatabase) {
  const start = async (options) => startApi({ database: await newDatabase(), ...options });
  afterEach(() => vi.restoreAllMocks());

  test('its games are listed apart by whether they are finished, a page at a time', async () => {
    const api = await start();
    const players = await api.players(6);
    const cup = await openTournament(api, players, { gamesPerPair: 1 });
    await cup.start();
    const [ended, ...running] = await cup.running();
    await api.act(ended, 'resign', weakerIn(ended, players));
    const idsOf = (games) => games.map(({ id }) => id);
    const list = async (query) => bodyOf(await api.get(`${cup.path}/games?${query}`), 200);
    expect(idsOf((await list('finished=true')).items)).toEqual([ended.id]);
    const first = await list('finished=false&limit=1');
    const rest = await list(`finished=false&cursor=${first.nextCursor}`);
    expect(idsOf([...first.items, ...rest.items])).toEqual(idsOf(running));
  });

  test('a round robin is played out from its openings, and its players and organiser hear of it', async () => {
    const api = await start({ metrics: true });
    const players = await api.players(3);
    const openings = [
      points([[0, 0]]),
      points([
        [1, 1],
        [0, 1],
      ]),
    ];
    const cup = await openTournament(api, players, { gamesPerPair: 5, openings, origin: 0, rated: true });
    const streams = await Promise.all([players[0], cup.organiser].map((player) => listenAs(api, player)));
    expect(await cup.start()).toMatchObject({
      state: 'running',
      openings,
      organiser: { name: 'Organiser' },
      rated: true,
    });

    for (let running; (running = await cup.running()).length > 0;) {
      expect(running).toMatchObject([
        { tournamentId: cup.id, actions: ['move', 'resign', 'draw'], deadline: expect.any(String) },
      ]);
      await api.act(running[0], 'resign', weakerIn(running[0], players));
    }
    const finished = await cup.read();
    expect([finished.state, ...tableOf(finished)]).toEqual([
      'finished',
      [1, 'Player 1', 10, 10, 0, 0],
      [2, 'Player 2', 5, 5, 0, 5],
      [3, 'Player 3', 0, 0, 0, 10],
    ]);
    const ofPair = (await allPages(api, `${cup.path}/games`))
      .reverse()
      .filter((game) => weakerIn(game, players) === players[1]);
    expect(ofPair.map(({ board }) => board.join(''))).toEqual([
      '*........',
      '*........',
      '.#..*....',
      '.#..*....',
      '*........',
    ]);
    expect(ofPair.map(({ host }) => host.name.at(-1)).join('')).toBe('12121');
    expect((await api.get('/v1/me', players[0])).body).toMatchObject({
      record: { wins: 10 },
      ratings: [{ games: 10 }],
    });

    for (const stream of streams) {
      await expect
        .poll(() => [...new Set(stream.dataOf('tournament').map(({ state }) => state))])
        .toEqual(['open', 'running', 'finished']);
    }
    expect(streams.map((stream) => new Set(stream.games().map(({ id }) => id)).size)).toEqual([10, 0]);
    expect((await api.act(ofPair[0], 'rematch', players[0])).body).toMatchObject({
      tournamentId: null,
      rated: true,
      moves: [],
    });
    await api.post('/v1/matches', {}, players[0]);
    const { text } = await api.get('/metrics');
    for (const line of [
      'tournaments_total{state="finished"} 1',
      'rated_games_total{variant="classic"} 15',
      'match_calls_total{result="waiting"} 1',
    ]) {
      expect(text).toContain(`inarow_${line}`);
    }
  });

  test('players join and leave while it is open, and only its organiser starts or deletes it', async () => {
    const api = await start();
    const [a, b, late] = await api.players(3);
    const cup = await openTournament(api, [a, a, late]);
    const call = (verb, tail, who) => api.send(verb, cup.path + tail, who);
    expect(tableOf(bodyOf(await call('delete', '/join', late), 200))).toEqual([[1, 'Player 1', 0, 0, 0, 0]]);
    expect(codeOf(await call('post', '/start', cup.organiser))).toBe('not-available');
    await call('post', '/join', b);
    const refused = [await call('post', '/start', a), await call('delete', '', a), await call('post', '/join')];
    expect(refused.map(codeOf)).toEqual(['forbidden', 'forbidden', 'unauthorized']);
    await cup.start();
    const tooLate = [
      await call('post', '/join', late),
      await call('delete', '/join', a),
      await call('post', '/start', cup.organiser),
    ];
    expect(tooLate.map(codeOf)).toEqual(Array(3).fill('not-available'));

    const listed = async (player) => (await allPages(api, '/v1/me/tournaments', player)).map(({ id }) => id);
    const later = [];
    for (let count = 0; count < 3; count++) later.unshift((await openTournament(api, [a])).id);
    expect(await Promise.all([a, cup.organiser, late].map(listed))).toEqual([[...later, cup.id], [cup.id], []]);

    const [[game], stream] = [await cup.games(), await listenAs(api, b)];
    expect([codeOf(await call('delete', '', cup.organiser)), codeOf(await call('get', ''))]).toEqual([
      204,
      'tournament-not-found',
    ]);
    await expect.poll(() => stream.dataOf('tournament').at(-1)).toEqual({ id: cup.id, state: 'deleted' });
    expect((await api.act(game, 'resign', a)).body.tournamentId).toBe(cup.id);
    expect([(await allPages(api, '/v1/me/games', a)).length, await listed(b)]).toEqual([1, []]);
  });

  test('it takes 64 of the players who join at once, and keeps no place for a deleted one', async () => {
    const api = await start();
    const gone = await api.player();
    const cup = await openTournament(api, [gone]);
    await api.delete('/v1/me', gone);
    const answers = await Promise.all(
      (await api.players(66)).map((player) => api.post(`${cup.path}/join`, undefined, player)),
    );
    expect(answers.map(codeOf).filter((code) => code !== 200)).toEqual(['not-available', 'not-available']);
    await cup.start();
    expect(await cup.running()).toHaveLength(32);
  });

  test('it ends although nobody moves and a player is deleted, whose name leaves it', async () => {
    const api = await start();
    const players = await api.players(4);
    const cup = await openTournament(api, players, { moveSeconds: null, totalSeconds: 60 });
    await api.delete('/v1/me', players[3]);
    await cup.start();
    await api.delete('/v1/me', players[0]);
    await api.delete('/v1/me', cup.organiser);
    for (let running; (running = await cup.running()).length > 0;) {
      skipTime(api, 60_000);
      expect((await api.read(running[0])).outcome.reason).toBe('timeout');
    }
    const finished = await cup.read();
    expect([finished.state, finished.organiser.name]).toEqual(['finished', null]);
    expect(tableOf(finished)).toEqual([
      [1, 'Player 2', 3, 3, 0, 1],
      [1, 'Player 3', 3, 3, 0, 1],
      [3, null, 0, 0, 0, 4],
    ]);
  });

  test('a key repeats the first answer of create, join and start', async () => {
    const api = await start();
    const [a, b] = await api.players(2);
    const name = '<b>杯</b> \' " $1 @id';
    const calls = [['/v1/tournaments', { name, moveSeconds: 3600 }, withKey(a)]];
    const created = await api.post(...calls[0]);
    const path = `/v1/tournaments/${created.body.id}`;
    expect([created.body.name, created.headers.location]).toEqual([name, `..${path}`]);
    calls.push(...[a, b].map((player) => [`${path}/join`, undefined, withKey(player)]), [
      `${path}/start`,
      undefined,
      withKey(a),
    ]);
    const answers = [created];
    for (const call of calls.slice(1)) answers.push(await api.post(...call));
    for (const [index, call] of calls.entries()) {
      expect(await api.post(...call)).toMatchObject({ status: answers[index].status, body: answers[index].body });
    }
    expect([
      (await api.get(`${path}/games`)).body.items.length,
      codeOf(await api.post('/v1/games', {}, calls[0][2])),
    ]).toEqual([1, 'idempotency-key-reused']);
  });

  test('bad settings are refused by name', async () => {
    const api = await start();
    const player = await api.player();
    const cases = [
      [{ moveSeconds: null }, '#/moveSeconds'],
      [{ name: ' ' }, '#/name'],
      [{ name: 'a\0b' }, '#/name'],
      [{ gamesPerPair: 21 }, '#/gamesPerPair'],
      [{ openings: [[], points(FIRST_SIDE_WINS)] }, '#/openings/1'],
      [
        {
          openings: [
            points([
              [1, 1],
              [1, 1],
            ]),
          ],
        },
        '#/openings/0/1',
      ],
      [{ variant: 'standard', openingRule: 'swap2', openings: [points([[1, 1]])] }, '#/openings'],
      [{ level: 'expert' }, '#/level'],
    ];
    for (const [settings, pointer] of cases) {
      const { body } = await api.post('/v1/tournaments', { name: 'Cup', moveSeconds: 9, ...settings }, player);
      expect(body.errors, pointer).toMatchObject([{ pointer }]);
    }
    expect(codeOf(await api.get('/v1/tournaments/%00/games'))).toBe('tournament-not-found');
  });

  test('pruning takes those never started or without players, and spares a running one and its game', async () => {
    const api = await start();
    const players = await api.players(6);
    const settings = { gamesPerPair: 1, rated: true };
    const [open, kept, forsaken, running] = await Promise.all(
      [0, 0, 2, 4].map((from) => openTournament(api, players.slice(from, from + 2), settings)),
    );
    for (const cup of [kept, forsaken, running]) await cup.start();
    await api.act((await kept.games())[0], 'resign', players[0]);
    await api.act((await forsaken.games())[0], 'resign', players[2]);
    for (const player of [...players.slice(2, 4), forsaken.organiser, running.organiser])
      await api.delete('/v1/me', player);

    const soon = api.store.now() + 1000;
    for await (const progress of api.store.games.prune(soon, { dryRun: false })) expect(progress.games).toBe(1);
    expect([
      await api.store.tournaments.prune(0, { dryRun: true }),
      await api.store.tournaments.prune(soon, { dryRun: true }),
    ]).toEqual([0, 2]);
    expect(await api.store.tournaments.prune(soon, { dryRun: false })).toBe(2);
    const answers = await Promise.all([open, kept, forsaken, running].map(({ path }) => api.get(path)));
    expect(answers.map(({ status }) => status)).toEqual([404, 200, 404, 200]);
    expect([
      (await running.games()).length,
      await api.store.players.ratingsOf(players[2].id),
      (await api.store.players.ratingsOf(players[0].id)).length,
    ]).toEqual([1, [], 1]);
  });
}
