import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Budget } from '../search/budget.js';
import type { SeededRandom } from '../seeded-random.js';
import type { Analysis, VerdictWithLine } from '../verdict.js';
import { analyseColumns } from './analysis.js';
import { bestColumn, chooseColumn, winningColumns } from './play.js';
import { Proof } from './proof.js';
import type { Tester } from './testers.js';

/** The engine at full strength with gravity: exact as far as the budget goes, with the drop search for the rest. */
export interface Columns {
  analyse(): Analysis;
  choose(random: SeededRandom): CellIndex;
  best(lost: readonly VerdictWithLine[]): VerdictWithLine & { depth: number };
  winsWithin(plies: number, most: number): CellIndex[];
}

export function columnsOf(position: Position, budget: Budget, tester: Tester): Columns {
  const root = new Proof(position, tester);
  return {
    analyse: () => analyseColumns(root, budget),
    choose: (random) => chooseColumn(root, budget, random),
    best: (lost) => bestColumn(root, budget, lost),
    winsWithin: (plies, most) => winningColumns(root, budget, plies, most),
  };
}
