import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newRoundRobin } from '../../src/competition/round-robin.js';
import { standingsOf } from '../../src/competition/standings.js';
import { proceed, withGameEnd, withStart } from '../../src/competition/tournament.js';

/** Plays a round robin out. `next` picks which running game ends, and `scoreOf` gives its starter's score. */
function playOut(entrants, gamesPerPair, next, scoreOf, check = () => undefined) {
  let { roundRobin, pairings: running } = proceed(withStart({ ...newRoundRobin(gamesPerPair, false), entrants }));
  const played = [];
  while (running.length > 0) {
    check(roundRobin, running, played);
    const [game] = running.splice(next(running.length), 1);
    played.push({ ...game, score: scoreOf(game) });
    const players = [game.starter, game.follower];
    const progress = proceed(
      withGameEnd(roundRobin, { players, score: played.at(-1).score, movers: players, timedOut: null }),
    );
    [roundRobin, running] = [progress.roundRobin, [...running, ...progress.pairings]];
  }
  return { roundRobin, played };
}

const between = (games, a, b) =>
  games.filter(({ starter, follower }) => [a, b].includes(starter) && [a, b].includes(follower));
const pairsOf = (players) => players.flatMap((a, index) => players.slice(0, index).map((b) => [a, b]));

test('in whatever order games end, nobody plays two at once or waits needlessly, and each pair alternates', () => {
  const sizes = [fc.integer({ min: 2, max: 9 }), fc.integer({ min: 1, max: 4 })];
  const property = fc.property(...sizes, fc.infiniteStream(fc.nat()), (count, gamesPerPair, rolls) => {
    const entrants = Array.from({ length: count }, (_, place) => `p${place}`);
    const roll = (sides) => rolls.next().value % sides;
    const { roundRobin, played } = playOut(
      entrants,
      gamesPerPair,
      roll,
      () => roll(3) / 2,
      ({ state }, running, done) => {
        const busy = running.flatMap(({ starter, follower }) => [starter, follower]);
        const free = entrants.filter((id) => !busy.includes(id));
        expect([state, new Set(busy).size]).toEqual(['running', busy.length]);
        for (const [a, b] of pairsOf(free)) expect(between(done, a, b)).toHaveLength(gamesPerPair);
      },
    );

    expect(roundRobin.state).toBe('finished');
    for (const [a, b] of pairsOf(entrants)) {
      const games = between(played, a, b);
      expect(games.map(({ number }) => number)).toEqual([...Array(gamesPerPair).keys()]);
      games.slice(1).forEach(({ starter }, index) => expect(starter).toBe(games[index].follower));
    }
    for (const { playerId, points, wins, draws, losses } of standingsOf(roundRobin)) {
      const scores = played.flatMap(({ starter, follower, score }) =>
        starter === playerId ? [score] : follower === playerId ? [1 - score] : [],
      );
      const count = (wanted) => scores.filter((score) => score === wanted).length;
      expect([points, wins, draws, losses]).toEqual([count(1) + count(0.5) / 2, count(1), count(0.5), count(0)]);
      expect(
        Math.abs(2 * played.filter(({ starter }) => starter === playerId).length - scores.length),
      ).toBeLessThanOrEqual(1);
    }
  });
  fc.assert(property, { seed: 14, numRuns: 60 });
});

test.each([
  // a and b have 2 points, but b beat a; c and d have 1, but d beat b, who has more than d.
  [
    ['ba', 'ac', 'ad', 'bc', 'db', 'cd'],
    ['1b', '2a', '3d', '4c'],
  ],
  [
    ['ab', 'bc', 'ca', 'ad', 'bd', 'cd'],
    ['1a', '1b', '1c', '4d'],
  ],
])('with the wins %j, Sonneborn-Berger gives the ranks %j', (wins, ranks) => {
  const { roundRobin } = playOut(
    [...'abcd'],
    1,
    () => 0,
    ({ starter, follower }) => Number(wins.includes(starter + follower)),
  );
  expect(standingsOf(roundRobin).map(({ rank, playerId }) => rank + playerId)).toEqual(ranks);
});
