import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Dice } from '../dice.js';
import type { Budget } from '../search/budget.js';
import type { Searcher } from '../search/deepening.js';
import { AT_LEAST, AT_MOST, HashTable, MISSING, NO_MOVE } from '../search/hash-table.js';
import { MoveList } from '../search/move-list.js';
import { orderRootMoves, type Candidate } from '../search/root-order.js';
import { isLoss, isWin, MAX_PLY, winAt } from '../search/scores.js';
import { ThreatBoard, type Square } from './board.js';
import { evaluate } from './evaluation.js';
import { evidentWin, FoursSearch, NO_WIN, winningThreat } from './fours.js';
import { MoveFinder } from './moves.js';
import { MovePicker } from './picker.js';
import { costOfIgnorance, costOfMove, hopelessLag, isBeyondReach, PLY, reductionOf, safeLead } from './selectivity.js';
import { MAKES_FIVE, MAKES_UNSTOPPABLE } from './threats.js';

const pickers = Array.from({ length: MAX_PLY }, () => new MovePicker());

/** Principal-variation search for short lines of marks that stay, led by threats. */
export class ThreatSearch implements Searcher {
  private readonly board: ThreatBoard;
  private readonly moves: MoveFinder;
  private readonly fours: FoursSearch;
  private readonly table: HashTable;

  constructor(
    position: Position,
    private readonly budget: Budget,
    private readonly dice: Dice,
  ) {
    this.board = new ThreatBoard(position);
    this.moves = new MoveFinder(this.board);
    this.fours = new FoursSearch(this.board, budget);
    this.table = new HashTable(budget.limits);
  }

  rootMoves(): CellIndex[] {
    const { board, moves } = this;
    const evident = this.evidentMove();
    if (evident !== NO_MOVE) return [board.cellOf(evident)];

    const list = new MoveList();
    if (this.isThreatened()) {
      moves.addDefences(list);
    } else {
      moves.addNearMoves(list);
      moves.addFarMoves(list);
    }
    // On an empty board, priorities say only how near a wall is. The centre is the better guide.
    const isEmpty = board.emptySquares === board.squares.length;
    const candidates: Candidate[] = [];
    for (let square = list.take(); square !== NO_MOVE; square = list.take()) {
      candidates.push({ cell: board.cellOf(square), priority: isEmpty ? 0 : list.priority });
    }
    if (candidates.length === 0) return [board.cellOf(board.find(1, MAKES_UNSTOPPABLE))];
    return orderRootMoves(board.rules, candidates, this.dice);
  }

  scoreMove(cell: CellIndex, depth: number, alpha: number, beta: number): number {
    const { board } = this;
    const square = board.squares[cell];
    if (board.threatAt(square, 0) === MAKES_FIVE) return winAt(1);
    board.play(square);
    const score = -this.search((depth - 1) * PLY, -beta, -alpha);
    board.undo();
    return score;
  }

  lineFrom(cell: CellIndex): CellIndex[] {
    const { board, table } = this;
    const line: CellIndex[] = [];
    for (let square = board.squares[cell]; square !== NO_MOVE;) {
      line.push(board.cellOf(square));
      if (board.threatAt(square, board.side) === MAKES_FIVE || line.length === MAX_PLY) break;
      board.play(square);
      square = this.evidentMove();
      if (square === NO_MOVE) square = table.move(table.find(board.hashLow, board.hashHigh));
      if (square === NO_MOVE) square = board.find(board.side ^ 1, MAKES_UNSTOPPABLE);
    }
    while (board.ply > 0) board.undo();
    return line;
  }

  private isThreatened(): boolean {
    return this.board.count(this.board.side ^ 1, MAKES_UNSTOPPABLE) > 0;
  }

  /** A move that wins or is forced, or `NO_MOVE`. */
  private evidentMove(): Square {
    const { board } = this;
    const { side } = board;
    if (board.count(side, MAKES_FIVE) > 0) return board.find(side, MAKES_FIVE);
    if (board.count(side ^ 1, MAKES_FIVE) > 0) return board.find(side ^ 1, MAKES_FIVE);
    const threat = winningThreat(board);
    if (threat !== 0) return board.find(side, threat);
    return isWin(this.fours.findWin()) ? this.fours.firstMove : NO_MOVE;
  }

