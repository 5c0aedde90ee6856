import type { Position } from '../../rules/position.js';
import { opposite, scoreOfEnd } from '../gravity/scores.js';
import type { Budget } from '../search/budget.js';
import { NO_MOVE } from '../search/move-list.js';
import { DropBoard, firstOf } from './board.js';
import { orderColumns } from './ordering.js';
import { columnIn, DropTable, LOWER_BOUND, scoreIn, UPPER_BOUND } from './table.js';

/**
 * Exact null-window search for the gravity boards that `gravity/` cannot hold, with the same scores. It is far slower,
 * but solves small boards and endgames, and finds the length of short wins on any board.
 */
export class DropSolver {
  /** The hash leaves out whose turn it is, so all positions of one solver must belong to one game. */
  private table?: DropTable;
  /** After a search that reached its goal, a move that does so. */
  private provingColumn = NO_MOVE;

  /** As `testGoal` of `gravity/core.ts`. */
  testGoal(position: Position, goal: number, budget: Budget): { bound: number; col: number } | null {
    const board = new DropBoard(position);
    const wins = board.winningColumns(board.side);
    if (wins !== 0) return { bound: scoreOfEnd(1, board.empties), col: firstOf(wins) };
    if (board.safeColumns() === 0) return { bound: scoreOfEnd(2, board.empties), col: board.lastResort() };
    const table = (this.table ??= new DropTable(budget.limits));
    const bound = this.search(board, table, budget, goal, 0);
    return budget.isSpent ? null : { bound, col: this.provingColumn };
  }

  /** Fail-soft negamax. The last move was safe, so the side to move has no win at once. */
  private search(board: DropBoard, table: DropTable, budget: Budget, goal: number, ply: number): number {
    const { empties, openSpans, side } = board;
    if (budget.tick() || empties === 0) return 0;
    const safe = board.safeColumns();
    if (safe === 0) return scoreOfEnd(2, empties);
    const most = openSpans[side] === 0 ? 0 : scoreOfEnd(3, empties);
    if (most < goal) return most;
    const least = openSpans[side ^ 1] === 0 ? 0 : scoreOfEnd(4, empties);
    if (least >= goal) return this.reached(least, firstOf(safe));

    const entry = table.find(board);
    if (entry & LOWER_BOUND && scoreIn(entry) >= goal) return this.reached(scoreIn(entry), columnIn(entry));
    if (entry & UPPER_BOUND && scoreIn(entry) < goal) return scoreIn(entry);

    const list = orderColumns(board, safe, columnIn(entry), ply);
    let best = least;
    for (let col = list.take(); col !== NO_MOVE; col = list.take()) {
      board.play(col);
      const score = opposite(this.search(board, table, budget, 1 - goal, ply + 1));
      board.undo(col);
      if (budget.isSpent) return 0;
      if (score >= goal) {
        table.store(board, score, LOWER_BOUND, col);
        return this.reached(score, col);
      }
      best = Math.max(best, score);
    }
    table.store(board, best, UPPER_BOUND, NO_MOVE);
    return best;
  }

  private reached(score: number, col: number): number {
    this.provingColumn = col;
    return score;
  }
}
