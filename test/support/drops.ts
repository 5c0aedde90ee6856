import { landingCell } from '../../src/rules/board.js';
import { legalMoves, play, startPosition, winningMoves } from '../../src/rules/position.js';
import { rulesOf } from '../../src/rules/variants.js';
import { SeededRandom } from '../../src/engine/seeded-random.js';

export const gravityRules = (rows = 6, cols = 7, winLength = 4) => rulesOf('connect4', { rows, cols, winLength });

/** The position after columns from 1, as they are usually written. */
export function dropped(columns: string, rules = gravityRules()) {
  let position = startPosition(rules, '*');
  for (const digit of columns) {
    const earlier = position.moves.map(({ cell }) => cell);
    position = play(position, landingCell(rules, earlier, Number(digit) - 1));
  }
  return position;
}

export const columnOf = ({ rules }, cell) => (cell % rules.cols) + 1;

/** A running game with so many empty cells, of random moves that make no line and mostly allow none. */
export function withEmpties(rules, empties, seed) {
  const random = new SeededRandom(seed, empties);
  let position = startPosition(rules, random.pick(['*', '#']));
  while (position.board.length - position.moves.length > empties) {
    const running = legalMoves(position)
      .map((cell) => play(position, cell))
      .filter(({ result }) => !result);
    const careful = running.filter((after) => winningMoves(after, after.next, legalMoves(after)).length === 0);
    position = running.length > 0 ? random.pick(careful.length > 0 ? careful : running) : startPosition(rules, '*');
  }
  return position;
}
