import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { openStore } from '../../src/store/open.js';
import { bodyOf, codeOf, startApi } from '../support/api.js';
import { serve } from '../support/command.js';
import { listen } from '../support/events.js';
import { openTournament } from '../support/tournaments.js';

const RECONNECT_MS = 10_000;
/** Longer than the silence that is not yet an outage. */
export const OUTAGE_MS = 2500;
const TWO_MOVES = [
  [1, 1],
  [2, 2],
];

const delayOf = (after, before) => Date.parse(after.deadline) - Date.parse(before.deadline);

/** A server whose time is `clock.now`, which stands still unless the test moves it. */
export async function startWithClock(database, clock) {
  const store = await openStore(database);
  vi.spyOn(store, 'now').mockImplementation(() => clock.now);
  return startApi({ store });
}

/** Lets time pass with the server up: in steps that are no outage, each of which the heartbeat follows. */
export async function liveThrough({ store }, clock, seconds) {
  for (let step = 0; step < seconds; step++) {
    clock.now += 1000;
    await expect.poll(() => store.outages.lastHeartbeat()).toBe(clock.now);
  }
}

/** Games under way with each kind of clock, the last of them in a tournament. In each, the host is to move. */
export async function startClockedGames(api) {
  const players = await api.players(2);
  const clocks = [{ moveSeconds: 600 }, { totalSeconds: 600 }, { moveSeconds: 600, totalSeconds: 900, rated: true }];
  const games = [];
  for (const clock of clocks) games.push((await api.online(clock, players)).game);
  const cup = await openTournament(api, players, { moveSeconds: 600 });
  await cup.start();
  games.push(...(await cup.running()));
  for (const [index, game] of games.entries()) games[index] = await api.play(game, TWO_MOVES, players);
  return { games, host: players[0] };
}

/** Checks that each game has got at least `ms` back, and takes the move that was meant for it before. */
export async function expectToGoOn(api, { games, host }, ms) {
  for (const game of games) {
    expect(delayOf(await api.read(game), game)).toBeGreaterThanOrEqual(ms + RECONNECT_MS);
    const moved = await api.move(game, 3, 3, { ...host, headers: { 'If-Match': `"${game.version}"` } });
    expect(bodyOf(moved, 200).status).toBe('C');
  }
}

