import { isSpent, report } from '../../threats/wasm/budget';
import { allCells, cols, columnOf, count, playableCells, rows, setSize } from './bitboard';
import { safeMoves, threatsOf } from './lines';
import { rateCells } from './ordering';
import { NO_BOUND, winWith } from './scores';
import { provingMove, search } from './search';
import { clearTable } from './table';

/* The core of the solver for four in a row with gravity. `../core.ts` describes its exports. */

export { clearTable };

let bestMove: u64 = 0;

export function useSize(rowCount: i32, colCount: i32): void {
  if (rowCount === rows && colCount === cols) return;
  setSize(rowCount, colCount);
  rateCells();
  clearTable();
}

export function testGoal(mover: u64, opponent: u64, goal: i32): i32 {
  const empty = allCells ^ mover ^ opponent;
  const empties = count(empty);
  const playable = playableCells(mover | opponent);
  const moverThreats = threatsOf(mover, empty);
  bestMove = playable & moverThreats;
  if (bestMove) return winWith(empties);

  const opponentThreats = threatsOf(opponent, empty);
  const moves = safeMoves(playable, opponentThreats);
  if (!moves) {
    // All moves lose at once, but a block at least looks like a defence.
    bestMove = playable & opponentThreats ? playable & opponentThreats : playable;
    return -winWith(empties - 1);
  }

  report();
  if (isSpent) return NO_BOUND;
  const bound = search(mover, opponent, moverThreats, opponentThreats, moves, empties, goal);
  const result = isSpent ? NO_BOUND : bound;
  bestMove = provingMove;
  report();
  return result;
}

export function provingColumn(): i32 {
  return columnOf(bestMove);
}
