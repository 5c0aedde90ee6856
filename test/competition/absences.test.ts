import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newRoundRobin } from '../../src/competition/round-robin.js';
import { standingsOf } from '../../src/competition/standings.js';
import {
  proceed,
  withBreak,
  withEntrant,
  withFinish,
  withGameEnd,
  withoutEntrant,
  withStart,
} from '../../src/competition/tournament.js';

const playersOf = ({ starter, follower }) => [starter, follower];
const between = (games, a, b) => games.filter((game) => playersOf(game).includes(a) && playersOf(game).includes(b));

/** A running tournament, beside a plain account of what has been done to it. Each step is checked against that. */
function simulate(count, gamesPerPair, dropIn) {
  const world = { entrants: [], running: [], played: [], missedTurns: {}, made: 0 };
  Object.assign(world, { paused: new Set(), withdrawn: new Set(), removed: new Set() });
  world.roundRobin = newRoundRobin(gamesPerPair, dropIn);
  const isAbsent = (id) => world.missedTurns[id] >= 2;
  const gameOf = (id) => world.running.find((game) => playersOf(game).includes(id));

  function take(changed) {
    const { roundRobin, pairings } = proceed(changed);
    world.roundRobin = roundRobin;
    world.running.push(...pairings);
    world.made += pairings.length;
    const busy = world.running.flatMap(playersOf);
    expect(new Set(busy).size).toBe(busy.length);
    const away = [...world.paused, ...world.withdrawn];
    expect(pairings.flatMap(playersOf).filter((id) => away.includes(id))).toEqual([]);
    expect(pairings.filter((game) => world.atFinish || playersOf(game).every(isAbsent))).toEqual([]);
  }

  /** The wins that a player has by forfeit: none once they have withdrawn too. */
  function forfeitsTo(id) {
    if (world.atFinish) return world.atFinish[id];
    const owedBy = (rival) => gamesPerPair - between([...world.played, ...world.running], id, rival).length;
    return world.withdrawn.has(id) ? 0 : [...world.withdrawn].reduce((sum, rival) => sum + owedBy(rival), 0);
  }

  /** `moved` is how many of the game's players have moved, the starter first. */
  function end(game, score, { moved = 2, timedOut = null, before = world.roundRobin } = {}) {
    const players = playersOf(game);
    world.running.splice(world.running.indexOf(game), 1);
    const isForfeit = moved < 2 && world.withdrawn.has(players[score === 0 ? 0 : 1]) && !world.atFinish;
    if (score !== null && !isForfeit) world.played.push({ ...game, score });
    for (const id of players.slice(0, moved)) world.missedTurns[id] = 0;
    if (timedOut && !dropIn) world.missedTurns[timedOut]++;
    if (timedOut && score === null && !world.withdrawn.has(timedOut)) world.paused.add(timedOut);
    take(withGameEnd(before, { players, score, movers: players.slice(0, moved), timedOut }));
  }

  const acts = {
    end,
    enter() {
      const id = `p${world.entrants.length}`;
      world.entrants.push(id);
      world.missedTurns[id] = 0;
      take(withEntrant(world.roundRobin, id));
    },
    timeOut(game, moved) {
      const timedOut = playersOf(game)[moved % 2];
      end(game, dropIn && moved < 2 ? null : Number(timedOut === game.follower), { moved, timedOut });
    },
    pause(id, isPaused, { putsBack } = {}) {
      world.paused[isPaused ? 'add' : 'delete'](id);
      const before = withBreak(world.roundRobin, id, isPaused);
      if (isPaused && putsBack && gameOf(id)) end(gameOf(id), null, { moved: 0, before });
      else take(before);
    },
    /** The removal of a player whose game is under way leaves that game to end later. */
    withdraw(id, { isRemoval, moved }) {
      world.withdrawn.add(id);
      world.paused.delete(id);
      if (isRemoval) world.removed.add(id);
      const [game, before] = [gameOf(id), withoutEntrant(world.roundRobin, id, { isRemoval })];
      if (game && !(isRemoval && moved === 2)) end(game, Number(game.follower === id), { moved, before });
      else take(before);
    },
    finish() {
      world.atFinish = Object.fromEntries(world.entrants.map((id) => [id, forfeitsTo(id)]));
      take(withFinish(world.roundRobin));
    },
  };
  while (world.entrants.length < count) acts.enter();
  take(withStart(world.roundRobin));
  return { world, isAbsent, forfeitsTo, ...acts };
}

