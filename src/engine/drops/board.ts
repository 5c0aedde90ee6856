import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { layoutOf, type Layout } from './layout.js';

/** Move ordering: more for each line that a move leaves one mark short, and less for one under its side's threat. */
const MAKES_A_THREAT = 120;
const WASTES_A_THREAT = 400;

/**
 * The search board for gravity, on any size and length of line. Side 0 is `*`. A side's _threat_ is an
 * empty cell that would complete its line, whether or not a mark can land there yet. A set of columns is a bit mask.
 */
export class DropBoard {
  readonly rows: number;
  readonly cols: number;
  readonly heights: Int32Array;
  /** At `2 * col + side`, a bit for each height at which the side has a threat. Bits under the column's top are stale. */
  readonly threats: Int32Array;
  /** How many spans each side could still fill. */
  readonly openSpans: Int32Array;
  side = 0;
  empties: number;
  /** The worth of side 0's spans and columns, less that of side 1's. */
  balance = 0;
  hashLow = 0;
  hashHigh = 0;

  private readonly layout: Layout;
  private readonly winLength: number;
  /** At `2 * span + side`. */
  private readonly marksIn: Int8Array;
  private readonly emptyCellSums: Int32Array;
  /** At `2 * cell + side`, how many spans make the cell a threat. */
  private readonly threatCounts: Int8Array;

  constructor({ rules, board, next }: Position) {
    ({ rows: this.rows, cols: this.cols, winLength: this.winLength } = rules);
    this.layout = layoutOf(rules);
    const spans = this.layout.cellSums.length;
    this.heights = new Int32Array(this.cols);
    this.threats = new Int32Array(2 * this.cols);
    this.openSpans = Int32Array.of(spans, spans);
    this.empties = board.length;
    this.marksIn = new Int8Array(2 * spans);
    this.emptyCellSums = this.layout.cellSums.slice();
    this.threatCounts = new Int8Array(2 * board.length);
    for (let cell = board.length - 1; cell >= 0; cell--) {
      if (board[cell] === null) continue;
      this.side = board[cell] === '*' ? 0 : 1;
      this.play(cell % this.cols);
    }
    this.side = next === '*' ? 0 : 1;
  }

  landingCell(col: number): CellIndex {
    return (this.rows - 1 - this.heights[col]) * this.cols + col;
  }

  /** The columns in which a mark of `side` would complete a line now. */
  winningColumns(side: number): number {
    let columns = 0;
    for (let col = 0; col < this.cols; col++)
      columns |= ((this.threats[2 * col + side] >> this.heights[col]) & 1) << col;
    return columns;
  }

  /** The columns after which the opponent cannot win at once: they block its win, and are not under its threat. */
  safeColumns(): number {
    const { heights, threats, rows } = this;
    const opponent = this.side ^ 1;
    let safe = 0;
    let blocks = 0;
    for (let col = 0; col < this.cols; col++) {
      const above = threats[2 * col + opponent] >> heights[col];
      blocks |= (above & 1) << col;
      if (heights[col] < rows && (above & 2) === 0) safe |= 1 << col;
    }
    if (blocks === 0) return safe;
    return hasSeveral(blocks) ? 0 : blocks & safe;
  }

  /** A move for a side that has no safe one. A block at least looks like a defence. */
  lastResort(): number {
    const blocks = this.winningColumns(this.side ^ 1);
    return blocks ? firstOf(blocks) : this.heights.findIndex((height) => height < this.rows);
  }

  /** A column's move-ordering score: what the side to move gains there, and what it denies the other. */
  priorityOf(col: number): number {
    const { marksIn, side } = this;
    const { spansThrough, firstSpanOf, spanWorth, columnWorth } = this.layout;
    const cell = this.landingCell(col);
    let priority = columnWorth[col];
    for (let index = firstSpanOf[cell], end = firstSpanOf[cell + 1]; index < end; index++) {
      const own = marksIn[2 * spansThrough[index] + side];
      const others = marksIn[2 * spansThrough[index] + (side ^ 1)];
      if (others === 0)
        priority += spanWorth[own + 1] - spanWorth[own] + (own === this.winLength - 2 ? MAKES_A_THREAT : 0);
      else if (own === 0) priority += spanWorth[others];
    }
    return (this.threats[2 * col + side] >> this.heights[col]) & 2 ? priority - WASTES_A_THREAT : priority;
  }

  /** Plays a move that does not win. */
  play(col: number): void {
    this.change(col, 1);
    this.heights[col]++;
    this.side ^= 1;
  }

  undo(col: number): void {
    this.side ^= 1;
    this.heights[col]--;
    this.change(col, -1);
  }

  /** Adds a mark of the side to move on the column's landing cell, or takes it away. */
  private change(col: number, by: 1 | -1): void {
    const { marksIn, emptyCellSums, side } = this;
    const { spansThrough, firstSpanOf, spanWorth, columnWorth, hashKeys } = this.layout;
    const cell = this.landingCell(col);
    let gain = columnWorth[col];
    let closed = 0;
    for (let index = firstSpanOf[cell], end = firstSpanOf[cell + 1]; index < end; index++) {
      const span = spansThrough[index];
      if (by === 1) emptyCellSums[span] -= cell;
      const own = by === 1 ? marksIn[2 * span + side]++ : --marksIn[2 * span + side];
      const others = marksIn[2 * span + (side ^ 1)];
      if (own === 0) {
        closed++;
        gain += spanWorth[others];
      }
      if (others === 0) {
        gain += spanWorth[own + 1] - spanWorth[own];
        if (own === this.winLength - 2) this.countThreat(emptyCellSums[span], by);
      }
      if (by === -1) emptyCellSums[span] += cell;
    }
    this.openSpans[side ^ 1] -= by * closed;
    this.balance += side === 0 ? by * gain : -by * gain;
    this.empties -= by;
    this.hashLow ^= hashKeys[4 * cell + 2 * side];
    this.hashHigh ^= hashKeys[4 * cell + 2 * side + 1];
  }

  private countThreat(cell: CellIndex, by: 1 | -1): void {
    const { side, cols } = this;
    const col = cell % cols;
    const bit = 1 << (this.rows - 1 - (cell - col) / cols);
    if ((this.threatCounts[2 * cell + side] += by) > 0) this.threats[2 * col + side] |= bit;
    else this.threats[2 * col + side] &= ~bit;
  }
}

/** The lowest bit of a mask that is not empty. */
export function firstOf(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}

export function hasSeveral(mask: number): boolean {
  return (mask & (mask - 1)) !== 0;
}
