import type { Cell } from '../../rules/board.js';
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
import { MAKES_FIVE, MAKES_UNSTOPPABLE } from './threats.js';

/** Depth counts in fractions of a ply, so that a forced or likely move can cost less than an unlikely one. */
const PLY = 16;

export const P = {
  defCost: 8,
  quietCost: 16,
  gap: 8,
  rankRed: 6,
  futBase: 60,
  futDepth: 5,
  pruneAt: -8,
  minMoves: 2,
  razBase: 300,
  razDepth: 20,
  qDepth: 0,
  iir: 8,
  blockCost: 0,
  pvRed: 8,
  defGap: 4,
};

const lists = Array.from({ length: MAX_PLY }, () => new MoveList());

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

  rootMoves(): Cell[] {
    const { board, moves } = this;
    const evident = this.evidentMove();
    if (evident !== NO_MOVE) return [board.cellOf(evident)];

    const list = lists[0];
    list.clear();
    if (this.isThreatened()) {
      moves.addDefences(list);
    } else {
      moves.addNearMoves(list);
      moves.addFarMoves(list);
    }
    const candidates: Candidate[] = [];
    for (let square = list.take(); square !== NO_MOVE; square = list.take()) {
      candidates.push({ cell: board.cellOf(square), priority: list.priority });
    }
    if (candidates.length === 0) return [board.cellOf(board.find(1, MAKES_UNSTOPPABLE))];
    return orderRootMoves(board.rules, candidates, this.dice);
  }

  scoreMove(cell: Cell, depth: number, alpha: number, beta: number): number {
    const { board } = this;
    const square = board.squares[cell];
    if (board.threatAt(square, 0) === MAKES_FIVE) return winAt(1);
    board.play(square);
    const score = -this.search((depth - 1) * PLY, -beta, -alpha);
    board.undo();
    return score;
  }

  lineFrom(cell: Cell): Cell[] {
    const { board, table } = this;
    const line: Cell[] = [];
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

  private search(depth: number, alpha: number, beta: number): number {
    const { board, table } = this;
    const { side, ply } = board;
    if (this.budget.tick() || board.emptySquares === 0) return 0;
    if (board.count(side, MAKES_FIVE) > 0) return winAt(ply + 1);
    const fivesToBlock = board.count(side ^ 1, MAKES_FIVE);
    if (fivesToBlock > 1) return -winAt(ply + 2);
    if (ply >= MAX_PLY - 1) return 0;
    if (fivesToBlock === 1) {
      board.play(board.find(side ^ 1, MAKES_FIVE));
      const score = -this.search(depth - P.blockCost, -beta, -alpha);
      board.undo();
      return score;
    }
    const evident = evidentWin(board);
    if (evident !== NO_WIN) return evident;

    const isPrincipal = beta - alpha > 1;
    const entry = table.find(board.hashLow, board.hashHigh);
    if (entry !== MISSING) {
      const known = table.score(entry, ply);
      if (isWin(known) || isLoss(known)) return known;
      const isDeepEnough = !isPrincipal && table.depth(entry) >= depth;
      if (isDeepEnough && table.bound(entry) & (known >= beta ? AT_LEAST : AT_MOST)) return known;
    }

    const isThreatened = this.isThreatened();
    const estimate = evaluate(board);
    const isLeaf = depth <= (isThreatened ? P.qDepth : 0);
    if (estimate >= beta) {
      if (isLeaf) return estimate;
      if (!isPrincipal && !isThreatened && estimate - P.futBase - P.futDepth * depth >= beta) return estimate;
    }
    if (entry === MISSING) {
      const win = this.fours.findWin();
      if (isWin(win)) {
        table.store(board.hashLow, board.hashHigh, this.fours.firstMove, win, AT_LEAST, 0, ply);
        return win;
      }
    }
    if (isLeaf) return estimate;
    if (!isPrincipal && estimate + P.razBase + P.razDepth * depth <= alpha) return estimate;
    const knownMove = table.move(entry);
    return this.searchMoves(
      knownMove === NO_MOVE && depth > 3 * PLY ? depth - P.iir : depth,
      alpha,
      beta,
      knownMove,
      isThreatened,
    );
  }

  private searchMoves(depth: number, alpha: number, beta: number, knownMove: Square, isThreatened: boolean): number {
    const { board, moves } = this;
    const { ply } = board;
    const list = lists[ply];
    const nextDepth = depth - (isThreatened ? P.defCost : P.quietCost);
    const isPrincipal = beta - alpha > 1;
    let best = -winAt(ply + (isThreatened ? 4 : 2));
    let bestMove = NO_MOVE;
    let bound = AT_MOST;
    let tried = 0;
    let topPriority = 0;
    let stage = 0;
    list.clear();
    if (knownMove !== NO_MOVE) list.add(knownMove, 0);

    for (;;) {
      let square = list.take();
      if (square === NO_MOVE) {
        if (stage === 0) {
          if (isThreatened) moves.addDefences(list);
          else moves.addNearMoves(list);
          stage = 1;
          square = list.take();
          topPriority = list.priority;
        }
        if (square === NO_MOVE) {
          if (stage === 2 || isThreatened || !isLoss(best)) break;
          moves.addFarMoves(list);
          stage = 2;
          continue;
        }
      }
      if (stage > 0 && square === knownMove) continue;

      let reduction = 0;
      if (tried > 0) {
        reduction =
          (((topPriority - list.priority) * (isThreatened ? P.defGap : P.gap)) >> 7) +
          (isThreatened ? 0 : P.rankRed * (32 - Math.clz32(tried)));
        if (isPrincipal) reduction = Math.max(0, reduction - P.pvRed);
        if (!isThreatened && tried >= P.minMoves && nextDepth - reduction < P.pruneAt - PLY && !isLoss(best)) break;
      }

      board.play(square);
      let score = alpha + 1;
      if (reduction > 0 && nextDepth > 0) score = -this.search(nextDepth - reduction, -alpha - 1, -alpha);
      if (score > alpha && tried > 0 && isPrincipal) score = -this.search(nextDepth, -alpha - 1, -alpha);
      if (score > alpha) score = -this.search(nextDepth, -beta, -alpha);
      board.undo();
      if (this.budget.isSpent) return 0;
      tried++;

      if (score <= best) continue;
      best = score;
      if (score <= alpha) {
        if (isLoss(score)) bestMove = square;
        else if (bound === AT_MOST) bestMove = knownMove;
        continue;
      }
      bestMove = square;
      bound = score >= beta ? AT_LEAST : AT_LEAST | AT_MOST;
      if (score >= beta) break;
      alpha = score;
    }
    this.table.store(board.hashLow, board.hashHigh, bestMove, best, bound, depth, ply);
    return best;
  }
}