test('through any joins, breaks, absences, removals and finishes, each player has the points that they earned', () => {
  const sizes = [fc.integer({ min: 2, max: 6 }), fc.integer({ min: 1, max: 3 }), fc.boolean(), fc.nat(60)];
  const property = fc.property(...sizes, fc.infiniteStream(fc.nat()), (count, gamesPerPair, dropIn, steps, rolls) => {
    const roll = (sides) => rolls.next().value % sides;
    const pick = (items) => items[roll(items.length)];
    const { world, isAbsent, forfeitsTo, ...act } = simulate(count, gamesPerPair, dropIn);
    const { entrants, withdrawn, removed, played } = world;

    function expectPoints() {
      for (const { playerId, points } of standingsOf(world.roundRobin)) {
        const own = between(played, playerId, playerId);
        const earned = own.reduce((sum, { starter, score }) => sum + (starter === playerId ? score : 1 - score), 0);
        expect(points).toBe(earned + forfeitsTo(playerId));
      }
    }

    for (let step = 0; step < steps && world.roundRobin.state === 'running'; step++) {
      const [id, game, kind] = [pick(entrants.filter((each) => !withdrawn.has(each))), pick(world.running), roll(40)];
      if (kind === 0 && !world.atFinish) act.finish();
      else if (kind < 4 && dropIn && !world.atFinish) act.enter();
      else if (kind < 8 && id) act.withdraw(id, { isRemoval: roll(2) === 0, moved: roll(3) });
      else if (kind < 16 && dropIn && id) act.pause(id, !world.paused.has(id), { putsBack: roll(2) === 0 });
      else if (kind < 30 && game) act.timeOut(game, roll(3));
      else if (game) act.end(game, roll(3) / 2);
      expectPoints();
    }
    for (const id of world.paused) act.pause(id, false);
    while (world.running.length > 0) {
      expect(world.roundRobin.state).toBe('running');
      act.end(pick(world.running), roll(3) / 2);
    }

    expect(world.roundRobin).toMatchObject({ state: 'finished', isFinishing: false });
    expectPoints();
    const standings = standingsOf(world.roundRobin);
    expect(standings.map((row) => row.removed)).toEqual(
      entrants.map((_, rank) => rank >= entrants.length - removed.size),
    );
    for (const row of standings) {
      expect([row.state, row.removed]).toEqual([
        withdrawn.has(row.playerId) ? 'withdrawn' : 'active',
        removed.has(row.playerId),
      ]);
    }
    const stayers = world.atFinish ? [] : entrants.filter((id) => !withdrawn.has(id));
    for (const [index, a] of stayers.entries()) {
      for (const b of stayers.slice(0, index).filter((b) => !isAbsent(a) || !isAbsent(b))) {
        expect(between(played, a, b)).toHaveLength(gamesPerPair);
      }
    }
  });
  fc.assert(property, { seed: 23, numRuns: 500 });
});

test('the standings do not depend on the order in which players who never moved leave', () => {
  const absentees = fc.shuffledSubarray(['p0', 'p1', 'p2', 'p3', 'p4', 'p5', 'p6'], { minLength: 2, maxLength: 5 });
  const property = fc.property(
    absentees,
    fc.integer({ min: 1, max: 20 }),
    fc.boolean(),
    fc.boolean(),
    (leavers, gamesPerPair, dropIn, isRemoval) => {
      const tableAfter = (order) => {
        const { world, withdraw, end } = simulate(7, gamesPerPair, dropIn);
        for (const id of order) withdraw(id, { isRemoval, moved: 0 });
        for (let game; ([game] = world.running).length > 0;) end(game, Number(game.starter < game.follower));
        return standingsOf(world.roundRobin);
      };
      const table = tableAfter(leavers);
      expect(table).toEqual(tableAfter(leavers.toSorted()));
      expect(table.filter(({ playerId }) => leavers.includes(playerId)).map(({ points }) => points)).toEqual(
        leavers.map(() => 0),
      );
    },
  );
  fc.assert(property, { seed: 28, numRuns: 60 });
});

test.each([false, true])(
  'a full tournament in which nobody moves makes few of its 40,320 games (dropIn %s)',
  (dropIn) => {
    const { world, timeOut } = simulate(64, 20, dropIn);
    while (world.running.length > 0) timeOut(world.running[0], 0);
    expect(world.made).toBeLessThan(400);
    expect(world.roundRobin.state).toBe(dropIn ? 'running' : 'finished');
  },
);
