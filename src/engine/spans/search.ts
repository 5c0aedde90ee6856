import { cellsWith, type CellIndex } from '../../rules/board.js';
import { lineMadeBy, type Position } from '../../rules/position.js';
import { other } from '../../rules/rules.js';
import type { Dice } from '../dice.js';
import type { Budget } from '../search/budget.js';
import type { Searcher } from '../search/deepening.js';
import { AT_LEAST, HashTable, NO_MOVE } from '../search/hash-table.js';
import { MoveList } from '../search/move-list.js';
import { orderRootMoves } from '../search/root-order.js';
import { isLoss, MAX_PLY, winAt } from '../search/scores.js';
import { SpanBoard } from './board.js';

/** How many moves that do not lose a node tries, beyond one for each ply of depth left. */
const BASE_WIDTH = 5;
/** Marks that vanish can be threatened for ever, so only the first plies of forced play are free. */
const FREE_FORCED_PLIES = 24;
const LONGEST_LINE = 24;

const lists = Array.from({ length: MAX_PLY }, () => new MoveList());

/** Alpha-beta for the rules that the threat search cannot play: long lines and vanishing marks. */
export class SpanSearch implements Searcher {
  private readonly board: SpanBoard;
  /** Holds moves only. With vanishing marks, a score depends on their order, which the hash ignores. */
  private readonly table: HashTable;

  constructor(
    position: Position,
    private readonly budget: Budget,
    private readonly dice: Dice,
  ) {
    this.board = new SpanBoard(position);
    this.table = new HashTable(budget.limits);
  }

  rootMoves(): CellIndex[] {
    const { board } = this;
    const evident = this.evidentMove();
    if (evident !== NO_MOVE) return [evident];
    const candidates = cellsWith(board.board, null).map((cell) => ({ cell, priority: board.priorityOf(cell) }));
    return orderRootMoves(board.rules, candidates, this.dice);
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
      cell = this.evidentMove();
      if (cell === NO_MOVE) cell = this.knownMove();
    }
    while (board.moves.length > movesAtRoot) board.undo();
    return line;
  }

  /** A move that wins or is forced, or `NO_MOVE`. */
  private evidentMove(): CellIndex {
    const { board } = this;
    const win = board.findWin(board.next);
    return win === NO_MOVE ? board.findWin(other(board.next)) : win;
  }

  private knownMove(): CellIndex {
    return this.table.move(this.table.find(this.board.hashLow, this.board.hashHigh));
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
    const block = board.findWin(other(board.next));
    if (block !== NO_MOVE && ply < FREE_FORCED_PLIES) return this.scoreAfter(block, depth, alpha, beta, ply);
    if (depth <= 0) return board.evaluate();

    const list = lists[ply];
    const known = block === NO_MOVE ? this.knownMove() : block;
    list.clear();
    for (let cell = 0; cell < board.board.length; cell++) {
      if (board.board[cell] === null) list.add(cell, cell === known ? 1 << 19 : board.priorityOf(cell));
    }

    let best = -winAt(ply + 2);
    let bestMove = known;
    // Moves that lose do not count towards the width, so a loss is claimed only when all have been tried.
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
    this.table.store(board.hashLow, board.hashHigh, bestMove, 0, AT_LEAST, 0, ply);
    return best;
  }
}
