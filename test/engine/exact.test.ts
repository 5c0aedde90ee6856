import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyse } from '../../src/engine/analyse.js';
import { legalMoves, play, playAll } from '../../src/rules/position.js';
import { anyRules, endlessCells, positionAfter, randomGame } from '../support/positions.js';
import { pliesByMinimax } from '../support/minimax.js';
import { readJson } from '../support/spec.js';
import { solutionOf } from '../support/solution.js';

test.each(readJson('test/cases/facts.json').filter((facts) => facts.firstMoves))(
  'the first moves of $create have their known values',
  (facts) => {
    const { verdicts } = solutionOf(positionAfter(facts.create));
    expect(verdicts.map(({ value, plies }) => [value, plies])).toEqual(facts.firstMoves);
  },
);

test.each([
  [3, 'win'],
  [4, 'draw'],
])('4 x 4 with %i in a row is a %s', (winLength, value) => {
  const { moves } = analyse(positionAfter({ rules: { rows: 4, cols: 4, winLength } }), {});
  expect(moves).toHaveLength(16);
  expect(moves[0].value).toBe(value);
});

test('the last moves on any board agree with plain minimax', () => {
  let compared = 0;
  fc.assert(
    fc.property(
      anyRules(5).filter((rules) => !rules.maxMarks),
      fc.nat(),
      (rules, seed) => {
        const position = randomGame(rules, seed).find((each) => !each.result && legalMoves(each).length <= 6);
        if (!position) return;
        compared++;
        for (const { cell, plies } of solutionOf(position).verdicts)
          expect(plies).toBe(pliesByMinimax(position, cell, 6));
      },
    ),
    { seed: 2, numRuns: 300 },
  );
  expect(compared).toBeGreaterThan(100);
});

describe.each([
  ['vanishing', 3],
  ['infinite', 3],
  ['vanishing', 4],
  ['infinite', 4],
])('%s with %i marks', (variant, maxMarks) => {
  const start = positionAfter({ variant, rules: { maxMarks } });

  test('agrees with plain minimax as far as that can see', () => {
    for (let seed = 0; seed < 15; seed++) {
      for (const position of randomGame(start.rules, seed).slice(4, -1).slice(0, 8)) {
        for (const { cell, plies } of solutionOf(position).verdicts) {
          expect(plies !== null && plies <= 6 ? plies : null).toBe(pliesByMinimax(position, cell, 6));
        }
      }
    }
  });

  test('has a best line that ends in the win it promises', () => {
    const [{ plies, line }] = analyse(start, {}).moves;
    expect(line).toHaveLength(plies);
    expect(playAll(start, line).result.winner).toBe('*');
  });
});

test('a win that would come after the move limit is a draw', () => {
  const pliesAfter = (count) =>
    solutionOf(playAll(positionAfter({ variant: 'infinite' }), endlessCells(count))).verdicts.map(({ plies }) => plies);
  let cutShort = 0;
  for (let count = 492; count < 500; count++) {
    // The moves repeat every 8, so this is the same position with all the time it needs.
    const unhurried = pliesAfter(count - 80);
    expect(pliesAfter(count)).toEqual(unhurried.map((plies) => (count + plies <= 500 ? plies : null)));
    cutShort += unhurried.filter((plies) => count + plies > 500).length;
  }
  expect(cutShort).toBeGreaterThan(0);
});

test('a large board on which no line fits any more is a proven draw', () => {
  // A diagonal of each side crosses every row and column, and the two long diagonals hold both marks.
  const crosses = [
    [1, 1],
    [2, 3],
    [3, 5],
    [4, 2],
    [5, 4],
  ];
  const circles = [
    [1, 5],
    [2, 2],
    [3, 4],
    [4, 1],
    [5, 3],
  ];
  const before = positionAfter(
    { rules: { rows: 5, cols: 5, winLength: 5 } },
    crosses.flatMap((cross, i) => [cross, circles[i]]).slice(0, 9),
  );
  expect(solutionOf(before)).toBeNull();
  expect(new Set(solutionOf(play(before, 22)).verdicts.map(({ value }) => value))).toEqual(new Set(['draw']));
});