  /** What the threats alone decide: the end of the game, a forced block, or a win that is plain to see. */
  private search(depth: number, alpha: number, beta: number): number {
    const { board } = this;
    const { side, ply } = board;
    if (this.budget.tick() || board.emptySquares === 0) return 0;
    if (board.count(side, MAKES_FIVE) > 0) return winAt(ply + 1);
    const fivesToBlock = board.count(side ^ 1, MAKES_FIVE);
    if (fivesToBlock > 1) return -winAt(ply + 2);
    if (ply >= MAX_PLY - 1) return 0;
    if (fivesToBlock === 1) {
      // The only move costs no depth.
      board.play(board.find(side ^ 1, MAKES_FIVE));
      const score = -this.search(depth, -beta, -alpha);
      board.undo();
      return score;
    }
    const evident = evidentWin(board);
    return evident === NO_WIN ? this.searchChoice(depth, alpha, beta) : evident;
  }

  /** The side to move has a choice. Cheapest first: the table, the estimate, a run of fours, then the moves. */
  private searchChoice(depth: number, alpha: number, beta: number): number {
    const { board, table } = this;
    const isPrincipal = beta - alpha > 1;
    const entry = table.find(board.hashLow, board.hashHigh);
    if (entry !== MISSING) {
      const known = table.score(entry, board.ply);
      if (isWin(known) || isLoss(known)) return known;
      const isDeepEnough = !isPrincipal && table.depth(entry) >= depth;
      if (isDeepEnough && table.bound(entry) & (known >= beta ? AT_LEAST : AT_MOST)) return known;
    }

    const estimate = evaluate(board);
    const isLeaf = depth <= 0;
    if (isLeaf && estimate >= beta) return estimate;
    if (!isLeaf && !isPrincipal && estimate - safeLead(depth, this.isThreatened()) >= beta) return estimate;

    // A position in the table has had its fours tried.
    const win = entry === MISSING ? this.fours.findWin() : NO_WIN;
    if (win !== NO_WIN) {
      table.store(board.hashLow, board.hashHigh, this.fours.firstMove, win, AT_LEAST, 0, board.ply);
      return win;
    }
    if (isLeaf || (!isPrincipal && estimate + hopelessLag(depth) <= alpha)) return estimate;

    const knownMove = table.move(entry);
    return this.searchMoves(knownMove === NO_MOVE ? depth - costOfIgnorance(depth) : depth, alpha, beta, knownMove);
  }

  private searchMoves(depth: number, alpha: number, beta: number, knownMove: Square): number {
    const { board, moves } = this;
    const isThreatened = this.isThreatened();
    const isPrincipal = beta - alpha > 1;
    const nextDepth = depth - costOfMove(isThreatened);
    const picker = pickers[board.ply];
    picker.start(knownMove, isThreatened);

    // Under an open three, the moves that are not listed lose in four plies.
    let best = -winAt(board.ply + (isThreatened ? 4 : 2));
    let bestMove = NO_MOVE;
    let bound = AT_MOST;
    for (let rank = 0; best < beta; rank++) {
      const square = picker.next(moves, isLoss(best));
      if (square === NO_MOVE) break;
      const reduction = reductionOf(rank, picker.gap, isThreatened, isPrincipal);
      // While every move so far loses, none is skipped: it might be the one defence.
      if (!isThreatened && !isLoss(best) && isBeyondReach(rank, nextDepth - reduction)) break;

      // A late move has to beat alpha in a cheap search before it gets a full one.
      board.play(square);
      let score = alpha + 1;
      if (reduction > 0 && nextDepth > 0) score = -this.search(nextDepth - reduction, -alpha - 1, -alpha);
      if (score > alpha && rank > 0 && isPrincipal) score = -this.search(nextDepth, -alpha - 1, -alpha);
      if (score > alpha) score = -this.search(nextDepth, -beta, -alpha);
      board.undo();
      if (this.budget.isSpent) return 0;
      if (score <= best) continue;

      best = score;
      // Scores below alpha are only bounds, which do not say that this move is better than the known one.
      bestMove = score > alpha || isLoss(score) ? square : knownMove;
      if (score > alpha) bound = score >= beta ? AT_LEAST : AT_LEAST | AT_MOST;
      alpha = Math.max(alpha, score);
    }
    if (best >= beta && !isThreatened) moves.noteRefutation(bestMove, depth);
    this.table.store(board.hashLow, board.hashHigh, bestMove, best, bound, depth, board.ply);
    return best;
  }
}
