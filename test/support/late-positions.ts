import { SeededRandom } from '../../src/engine/seeded-random.js';
import { legalMoves, lineMadeBy, play, startPosition } from '../../src/rules/position.js';

/**
 * Running positions with so many empty cells, in which the side to move has no win at once. Stones go by chance,
 * but black's mostly beside the cells that stay empty, so that long runs and fouls are common there.
 */
export function latePositions(rules, emptyCells, count, seed = 0) {
  const dice = new SeededRandom(seed, 0);
  const positions = [];
  while (positions.length < count) {
    const position = fill(rules, emptyCells, dice);
    if (position && !legalMoves(position).some((cell) => lineMadeBy(position, position.next, cell))) {
      positions.push(position);
    }
  }
  return positions;
}

function fill(rules, emptyCells, dice) {
  let position = startPosition(rules, dice.pick(['*', '#']));
  const cells = position.board.map((_, cell) => cell);
  const spared = new Set();
  // One more or one fewer, so that either side may be to move.
  for (const count = emptyCells - dice.below(2); spared.size < count;) spared.add(dice.pick(cells));
  const isBesideSpared = (cell) => [1, rules.cols].some((step) => spared.has(cell - step) || spared.has(cell + step));
  while (position.moves.length + spared.size < cells.length) {
    const { next, first } = position;
    const quiet = legalMoves(position).filter((cell) => !spared.has(cell) && !lineMadeBy(position, next, cell));
    if (quiet.length === 0) return null;
    const cell = dice.pick(quiet);
    position = play(position, isBesideSpared(cell) === (next === first) ? cell : dice.pick(quiet));
  }
  return position.result ? null : position;
}
