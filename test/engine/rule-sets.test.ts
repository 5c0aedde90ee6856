import { describe, expect, test } from 'vitest';
import { analyse } from '../../src/engine/analyse.js';
import { chooseMove } from '../../src/engine/choose.js';
import { forbiddenMoves, legalMoves, playAll } from '../../src/rules/position.js';
import { rulesOf } from '../../src/rules/variants.js';
import { latePositions } from '../support/late-positions.js';
import { exhaustively } from '../support/minimax.js';
import { positionAfter } from '../support/positions.js';
import { solutionOf } from '../support/solution.js';

const pliesOf = (position) => new Map(solutionOf(position).verdicts.map(({ cell, plies }) => [cell, plies]));

describe.each([
  ['renju', { rows: 7, cols: 7 }],
  ['standard', { rows: 5, cols: 6, winLength: 4 }],
  ['caro', { rows: 5, cols: 6, winLength: 4 }],
  ['caro', { rows: 5, cols: 6, winLength: 4, overlineWins: true }],
  ['caro', { rows: 3, cols: 5, winLength: 3 }],
])('%s with %o', (variant, overrides) => {
  const rules = rulesOf(variant, overrides);
  const positions = latePositions(rules, 7, 80);

  test('the exact solver agrees with an exhaustive search, also where these rules change the values', () => {
    let changed = 0;
    for (const position of positions) {
      const plies = pliesOf(position);
      expect(plies).toEqual(exhaustively(position));
      const freestyle = pliesOf({
        ...position,
        rules: { ...rules, overlineWins: true, blockedWins: true, fouls: null },
      });
      if ([...plies].some(([cell, count]) => freestyle.get(cell) !== count)) changed++;
    }
    expect(changed).toBeGreaterThan(3);
  });

  test('every move has a line that ends as it promises', () => {
    for (const position of positions.slice(0, 20)) {
      for (const { cell, value, plies, line } of analyse(position, {}).moves) {
        expect(line[0]).toBe(cell);
        const { winner } = playAll(position, line).result;
        expect(winner === null ? 'draw' : winner === position.next ? 'win' : 'loss').toBe(value);
        if (plies) expect(line).toHaveLength(plies);
      }
    }
  });
});

test.each(['random', 'easy', 'medium', 'hard', 'expert'])('%s never fouls', (level) => {
  const rules = rulesOf('renju', { rows: 7, cols: 7 });
  const positions = latePositions(rules, 7, 60, 1).filter((position) => forbiddenMoves(position).length > 0);
  expect(positions.length).toBeGreaterThan(3);
  for (const position of positions) {
    for (let seed = 0; seed < 10; seed++) {
      expect(legalMoves(position)).toContain(chooseMove(position, { level, seed, thinkMs: 10 }));
    }
  }
});

test.each(['classic', 'infinite'])('a rule that no solver has declared leaves %s unsolved', (variant) => {
  const position = positionAfter({ variant });
  expect(solutionOf(position)).not.toBeNull();
  expect(solutionOf({ ...position, rules: { ...position.rules, gravity: true } })).toBeNull();
  expect(solutionOf({ ...position, rules: { ...position.rules, fouls: 'omok' } })).toBeNull();
});
