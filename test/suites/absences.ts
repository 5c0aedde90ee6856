import { afterEach, expect, test, vi } from 'vitest';
import { bodyOf, codeOf, FIRST_SIDE_WINS, points, startApi, withKey } from '../support/api.js';
import { listenAs } from '../support/events.js';
import { skipTime } from '../support/time.js';
import { openTournament, tableOf, weakerIn } from '../support/tournaments.js';

/** Latecomers, breaks and withdrawals in tournaments, which every store must serve. */
export function testAbsences(newDatabase) {
  const start = async () => startApi({ database: await newDatabase() });
  const statesIn = ({ standings }) => Object.fromEntries(standings.map(({ player, state }) => [player.name, state]));
  const profileOf = async (api, player) => bodyOf(await api.get('/v1/me', player), 200);
  /** Makes the first moves of a game, each by the player whose turn it is. */
  const begin = (api, game, players, count = 2) =>
    api.play(
      game,
      FIRST_SIDE_WINS.slice(0, count),
      [game.host, game.guest].map(({ id }) => players.find((each) => each.id === id)),
    );
  afterEach(() => vi.restoreAllMocks());

  test('a latecomer owes everyone their games, and wins those against a withdrawn player', async () => {
    const api = await start();
    const players = await api.players(4);
    const cup = await openTournament(api, players.slice(0, 3), { dropIn: true, rated: true });
    await cup.start();
    await cup.withdraw(players[2]);
    const joined = bodyOf(await api.post(`${cup.path}/join`, undefined, players[3]), 200);
    expect(tableOf(joined)).toContainEqual([1, 'Player 4', 2, 2, 0, 0]);
    expect(codeOf(await api.post(`${cup.path}/join`, undefined, players[2]))).toBe('not-available');

    for (let game; ([game] = await cup.running()).length > 0;) await api.act(game, 'resign', weakerIn(game, players));
    const { state, dropIn, standings } = await cup.read();
    expect([state, dropIn]).toEqual(['finished', true]);
    expect(standings.map(({ player, points, tieBreak, state }) => [player.name, points, tieBreak, state])).toEqual([
      ['Player 1', 6, 12, 'active'],
      ['Player 2', 4, 4, 'active'],
      ['Player 4', 2, 0, 'active'],
      ['Player 3', 0, 0, 'withdrawn'],
    ]);
    // The games that were never made are in no record and no rating.
    expect(await profileOf(api, players[3])).toMatchObject({ record: { wins: 0, losses: 4 }, ratings: [{ games: 4 }] });
  });

  test('a break after a move lets the running game go on, and holds back the next until it ends', async () => {
    const api = await start();
    const [a, b] = await api.players(2);
    const cup = await openTournament(api, [a, b], { dropIn: true });
    await cup.start();
    await api.move((await cup.running())[0], 1, 1, a);
    const retried = withKey(a);
    const paused = bodyOf(await cup.pause(retried), 200);
    expect(statesIn(paused)).toEqual({ 'Player 1': 'paused', 'Player 2': 'active' });
    expect((await cup.pause(a)).body).toEqual(paused);

    await api.act((await cup.running())[0], 'resign', b);
    expect([await cup.running(), (await cup.read()).state]).toEqual([[], 'running']);
    const stream = await listenAs(api, b);
    const resumed = bodyOf(await cup.resume(a), 200);
    expect([(await cup.resume(a)).body, (await cup.pause(retried)).body]).toEqual([resumed, paused]);
    await expect.poll(stream.games).toMatchObject(await cup.running());
    await api.act(stream.games()[0], 'resign', b);
    const tooLate = [await cup.pause(a), await cup.resume(a), await cup.withdraw(a)];
    expect(tooLate.map(codeOf)).toEqual(Array(3).fill('not-available'));
  });

  test('a break is only for an entrant, and only with dropIn', async () => {
    const api = await start();
    const [a, stranger] = await api.players(2);
    const [strict, easy] = [await openTournament(api, [a]), await openTournament(api, [a], { dropIn: true })];
    const answers = [await strict.pause(a), await easy.pause(stranger), await easy.pause(), await easy.pause(a)];
    expect(answers.map(codeOf)).toEqual(['not-available', 'not-available', 'unauthorized', 200]);
  });

  test('before the start, a withdrawal takes the player off the list, and they may join again', async () => {
    const api = await start();
    const [a, b, stranger] = await api.players(3);
    const cup = await openTournament(api, [a, b]);
    const refused = [await cup.withdraw(a, b), await cup.withdraw(stranger, cup.organiser)];
    expect(refused.map(codeOf)).toEqual(['forbidden', 'player-not-found']);
    const without = bodyOf(await cup.withdraw(a, cup.organiser), 200);
    expect([statesIn(without), (await cup.withdraw(a)).body]).toEqual([{ 'Player 2': 'active' }, without]);
    expect((await api.get('/v1/me/tournaments', a)).body.items).toEqual([]);
    expect((await api.post(`${cup.path}/join`, undefined, a)).body.standings).toHaveLength(2);
  });

  test.each([
    ['the player resigns their game, which is rated', false, 1],
    ['the organiser ends it too, but unrated', true, 0],
  ])('a withdrawal by %s', async (_, isByOrganiser, ratings) => {
    const api = await start();
    const [a, b] = await api.players(2);
    const cup = await openTournament(api, [a, b], { rated: true, gamesPerPair: 3 });
    await cup.start();
    const finished = bodyOf(await cup.withdraw(b, isByOrganiser ? cup.organiser : b), 200);
    expect([finished.state, ...tableOf(finished)]).toEqual([
      'finished',
      [1, 'Player 1', 3, 3, 0, 0],
      [2, 'Player 2', 0, 0, 0, 3],
    ]);
    expect(await cup.games()).toMatchObject([
      { outcome: { reason: 'resignation' }, ratingChange: isByOrganiser ? null : expect.any(Object) },
    ]);
    expect(await profileOf(api, a)).toMatchObject({ record: { wins: 1 }, ratings: { length: ratings } });
  });

  test('a loss on time is rated only once both sides have moved', async () => {
    const api = await start();
    const players = await api.players(2);
    const cup = await openTournament(api, players, { rated: true, moveSeconds: 60 });
    await cup.start();
    const ends = [];
    for (const moves of [
      [[1, 1]],
      [
        [1, 1],
        [2, 2],
      ],
    ]) {
      const [game] = await cup.running();
      await api.play(game, moves, game.host.id === players[0].id ? players : players.toReversed());
      skipTime(api, 61_000);
      ends.push(await api.read(game));
    }
    expect(ends).toMatchObject([
      { status: '*', outcome: { reason: 'timeout' }, ratingChange: null },
      { status: '#', outcome: { reason: 'timeout' }, ratingChange: { host: -162, guest: 162 } },
    ]);
    expect((await cup.read()).standings[0].points).toBe(2);
  });

  test('a deleted player is withdrawn, and a deleted organiser takes no more entrants', async () => {
    const api = await start();
    const [a, b, c] = await api.players(3);
    const [running, open] = [await openTournament(api, [a, b, c], { dropIn: true }), await openTournament(api, [a])];
    await running.start();
    await running.pause(b);
    await Promise.all([b, open.organiser].map((player) => api.delete('/v1/me', player)));
    const { standings } = await running.read();
    expect(standings.at(-1)).toMatchObject({ player: { id: b.id, name: null }, state: 'withdrawn', losses: 4 });
    expect(codeOf(await api.post(`${open.path}/join`, undefined, c))).toBe('not-available');
  });

  test('a removal lets a game that is under way go on, rated, and ranks the player last', async () => {
    const api = await start();
    const rival = await api.player('Rival');
    const cup = await openTournament(api, [rival], { rated: true, gamesPerPair: 1 });
    await api.post(`${cup.path}/join`, undefined, cup.organiser);
    await cup.start();
    const game = await begin(api, (await cup.running())[0], [rival, cup.organiser], 4);
    expect(bodyOf(await cup.withdraw(rival, cup.organiser), 200).state).toBe('running');
    expect(bodyOf(await api.move(game, 1, 3, rival), 200)).toMatchObject({ status: '*', ratingChange: { host: 162 } });
    expect(await cup.read()).toMatchObject({
      state: 'finished',
      standings: [
        { rank: 1, player: { name: 'Organiser' }, points: 0, removed: false },
        { rank: 2, player: { name: 'Rival' }, points: 1, removed: true, state: 'withdrawn' },
      ],
    });
  });

  test('players who never moved win nothing from each other, and one who has withdrawn can still be removed', async () => {
    const api = await start();
    const players = await api.players(6);
    const cup = await openTournament(api, players, { gamesPerPair: 20 });
    await cup.start();
    await cup.withdraw(players[0]);
    for (const player of players.slice(0, 4)) bodyOf(await cup.withdraw(player, cup.organiser), 200);
    const { standings } = await cup.read();
    expect(standings.map(({ points, removed }) => [points, removed])).toEqual([
      ...Array(2).fill([80, false]),
      ...Array(4).fill([0, true]),
    ]);
  });

  test('the last player who stays wins what the others owe, and that ends it', async () => {
    const api = await start();
    const players = await api.players(3);
    const cup = await openTournament(api, players);
    await cup.start();
    for (const player of players.slice(1)) await cup.withdraw(player, cup.organiser);
    const { state, standings } = await cup.read();
    expect([state, ...standings.map(({ points }) => points)]).toEqual(['finished', 4, 0, 0]);
  });

  test.each([
    ['no opening', {}],
    ['an opening, whose moves are nobody’s', { openings: [points([[3, 3]])] }],
    ['swap2', { variant: 'standard', openingRule: 'swap2' }],
  ])('with dropIn and %s, a break before one’s first move puts the game back', async (_, settings) => {
    const api = await start();
    const players = await api.players(2);
    const cup = await openTournament(api, players, { dropIn: true, rated: true, gamesPerPair: 1, ...settings });
    await cup.start();
    const [game] = await cup.running();
    const [mover, waiter] = game.turn === '*' ? players : players.toReversed();
    bodyOf(await api.move(game, 1, 1, mover), 200);
    await cup.pause(mover);
    expect((await api.read(game)).status).toBe('C');
    await cup.resume(mover);
    expect(bodyOf(await cup.pause(waiter), 200).standings.map(({ points }) => points)).toEqual([0, 0]);
    expect(await api.read(game)).toMatchObject({
      status: 'Q',
      outcome: { reason: 'abandoned' },
      deadline: null,
      ratingChange: null,
    });
    expect([await cup.running(), (await profileOf(api, mover)).record]).toEqual([[], { wins: 0, losses: 0, draws: 0 }]);

    await api.post(`${cup.path}/join`, undefined, waiter);
    expect(await cup.running()).toMatchObject([{ host: game.host, board: game.board }]);
  });

  test('with dropIn, a player who has gone home is on a break when a latecomer comes, and the organiser finishes', async () => {
    const api = await start();
    const players = await api.players(4);
    const [winner, , , latecomer] = players;
    const cup = await openTournament(api, players.slice(0, 3), { dropIn: true, gamesPerPair: 1, moveSeconds: 60 });
    await cup.start();
    for (let round = 0; round < 2; round++) {
      const [game] = await cup.running();
      await api.act(game, 'resign', weakerIn(game, players));
    }
    await api.post(`${cup.path}/join`, undefined, latecomer);
    const game = (await cup.running()).find(({ host, guest }) => [host.id, guest.id].includes(winner.id));
    if (game.host.id === latecomer.id) await api.move(game, 1, 1, latecomer);
    skipTime(api, 60_000);
    expect((await api.read(game)).outcome.reason).toBe('abandoned');
    expect((await cup.read()).standings[0]).toMatchObject({
      player: { id: winner.id },
      points: 2,
      losses: 0,
      state: 'paused',
    });

    bodyOf(await cup.finish(), 200);
    skipTime(api, 60_000);
    await expect.poll(cup.read).toMatchObject({ state: 'finished', finishing: false, standings: { 0: { points: 2 } } });
  });

  test('without dropIn, two absent players are not paired, and one who comes back plays on', async () => {
    const api = await start();
    const players = await api.players(3);
    const [present] = players;
    const cup = await openTournament(api, players, { gamesPerPair: 6, moveSeconds: 60 });
    await cup.start();
    for (let game; ([game] = await cup.running()).length > 0;) {
      if (game.host.id === present.id) await api.move(game, 1, 1, present);
      skipTime(api, 60_000);
      await api.read(game);
    }
    const { state, standings } = await cup.read();
    expect([state, standings[0].wins, standings[0].losses]).toEqual(['finished', 12, 0]);
    expect(standings[1].wins + standings[2].wins).toBeLessThanOrEqual(2);
  });

  test('a finish makes no more games, lets the running one end, and keeps only the forfeits from before it', async () => {
    const api = await start();
    const players = await api.players(5);
    const cup = await openTournament(api, players.slice(0, 4), { dropIn: true });
    await cup.pause(players[2]);
    await cup.pause(players[3]);
    expect(codeOf(await cup.finish())).toBe('not-available');
    await cup.start();
    await cup.withdraw(players[3]);
    const retried = withKey(cup.organiser);
    const finishing = bodyOf(await cup.finish(retried), 200);
    expect(finishing).toMatchObject({ state: 'running', finishing: true });
    expect((await cup.finish()).body).toEqual(finishing);
    const refused = [await cup.finish(players[0]), await api.post(`${cup.path}/join`, undefined, players[4])];
    expect(refused.map(codeOf)).toEqual(['forbidden', 'not-available']);

    await cup.withdraw(players[2]);
    await api.act((await cup.running())[0], 'resign', players[1]);
    const finished = bodyOf(await cup.finish(), 200);
    expect([finished.state, finished.finishing, ...tableOf(finished)]).toEqual([
      'finished',
      false,
      [1, 'Player 1', 3, 3, 0, 0],
      [2, 'Player 2', 2, 2, 0, 1],
      [2, 'Player 3', 2, 2, 0, 0],
      [4, 'Player 4', 0, 0, 0, 6],
    ]);
    expect([(await cup.games()).length, (await cup.finish(retried)).body]).toEqual([1, finishing]);
  });

  test('with its organiser deleted, pruning spares a tournament that a break holds up, and a player finishes it', async () => {
    const api = await start();
    const [a, b, gone, stranger] = await api.players(4);
    const cup = await openTournament(api, [a, b, gone], { dropIn: true });
    await cup.start();
    await cup.withdraw(gone);
    await api.delete('/v1/me', cup.organiser);
    const refused = [await cup.finish(b), await cup.finish(gone), await cup.finish(stranger)];
    expect(refused.map(codeOf)).toEqual(['not-available', 'forbidden', 'forbidden']);
    await cup.pause(a);
    expect(await api.store.tournaments.prune(api.store.now() + 1000, { dryRun: false })).toBe(0);
    expect(bodyOf(await cup.finish(b), 200).state).toBe('finished');
  });

  test('the timekeeper is given one overdue game of each tournament at a time', async () => {
    const api = await start();
    const players = await api.players(6);
    await (await openTournament(api, players)).start();
    const { game } = await api.online({ moveSeconds: 3601 }, players);
    expect(await api.store.games.overdue(Date.parse(game.deadline))).toEqual([expect.any(String), game.id]);
  });
}
