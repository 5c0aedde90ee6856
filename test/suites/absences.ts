import { afterEach, expect, test, vi } from 'vitest';
import { bodyOf, codeOf, startApi, withKey } from '../support/api.js';
import { listenAs } from '../support/events.js';
import { openTournament, tableOf, weakerIn } from '../support/tournaments.js';
import { skipTime } from './opponents.js';

/** Latecomers, breaks and withdrawals in tournaments, which every store must serve. */
export function testAbsences(newDatabase) {
  const start = async () => startApi({ database: await newDatabase() });
  const statesIn = ({ standings }) => Object.fromEntries(standings.map(({ player, state }) => [player.name, state]));
  const profileOf = async (api, player) => bodyOf(await api.get('/v1/me', player), 200);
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

  test('a break lets the running game go on, and holds back the next until it ends', async () => {
    const api = await start();
    const [a, b] = await api.players(2);
    const cup = await openTournament(api, [a, b], { dropIn: true });
    await cup.start();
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

  test('pruning takes a tournament that a break holds up', async () => {
    const api = await start();
    const [a, b] = await api.players(2);
    const cup = await openTournament(api, [a, b], { dropIn: true });
    await cup.start();
    await cup.pause(a);
    const prune = () => api.store.tournaments.prune(api.store.now() + 1000, { dryRun: false });
    expect(await prune()).toBe(0);
    await api.act((await cup.running())[0], 'resign', b);
    expect([await prune(), codeOf(await api.get(cup.path))]).toEqual([1, 'tournament-not-found']);
  });
}
