import fc from 'fast-check';
import { SeededRandom } from '../../src/engine/seeded-random.js';
import { legalMoves, play, playAll, startPosition } from '../../src/rules/position.js';
import { findRulesFaults } from '../../src/rules/rules.js';
import { rulesOf } from '../../src/rules/variants.js';

/** The position after moves given as `[row, col]` from 1, under the rules of a create body. */
export function positionAfter({ variant = 'classic', rules: overrides, first = '*' }, moves = []) {
  const rules = rulesOf(variant, overrides);
  return playAll(
    startPosition(rules, first),
    moves.map(([row, col]) => (row - 1) * rules.cols + col - 1),
  );
}

/** Any legal rules with sides of at most `maxSide`. */
export function anyRules(maxSide, maxWinLength = maxSide) {
  const side = fc.integer({ min: 3, max: maxSide });
  return fc
    .record({
      rows: side,
      cols: side,
      winLength: fc.integer({ min: 3, max: maxWinLength }),
      kind: fc.constantFrom('overlines', 'exact', 'afterWinCheck', 'beforeWinCheck'),
      spareMarks: fc.nat(4),
    })
    .map(({ kind, spareMarks, ...size }) => {
      const vanishing = kind.endsWith('WinCheck') ? { maxMarks: size.winLength + spareMarks, vanish: kind } : {};
      return rulesOf('classic', { ...size, overlineWins: kind !== 'exact', ...vanishing });
    })
    .filter((rules) => findRulesFaults(rules).length === 0);
}

/** Every position of a random game, from the empty board to the end. */
export function randomGame(rules, seed) {
  const dice = new SeededRandom(seed, 0);
  const positions = [startPosition(rules, dice.pick(['*', '#']))];
  while (!positions.at(-1).result) positions.push(play(positions.at(-1), dice.pick(legalMoves(positions.at(-1)))));
  return positions;
}

/** Moves that go round and round a vanishing 3 x 3 board without making a line. */
export function endlessCells(count) {
  const circuit = [0, 1, 2, 4, 3, 5, 7, 6];
  return Array.from({ length: count }, (_, index) => circuit[index % circuit.length]);
}
