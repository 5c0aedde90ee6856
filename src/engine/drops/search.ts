import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Rules } from '../../rules/rules.js';
import type { Scope } from '../scope.js';
import type { Budget } from '../search/budget.js';
import type { Searcher } from '../search/deepening.js';
import { NO_MOVE } from '../search/move-list.js';
import { orderRootMoves } from '../search/root-order.js';
import { isLoss, isWin, winAt } from '../search/scores.js';
import type { SeededRandom } from '../seeded-random.js';
import { DropBoard, firstOf, hasSeveral } from './board.js';
import { evaluate } from './evaluation.js';
import { orderColumns } from './ordering.js';
import { columnIn, depthIn, DropTable, LOWER_BOUND, scoreIn, UPPER_BOUND } from './table.js';

export const DROP_SCOPE: Scope = {
  rows: 'any',
  cols: 'any',
  winLength: 'any',
  overlineWins: [true],
  blockedWins: [true],
  fouls: [null],
  maxMarks: [null],
  vanish: [null],
  gravity: [true],
};

/** A node tries this many non-losing moves, plus one for each ply of depth left. */
const BASE_WIDTH = 6;
const LONGEST_LINE = 24;

/** Principal variation search for gravity. It never plays a move that lets the opponent win at once, unless all do. */
export class DropSearch implements Searcher {
  private readonly rules: Rules;
  private readonly board: DropBoard;
  private readonly table: DropTable;

  constructor(
    position: Position,
    private readonly budget: Budget,
    private readonly random: SeededRandom,
  ) {
    this.rules = position.rules;
    this.board = new DropBoard(position);
    this.table = new DropTable(budget.limits);
  }

  rootMoves(): CellIndex[] {
    const { board } = this;
    const columns = board.winningColumns(board.side) || board.safeColumns() || 1 << board.lastResort();
    const candidates = [...board.heights.keys()]
      .filter((col) => (columns >> col) & 1)
      .map((col) => ({ cell: board.landingCell(col), priority: board.priorityOf(col) }));
    return orderRootMoves(this.rules, candidates, this.random);
  }

  /** Takes any legal move. At depth 1 it follows only forced moves, and its score holds even if the budget is spent. */
  scoreMove(cell: CellIndex, depth: number, alpha: number, beta: number): number {
    const { board } = this;
    const col = cell % board.cols;
    if ((board.winningColumns(board.side) >> col) & 1) return winAt(1);
    if (((board.safeColumns() >> col) & 1) === 0) return -winAt(2);
    return this.scoreAfter(col, depth - 1, alpha, beta, 0);
  }

  lineFrom(first: CellIndex): CellIndex[] {
    const { board } = this;
    const line: CellIndex[] = [];
    const played: number[] = [];
    for (let col = first % board.cols; col !== NO_MOVE && line.length < LONGEST_LINE; col = this.expectedColumn()) {
      line.push(board.landingCell(col));
      if ((board.winningColumns(board.side) >> col) & 1) break;
      board.play(col);
      played.push(col);
    }
    for (const col of played.reverse()) board.undo(col);
    return line;
  }

  private expectedColumn(): number {
    const { board } = this;
    if (board.empties === 0) return NO_MOVE;
    const wins = board.winningColumns(board.side);
    if (wins !== 0) return firstOf(wins);
    const safe = board.safeColumns();
    if (safe === 0) return board.lastResort();
    return hasSeveral(safe) ? columnIn(this.table.find(board)) : firstOf(safe);
  }

  private scoreAfter(col: number, depth: number, alpha: number, beta: number, ply: number): number {
    this.board.play(col);
    const score = 0 - this.search(depth, -beta, -alpha, ply + 1);
    this.board.undo(col);
    return score;
  }

  /** The last move was safe, so the side to move has no win at once. */
  private search(depth: number, alpha: number, beta: number, ply: number): number {
    const { board, table, budget } = this;
    budget.tick();
    if (board.empties === 0) return 0;
    const safe = board.safeColumns();
    if (safe === 0) return -winAt(ply + 2);
    // A forced move costs no depth.
    if (!hasSeveral(safe)) return this.scoreAfter(firstOf(safe), depth, alpha, beta, ply);
    if (depth <= 0) return evaluate(board);

    const entry = table.find(board);
    const known = scoreIn(entry);
    if (isWin(known) || isLoss(known)) return shifted(known, ply);
    const isCutOff = (entry & LOWER_BOUND && known >= beta) || (entry & UPPER_BOUND && known <= alpha);
    if (isCutOff && depthIn(entry) >= depth) return known;

    const list = orderColumns(board, safe, columnIn(entry), ply);
    let best = -winAt(ply + 2);
    let bestColumn = NO_MOVE;
    // Losing moves do not count towards `rank`, so a loss is claimed only after trying all moves.
    for (let rank = 0, col = list.take(); col !== NO_MOVE && rank < BASE_WIDTH + depth; col = list.take()) {
      const toBeat = Math.max(alpha, best);
      let score = toBeat + 1;
      if (rank > 2 && depth > 2) score = this.scoreAfter(col, depth - 3, toBeat, toBeat + 1, ply);
      if (rank > 0 && score > toBeat) score = this.scoreAfter(col, depth - 1, toBeat, toBeat + 1, ply);
      if (rank === 0 || (score > toBeat && score < beta)) score = this.scoreAfter(col, depth - 1, toBeat, beta, ply);
      if (budget.isSpent) return 0;
      if (!isLoss(score)) rank++;
      if (score > best) {
        best = score;
        bestColumn = col;
      }
      if (score >= beta) break;
    }
    const bounds = (best > alpha ? LOWER_BOUND : 0) | (best < beta ? UPPER_BOUND : 0);
    table.store(board, shifted(best, -ply), bounds, bestColumn, depth);
    return best;
  }
}

/** A score as seen from `plies` earlier. The table counts a proof's plies from its own position. */
function shifted(score: number, plies: number): number {
  return isWin(score) ? score - plies : isLoss(score) ? score + plies : score;
}
