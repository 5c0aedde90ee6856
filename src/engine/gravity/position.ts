import type { Board } from '../../rules/board.js';
import type { Mark } from '../../rules/rules.js';

export interface Size {
  rows: number;
  cols: number;
}

/** Whether a board of this size, with a spare row, fits a bitboard. */
export function fitsBitboard({ rows, cols }: Size): boolean {
  return rows >= 3 && cols >= 3 && cols * (rows + 1) <= 64;
}

/**
 * An immutable position of four in a row with gravity, as two bitboards in the layout of `wasm/bitboard.ts`. Columns
 * count from 0.
 */
export class GravityPosition {
  private constructor(
    readonly size: Size,
    /** The stones of the side to move. */
    readonly mover: bigint,
    readonly opponent: bigint,
    /** The number of stones in each column. */
    readonly heights: readonly number[],
  ) {}

  /** The position after these moves from the empty board. */
  static after({ rows, cols }: Size, columns: readonly number[] = []): GravityPosition {
    if (!fitsBitboard({ rows, cols })) throw new RangeError(`The solver cannot hold a board of ${rows} x ${cols}.`);
    const empty = new GravityPosition({ rows, cols }, 0n, 0n, new Array<number>(cols).fill(0));
    return columns.reduce((position, col) => position.play(col), empty);
  }

  /** Any board on which no mark floats, whether or not a game can reach it. */
  static of(size: Size, board: Board, next: Mark): GravityPosition {
    const empty = GravityPosition.after(size);
    const { rows, cols } = size;
    if (board.length !== rows * cols) throw new RangeError(`${board.length} cells are not ${rows} x ${cols}.`);
    const heights = [...empty.heights];
    const stones = { mover: 0n, opponent: 0n };
    for (let col = 0; col < cols; col++) {
      for (let height = 0; height < rows; height++) {
        const mark = board[(rows - 1 - height) * cols + col];
        if (mark === null) continue;
        if (heights[col]++ !== height) throw new RangeError(`A mark floats in column ${col + 1}.`);
        stones[mark === next ? 'mover' : 'opponent'] |= empty.bitAt(col, height);
      }
    }
    return new GravityPosition(empty.size, stones.mover, stones.opponent, heights);
  }

  get stones(): number {
    return this.heights.reduce((sum, height) => sum + height);
  }

  get empties(): number {
    return this.size.rows * this.size.cols - this.stones;
  }

  /** The columns that are not full, from the left. */
  get openColumns(): number[] {
    return [...this.heights.keys()].filter((col) => this.heights[col] < this.size.rows);
  }

  get hasFour(): boolean {
    const stride = BigInt(this.size.rows + 1);
    return [1n, stride - 1n, stride, stride + 1n].some((step) =>
      [this.mover, this.opponent].some((stones) => {
        const pairs = stones & (stones >> step);
        return (pairs & (pairs >> (2n * step))) !== 0n;
      }),
    );
  }

  get isOver(): boolean {
    return this.empties === 0 || this.hasFour;
  }

  bitAt(col: number, height: number): bigint {
    return 1n << BigInt(col * (this.size.rows + 1) + height);
  }

  play(col: number): GravityPosition {
    const height = this.heights[col];
    if (!(height < this.size.rows)) throw new RangeError(`Column ${col + 1} is full, or off the board.`);
    const stones = this.mover | this.bitAt(col, height);
    return new GravityPosition(this.size, this.opponent, stones, this.heights.with(col, height + 1));
  }
}
