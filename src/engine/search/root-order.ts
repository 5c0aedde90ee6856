import { pointOf, type CellIndex } from '../../rules/board.js';
import type { Rules } from '../../rules/rules.js';
import type { SeededRandom } from '../seeded-random.js';

export interface Candidate {
  cell: CellIndex;
  priority: number;
}

/** Sorts by priority, then by nearness to the centre, then at random, so that games differ by seed. */
export function orderRootMoves(rules: Rules, candidates: readonly Candidate[], random: SeededRandom): CellIndex[] {
  const offCentre = (cell: CellIndex) => {
    const { row, col } = pointOf(rules, cell);
    return Math.hypot(row - (rules.rows - 1) / 2, col - (rules.cols - 1) / 2);
  };
  return candidates
    .map(({ cell, priority }) => ({ cell, priority, distance: offCentre(cell), lot: random.next() }))
    .sort((a, b) => b.priority - a.priority || a.distance - b.distance || a.lot - b.lot)
    .map(({ cell }) => cell);
}
