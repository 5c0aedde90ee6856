import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { analyse } from '../../src/engine/analyse.js';
import { chooseMove } from '../../src/engine/choose.js';
import { solveFilling } from '../../src/engine/exact/filling.js';
import { methodFor } from '../../src/engine/methods.js';
import { bestFirst, decided, draw } from '../../src/engine/verdict.js';
import { findRulesFaults } from '../../src/rules/rules.js';
import { positionAfter } from '../support/positions.js';

vi.mock('../../src/engine/exact/filling.js', { spy: true });

test('every valid set of rules has a search', () => {
  const side = fc.integer({ min: 3, max: 26 });
  const everyRules = fc.record({
    rows: side,
    cols: side,
    winLength: fc.oneof(side, fc.constant(5)),
    overlineWins: fc.boolean(),
    blockedWins: fc.boolean(),
    fouls: fc.constantFrom(null, 'renju'),
    maxMarks: fc.option(side, { freq: 2 }),
    vanish: fc.constantFrom(null, 'afterWinCheck', 'beforeWinCheck'),
    gravity: fc.constantFrom(undefined, true),
  });
  const valid = fc
    .sample(everyRules, { seed: 1, numRuns: 10_000 })
    .filter((each) => findRulesFaults(each).length === 0);
  expect(valid.filter(({ fouls }) => fouls).length).toBeGreaterThan(10);
  expect(valid.filter((rules) => !methodFor('search', rules))).toEqual([]);

  const falling = valid.filter(({ gravity }) => gravity);
  expect(falling.length).toBeGreaterThan(10);
  expect(valid.filter((rules) => methodFor('columns', rules))).toEqual(falling);
  expect(falling.filter((rules) => ['solver', 'prover', 'forcing'].some((job) => methodFor(job, rules)))).toEqual([]);
});

describe('a solver that cannot always finish', () => {
  const position = positionAfter({ variant: 'gomoku' }, [[8, 8]]);
  const neverFinish = (_, budget) => {
    while (!budget.tick());
    return null;
  };

  test('leaves the rest of the budget to a search', () => {
    solveFilling.mockImplementationOnce(neverFinish);
    const { moves, nodes } = analyse(position, { nodes: 10_000 });
    expect(moves[0].value).toBe('unknown');
    expect(nodes).toBeGreaterThan(1900);
    expect(nodes).toBeLessThan(2200);
  });

  test('obeys the stop flag', () => {
    solveFilling.mockImplementationOnce(neverFinish);
    expect(analyse(position, { stop: Int32Array.of(1) }).nodes).toBeLessThan(40);
  });

  test('may know a value without its plies, which counts as the furthest end', () => {
    const valueOnly = (cell, value) => ({ cell, value, plies: null, score: null });
    const ranked = [decided(0, 41), valueOnly(1, 'win'), draw(2), valueOnly(3, 'loss'), decided(4, 42)];
    expect(bestFirst(ranked.toReversed())).toEqual(ranked);

    const choicesOf = (level) =>
      Array.from({ length: 30 }, (_, seed) => {
        solveFilling.mockReturnValueOnce({ verdicts: ranked.slice(1, 4) });
        return chooseMove(position, { level, seed, thinkMs: null });
      });
    expect(new Set(choicesOf('expert'))).toEqual(new Set([1]));
    expect(new Set(choicesOf('hard'))).toEqual(new Set([1, 2, 3]));
  });
});
