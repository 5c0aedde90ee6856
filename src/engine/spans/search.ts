import { cellsWith, type CellIndex } from '../../rules/board.js';
import { lineMadeBy, type Position } from '../../rules/position.js';
import { other } from '../../rules/rules.js';
import type { SeededRandom } from '../seeded-random.js';
import { OFF, type Scope } from '../scope.js';
import type { Budget } from '../search/budget.js';
import type { Searcher } from '../search/deepening.js';
import { MoveList, NO_MOVE } from '../search/move-list.js';
import { orderRootMoves } from '../search/root-order.js';
import { isLoss, MAX_PLY, winAt } from '../search/scores.js';
import { SpanBoard } from './board.js';
import { MoveTable } from './move-table.js';

/** The span search treats every empty cell as legal, so it supports no fouls. */
export const SPAN_SCOPE: Scope = {
  rows: 'any',
  cols: 'any',
  winLength: 'any',
  overlineWins: 'any',
  blockedWins: 'any',
  fouls: [null],
  maxMarks: 'any',
  vanish: [null, 'afterWinCheck', 'beforeWinCheck'],
  gravity: OFF,
};

/** A node tries this many non-losing moves, plus one for each ply of depth left. */
const BASE_WIDTH = 5;
/** Forced moves extend the search only up to this ply, since threats with vanishing marks can go on for ever. */
const FREE_FORCED_PLIES = 24;
const LONGEST_LINE = 24;

const lists = Array.from({ length: MAX_PLY }, () => new MoveList());

/** Alpha-beta for the rules that the threat search cannot play: long lines and vanishing marks. */
export class SpanSearch implements Searcher {
  private readonly board: SpanBoard;
  private readonly table = new MoveTable();

  constructor(
    position: Position,
    private readonly budget: Budget,
    private readonly random: SeededRandom,
  ) {
    this.board = new SpanBoard(position);
  }

  rootMoves(): CellIndex[] {
    const { board } = this;
    const win = board.findWin(board.next);
    if (win !== NO_MOVE) return [win];
    const threat = board.findWin(other(board.next));
    if (threat !== NO_MOVE) return board.blocksOf(threat);
    const candidates = cellsWith(board.board, null).map((cell) => ({ cell, priority: board.priorityOf(cell) }));
    return orderRootMoves(board.rules, candidates, this.random);
  }

  scoreMove(cell: CellIndex, depth: number, alpha: number, beta: number): number {
    if (lineMadeBy(this.board, this.board.next, cell)) return winAt(1);
    return this.scoreAfter(cell, depth - 1, alpha, beta, 0);
  }

  lineFrom(first: CellIndex): CellIndex[] {
    const { board } = this;
    const line: CellIndex[] = [];
    const movesAtRoot = board.moves.length;
    for (let cell = first; cell !== NO_MOVE && line.length < LONGEST_LINE && !board.isDrawn();) {
      line.push(cell);
      if (lineMadeBy(board, board.next, cell)) break;
      board.play(cell);
      cell = board.findWin(board.next);
      if (cell === NO_MOVE) cell = this.hashMove();
      if (cell === NO_MOVE) cell = board.findWin(other(board.next));
    }
    while (board.moves.length > movesAtRoot) board.undo();
    return line;
  }

  private hashMove(): CellIndex {
    return this.table.find(this.board.hashLow, this.board.hashHigh);
  }

  private scoreAfter(cell: CellIndex, depth: number, alpha: number, beta: number, ply: number): number {
    this.board.play(cell);
    const score = -this.search(depth, -beta, -alpha, ply + 1);
    this.board.undo();
    return score;
  }

  private search(depth: number, alpha: number, beta: number, ply: number): number {
    const { board } = this;
    if (this.budget.tick() || board.isDrawn()) return 0;
    if (board.findWin(board.next) !== NO_MOVE) return winAt(ply + 1);
    const threat = board.findWin(other(board.next));
    const isForced = threat !== NO_MOVE && ply < FREE_FORCED_PLIES;
    // A forced move costs no depth.
    if (isForced) depth = Math.max(depth, 0) + 1;
    if (depth <= 0) return board.evaluate();

    const list = lists[ply];
    const known = threat === NO_MOVE ? this.hashMove() : threat;
    list.clear();
    if (isForced) {
      for (const cell of board.blocksOf(threat)) list.add(cell, board.priorityOf(cell));
    } else {
      for (let cell = 0; cell < board.board.length; cell++) {
        if (board.board[cell] === null) list.add(cell, cell === known ? 1 << 19 : board.priorityOf(cell));
      }
    }

    let best = -winAt(ply + 2);
    let bestMove = known;
    // Losing moves do not count towards `rank`, so a loss is claimed only after trying all moves.
    for (let rank = 0, cell = list.take(); cell !== NO_MOVE && rank < BASE_WIDTH + depth; cell = list.take()) {
      let score = alpha + 1;
      if (rank > 0) score = this.scoreAfter(cell, depth - (rank > 2 ? 2 : 1), alpha, alpha + 1, ply);
      if (score > alpha) score = this.scoreAfter(cell, depth - 1, alpha, beta, ply);
      if (this.budget.isSpent) return 0;
      if (!isLoss(score)) rank++;
      if (score > best) [best, bestMove] = [score, cell];
      if (score >= beta) break;
      alpha = Math.max(alpha, score);
    }
    this.table.store(board.hashLow, board.hashHigh, bestMove);
    return best;
  }
}
