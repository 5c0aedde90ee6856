import type { MoveList } from '../search/move-list.js';
import { MAX_PLY } from '../search/scores.js';
import { EMPTY, NOWHERE, type Square, type ThreatBoard } from './board.js';
import { OWN_URGENCY, THEIR_URGENCY, THREAT } from './patterns.js';
import { MAKES_FOUR, MAKES_UNSTOPPABLE } from './threats.js';
import { WEIGHTS } from './weights.js';

/** The bits that are set in a square's patterns if either side would make at least a two there. */
const ANY_TWO = 0xcccccccc | 0;
/** Likewise for an open three or better. */
const ANY_OPEN_THREE = 0x88888888 | 0;

/** How far from a recent move its pull reaches, in rows and in columns. */
export const PULL_REACH = 4;

/** What a move gains for being the last to refute at this ply, and at most for refuting anywhere. */
const KILLER_BONUS = 85;
const HISTORY_BONUS = 102;

/** Lists a position's moves, each with a priority: 100 more means about e times as likely to be best. */
export class MoveFinder {
  /** Play tends to stay near the last move, and near the side's own before it. Indexed by the offset. */
  private readonly lastMovePull: Int16Array;
  private readonly ownMovePull: Int16Array;
  /** A move that refuted one line often refutes its neighbours. The last by ply, and a score by square and side. */
  private readonly killers = new Int32Array(MAX_PLY);
  private readonly history: Int16Array;
  private readonly threats: Int32Array;

  constructor(private readonly board: ThreatBoard) {
    this.lastMovePull = this.pullByOffset(WEIGHTS.lastMovePull);
    this.ownMovePull = this.pullByOffset(WEIGHTS.ownMovePull);
    this.history = new Int16Array(2 * board.marks.length);
    this.threats = new Int32Array(board.squares.length);
  }

  priorityOf(square: Square): number {
    const { board } = this;
    const from = square + board.marks.length;
    return (
      OWN_URGENCY[board.patternAt(square, board.side)] +
      THEIR_URGENCY[board.patternAt(square, board.side ^ 1)] +
      this.lastMovePull[from - board.recentMove(0)] +
      this.ownMovePull[from - board.recentMove(1)] +
      this.history[2 * square + board.side] +
      (square === this.killers[board.ply] ? KILLER_BONUS : 0)
    );
  }

  /** The deeper the search that a move cut short, the further its history rises towards the full bonus. */
  noteRefutation(square: Square, depth: number): void {
    const index = 2 * square + this.board.side;
    this.killers[this.board.ply] = square;
    this.history[index] += ((HISTORY_BONUS - this.history[index]) * Math.min(Math.max(depth, 8), 64)) >> 8;
  }

  /** The squares in line with some mark. */
  addNearMoves(list: MoveList): void {
    const { squares, patterns } = this.board;
    for (let i = 0; i < squares.length; i++) {
      const square = squares[i];
      if (patterns[square] & ANY_TWO) list.add(square, this.priorityOf(square));
    }
  }

  /** Every other empty square. */
  addFarMoves(list: MoveList): void {
    const { squares, patterns, marks } = this.board;
    for (let i = 0; i < squares.length; i++) {
      const square = squares[i];
      if (marks[square] === EMPTY && !(patterns[square] & ANY_TWO)) list.add(square, this.priorityOf(square));
    }
  }

  /** Against an open three: one's own fours, and the squares that stop it. Any other move loses in 4 plies. */
  addDefences(list: MoveList): void {
    const { board, threats } = this;
    const { squares, patterns, offsets, side } = board;
    let threatCount = 0;
    for (let i = 0; i < squares.length; i++) {
      const square = squares[i];
      if (!(patterns[square] & ANY_OPEN_THREE)) continue;
      if (board.threatAt(square, side) >= MAKES_FOUR) list.add(square, this.priorityOf(square));
      if (board.threatAt(square, side ^ 1) === MAKES_UNSTOPPABLE) threats[threatCount++] = square;
    }
    // A defence has to stop the first threat, so it lies on that square or on one of its lines.
    this.addIfDefence(list, threats[0], threatCount);
    for (let n = 0; n < offsets.length; n++) {
      const square = threats[0] + offsets[n];
      if (board.threatAt(square, side ^ 1) >= MAKES_FOUR) this.addIfDefence(list, square, threatCount);
    }
  }

  private addIfDefence(list: MoveList, square: Square, threatCount: number): void {
    const isListedAsFour = this.board.threatAt(square, this.board.side) >= MAKES_FOUR;
    if (isListedAsFour) return;
    for (let i = 0; i < threatCount; i++) {
      if (!this.stops(square, this.threats[i])) return;
    }
    list.add(square, this.priorityOf(square));
  }

  private stops(square: Square, threat: Square): boolean {
    if (square === threat) return true;
    const { offsets, directions, shifts, lineKeys, shapes, side } = this.board;
    const n = offsets.indexOf(threat - square);
    if (n < 0) return false;
    const both = shapes.lookUp(lineKeys[threat * 4 + directions[n]] | ((side + 1) << shifts[n]));
    const shape = side === 0 ? both >> 4 : both & 15;
    const shift = directions[n] * 4;
    const pattern = (this.board.patternAt(threat, side ^ 1) & ~(15 << shift)) | (shape << shift);
    return THREAT[pattern] < MAKES_UNSTOPPABLE;
  }

  private pullByOffset(weights: readonly (readonly number[])[]): Int16Array {
    const { marks, stride } = this.board;
    const pull = new Int16Array(2 * marks.length - NOWHERE);
    for (let down = -PULL_REACH; down <= PULL_REACH; down++) {
      for (let right = -PULL_REACH; right <= PULL_REACH; right++) {
        const [rows, cols] = [Math.abs(down), Math.abs(right)];
        pull[marks.length + down * stride + right] = weights[Math.max(rows, cols)][Math.min(rows, cols)];
      }
    }
    return pull;
  }
}