/** What every store must do about the time in which no server takes moves. */
export function testOutages(newDatabase) {
  afterEach(() => vi.restoreAllMocks());

  async function start() {
    const clock = { now: Date.now() };
    const database = await newDatabase();
    return { clock, database, api: await startWithClock(database, clock) };
  }

  test.each(['SIGTERM', 'SIGKILL', 'SIGSTOP'])('games go on after %s', async (signal) => {
    const flags = ['--database', await newDatabase()];
    const first = await serve(flags);
    const match = await startClockedGames(first);
    first.child.kill(signal);
    if (signal !== 'SIGSTOP') await first.ended;
    await sleep(OUTAGE_MS);
    if (signal === 'SIGSTOP') first.child.kill('SIGCONT');
    await expectToGoOn(signal === 'SIGSTOP' ? first : await serve(flags), match, 2000);
  });

  test('a deadline that falls in an outage moves by its length and 10 s, once, and streams hear of it', async () => {
    const { api, clock } = await start();
    const match = await startClockedGames(api);
    await liveThrough(api, clock, 1);
    const stream = await listen(api, match.games[0]);
    clock.now += 3_600_000;
    await stream.version(match.games[0].version + 1);
    await liveThrough(api, clock, 2);
    for (const game of match.games) {
      const after = await api.read(game);
      expect(after).toMatchObject({ status: 'C', version: game.version + 1, timeLeft: game.timeLeft });
      expect(delayOf(after, game)).toBe(3_610_000);
    }
    await expectToGoOn(api, match, 3_600_000);
  });

  test('a move that is the first thing after an outage is in time', async () => {
    const { api, clock } = await start();
    const { game, host } = await api.online({ totalSeconds: 5 });
    clock.now += 60_000;
    expect(bodyOf(await api.move(game, 1, 1, host), 200).timeLeft).toEqual({ host: 5000, guest: 5000 });
  });

  test('a clock that starts in a commit which an outage interrupts gets the time back too', async () => {
    const { api, clock } = await start();
    const [host, guest] = await api.players(2);
    const [other, waiting] = [
      await api.online({ moveSeconds: 600 }),
      await api.create({ opponent: 'online', moveSeconds: 5 }, host),
    ];
    const commit = api.store.commit.bind(api.store);
    vi.spyOn(api.store, 'commit').mockImplementationOnce(async (join) => {
      clock.now += 60_000;
      const reads = vi.spyOn(api.store.outages, 'lastHeartbeat');
      await expect.poll(() => reads.mock.settledResults[0]?.type).toBe('fulfilled');
      await api.get('/healthz');
      return commit(join);
    });
    const joined = bodyOf(await api.act(waiting, 'join', guest), 200);
    expect([delayOf(await api.read(joined), joined), delayOf(await api.read(other.game), other.game)]).toEqual([
      70_000, 70_000,
    ]);
  });

  test('an outage that begins within the first heartbeat after an idle time is given back', async () => {
    const { api, clock } = await start();
    const lastHeartbeat = api.store.outages.lastHeartbeat.bind(api.store.outages);
    const reads = vi.spyOn(api.store.outages, 'lastHeartbeat').mockImplementationOnce(() => {
      clock.now += 4000;
      return lastHeartbeat();
    });
    const { game } = await api.online({ moveSeconds: 3 });
    await expect.poll(() => reads.mock.calls.length).toBeGreaterThan(0);
    expect(delayOf(await api.read(game), game)).toBe(14_000);
  });

  test('a database so slow that each heartbeat comes too late still answers', async () => {
    const { api, clock } = await start();
    const { game, host } = await api.online({ moveSeconds: 60 });
    const beat = api.store.outages.beat.bind(api.store.outages);
    vi.spyOn(api.store.outages, 'beat').mockImplementation(async (...times) => {
      await beat(...times);
      clock.now += 2200;
    });
    clock.now += 2200;
    expect([(await api.read(game)).status, codeOf(await api.move(game, 1, 1, host))]).toEqual(['C', 200]);
  });

  test('a deadline that had passed before an outage stands', async () => {
    const { api, clock, database } = await start();
    const { game, host, guest } = await api.online({ moveSeconds: 1 });
    await api.play(game, TWO_MOVES, [host, guest]);
    vi.spyOn(api.store.games, 'overdue').mockResolvedValue([]);
    await liveThrough(api, clock, 1);
    await api.stop();
    clock.now += 60_000;
    const restarted = await startWithClock(database, clock);
    expect(await restarted.read(game)).toMatchObject({ status: '#', outcome: { reason: 'timeout' } });
  });

  test('more clocks than one batch holds all get their time back', async () => {
    const { api, clock } = await start();
    const players = await api.players(2);
    const matches = await Promise.all(
      Array.from({ length: 230 }, (_, index) => api.online({ moveSeconds: 1 + (index % 3) }, players)),
    );
    clock.now += 5000;
    for (const { game } of matches) expect(delayOf(await api.read(game), game)).toBe(15_000);
  });

  test('an idle server writes nothing, and an idle hour before a game gives it no time', async () => {
    const { api, clock } = await start();
    const [before, polls] = [await api.store.outages.lastHeartbeat(), vi.spyOn(api.store.games, 'overdue')];
    clock.now += 3_600_000;
    await expect.poll(() => polls.mock.calls.length).toBeGreaterThan(1);
    expect(await api.store.outages.lastHeartbeat()).toBe(before);

    const { game, host } = await api.online({ moveSeconds: 3 });
    await liveThrough(api, clock, 2);
    expect(await api.read(game)).toEqual(game);
    clock.now += 1000;
    expect(codeOf(await api.move(game, 1, 1, host))).toBe('game-over');
  });
}
