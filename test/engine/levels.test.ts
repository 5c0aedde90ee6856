import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chooseMove } from '../../src/engine/choose.js';
import { legalMoves, lineMadeBy, play } from '../../src/rules/position.js';
import { other } from '../../src/rules/rules.js';
import { anyRules, positionAfter, randomGame } from '../support/positions.js';

const choose = (position, level, seed = 1) => chooseMove(position, { level, seed, thinkMs: 10 });
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

/** The end of every game in which the computer plays `mark` against every possible line of play. */
function everyEnding(position, mark, level, seed) {
  if (position.result) return [position];
  const cells = position.next === mark ? [choose(position, level, seed)] : legalMoves(position);
  return cells.flatMap((cell) => everyEnding(play(position, cell), mark, level, seed));
}

describe('random', () => {
  test('gives every empty cell the same chance', () => {
    const position = positionAfter({}, [
      [2, 2],
      [1, 1],
    ]);
    const counts = new Map(legalMoves(position).map((cell) => [cell, 0]));
    for (const seed of seeds(14_000)) {
      const cell = choose(position, 'random', seed);
      counts.set(cell, counts.get(cell) + 1);
    }
    // 22.5 is what chi-squared with 6 degrees of freedom exceeds once in a thousand.
    expect([...counts.values()].reduce((sum, count) => sum + (count - 2000) ** 2 / 2000, 0)).toBeLessThan(22.5);
  });

  test('plays these very moves in every release', () => {
    const game = (variant, seed) => {
      let position = positionAfter({ variant });
      while (!position.result && position.moves.length < 8) position = play(position, choose(position, 'random', seed));
      return position.moves.map(({ cell }) => cell).join();
    };
    expect([game('classic', 7), game('infinite', 0), game('gomoku', 4294967295)]).toMatchInlineSnapshot(`
      [
        "2,3,8,5,6,7,4",
        "7,5,4,2,3,1,0,8",
        "8,31,46,108,221,28,117,164",
      ]
    `);
  });
});

test.each(['easy', 'medium', 'hard', 'expert'])(
  '%s takes a win, and else blocks a loss in one, under any rules',
  (level) => {
    let tested = 0;
    fc.assert(
      fc.property(anyRules(8), fc.nat(), (rules, seed) => {
        for (const position of randomGame(rules, seed).slice(-3, -1)) {
          const winsOf = (mark) => legalMoves(position).filter((cell) => lineMadeBy(position, mark, cell));
          const [wins, threats] = [winsOf(position.next), winsOf(other(position.next))];
          const cell = choose(position, level, seed);
          expect(legalMoves(position)).toContain(cell);
          if (wins.length > 0) expect(wins).toContain(cell);
          // A block can also be futile, when it frees a cell that loses just as soon.
          else if (threats.length === 1 && !rules.maxMarks) expect(cell).toBe(threats[0]);
          tested += Math.min(1, wins.length + threats.length);
        }
      }),
      { seed: 3, numRuns: 150 },
    );
    expect(tested).toBeGreaterThan(50);
  },
);

test.each(['easy', 'medium', 'hard'])('%s repeats by seed, whatever was searched in between', (level) => {
  const game = (seed) => {
    let position = positionAfter({ variant: 'gomoku' });
    while (!position.result && position.moves.length < 16) position = play(position, choose(position, level, seed));
    return position.moves.map(({ cell }) => cell).join();
  };
  const games = seeds(5).map(game);
  expect(seeds(5).map(game)).toEqual(games);
  expect(new Set(games).size).toBeGreaterThan(1);
});

test('at classic each level loses fewer lines of play than the one below, and hard still loses some', () => {
  const losses = ['random', 'easy', 'medium', 'hard'].map((level) => {
    const endings = seeds(20).flatMap((seed) => everyEnding(positionAfter({}), '#', level, seed));
    return endings.filter(({ result }) => result.winner === '*').length;
  });
  expect(losses).toEqual([...new Set(losses)].sort((a, b) => b - a));
  expect(losses.at(-1)).toBeGreaterThan(0);
});

describe('expert', () => {
  test.each(['*', '#'])('never loses classic when %s starts', (first) => {
    const endings = seeds(8).flatMap((seed) => everyEnding(positionAfter({ first }), '#', 'expert', seed));
    expect(new Set(endings.map(({ result }) => result.winner))).toEqual(new Set(['#', null]));
  });

  test.each([
    ['vanishing', 9],
    ['infinite', 13],
  ])('moving first, wins %s within %i plies', (variant, plies) => {
    const endings = seeds(4).flatMap((seed) =>
      everyEnding(positionAfter({ variant, first: '#' }), '#', 'expert', seed),
    );
    expect(new Set(endings.map(({ result }) => result.winner))).toEqual(new Set(['#']));
    expect(Math.max(...endings.map(({ moves }) => moves.length))).toBe(plies);
  });

  test('varies among equally good moves, and only those', () => {
    const replies = seeds(50).map((seed) => choose(positionAfter({}, [[2, 2]]), 'expert', seed));
    expect(new Set(replies)).toEqual(new Set([0, 2, 6, 8]));
  });
});

test.each(['medium', 'hard'])('%s varies by seed where no two moves are alike, but never misses a threat', (level) => {
  const replies = (...moves) =>
    new Set(seeds(30).map((seed) => choose(positionAfter({ variant: 'gomoku' }, moves), level, seed)));
  expect(replies([7, 6], [8, 8], [5, 9]).size).toBeGreaterThan(2);
  expect([7 * 15 + 5, 7 * 15 + 9]).toEqual(
    expect.arrayContaining([...replies([8, 7], [1, 1], [8, 8], [1, 15], [8, 9])]),
  );
});
