import fc from 'fast-check';
import { expect, test } from 'vitest';
import { standingsOf } from '../../src/competition/standings.js';
import {
  join,
  newRoundRobin,
  proceed,
  recordResult,
  setPaused,
  start,
  withoutEntrant,
} from '../../src/competition/tournament.js';

const playersOf = ({ starter, follower }) => [starter, follower];

/** A running tournament, beside a plain account of what has been done to it. Each step is checked against that. */
function simulate(count, gamesPerPair) {
  const world = { entrants: [], paused: new Set(), withdrawn: [], running: [], played: [] };
  world.roundRobin = newRoundRobin(gamesPerPair, true);

  function take({ roundRobin, pairings }) {
    world.roundRobin = roundRobin;
    world.running.push(...pairings);
    const busy = world.running.flatMap(playersOf);
    expect(new Set(busy).size).toBe(busy.length);
    const away = [...world.paused, ...world.withdrawn];
    expect(pairings.flatMap(playersOf).filter((id) => away.includes(id))).toEqual([]);
  }

  function enter() {
    world.entrants.push(`p${world.entrants.length}`);
    take(join(world.roundRobin, world.entrants.at(-1)));
  }

  function pause(id, isPaused) {
    world.paused[isPaused ? 'add' : 'delete'](id);
    take(setPaused(world.roundRobin, id, isPaused));
  }

  function finish(game, score) {
    world.running.splice(world.running.indexOf(game), 1);
    world.played.push({ ...game, score });
    take(recordResult(world.roundRobin, playersOf(game), score));
  }

  /** A withdrawal resigns the running game at once. A deletion that races a pairing leaves it to end later. */
  function withdraw(id, { resigns }) {
    world.withdrawn.push(id);
    world.paused.delete(id);
    world.roundRobin = withoutEntrant(world.roundRobin, id);
    const game = resigns && world.running.find((each) => playersOf(each).includes(id));
    if (game) finish(game, Number(game.follower === id));
    else take(proceed(world.roundRobin));
  }

  while (world.entrants.length < count) enter();
  take(start(world.roundRobin));
  return { world, enter, pause, finish, withdraw };
}

test('through any joins, breaks, withdrawals, deletions and results, every game is scored exactly once', () => {
  const sizes = [fc.integer({ min: 2, max: 6 }), fc.integer({ min: 1, max: 3 }), fc.nat(60)];
  const property = fc.property(...sizes, fc.infiniteStream(fc.nat()), (count, gamesPerPair, steps, rolls) => {
    const roll = (sides) => rolls.next().value % sides;
    const pick = (items) => items[roll(items.length)];
    const { world, enter, pause, finish, withdraw } = simulate(count, gamesPerPair);
    const finishAny = () => finish(pick(world.running), roll(3) / 2);

    for (let step = 0; step < steps && world.roundRobin.state === 'running'; step++) {
      const id = pick(world.entrants.filter((each) => !world.withdrawn.includes(each)));
      const kind = roll(10);
      if (kind === 0) enter();
      else if (id && kind === 1) withdraw(id, { resigns: roll(2) === 0 });
      else if (id && kind < 5) pause(id, !world.paused.has(id));
      else if (world.running.length > 0) finishAny();
    }
    for (const id of world.paused) pause(id, false);
    while (world.running.length > 0) {
      expect(world.roundRobin.state).toBe('running');
      finishAny();
    }

    const { entrants, withdrawn, played, roundRobin } = world;
    expect(roundRobin.state).toBe('finished');
    expect(roundRobin.scores.map(([a, b, draws]) => a + b + draws)).toEqual(
      Array((entrants.length * (entrants.length - 1)) / 2).fill(gamesPerPair),
    );
    for (const { playerId, points, state } of standingsOf(roundRobin)) {
      expect(state).toBe(withdrawn.includes(playerId) ? 'withdrawn' : 'active');
      if (state === 'withdrawn') continue;
      const own = played.filter((game) => playersOf(game).includes(playerId));
      const earned = own.reduce((sum, { starter, score }) => sum + (starter === playerId ? score : 1 - score), 0);
      const owedBy = (rival) => gamesPerPair - own.filter((game) => playersOf(game).includes(rival)).length;
      const stayers = entrants.filter((id) => id !== playerId && !withdrawn.includes(id));
      expect(stayers.filter((id) => owedBy(id) !== 0)).toEqual([]);
      expect(points).toBe(withdrawn.reduce((sum, id) => sum + owedBy(id), earned));
    }
  });
  fc.assert(property, { seed: 23, numRuns: 500 });
});
