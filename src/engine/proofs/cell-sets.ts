import { bitCount, lowestBit } from '../exact/bits.js';

/** A proof numbers the cells that still matter from 0, and holds a set of them in two 32-bit halves. */
export const MOST_CELLS = 64;

/** No board with more open spans for a side than this is within reach of a proof. */
export const MOST_SPANS = 64;

/** What a span counts for: each cell that it lacks halves that. */
export const WORTH_BY_SIZE = Float64Array.from({ length: MOST_CELLS + 1 }, (_, size) => 0.5 ** size);

export const lowBitOf = (cell: number) => (cell < 32 ? 1 << cell : 0);
export const highBitOf = (cell: number) => (cell < 32 ? 0 : 1 << cell);

/** Writes the members of a set to the start of `cells`, and gives their count. */
export function listCells(low: number, high: number, cells: Uint8Array): number {
  let count = 0;
  for (let rest = low; rest !== 0; rest &= rest - 1) cells[count++] = lowestBit(rest);
  for (let rest = high; rest !== 0; rest &= rest - 1) cells[count++] = 32 + lowestBit(rest);
  return count;
}

/**
 * One side's open spans: of each, the empty cells that the side needs to make it a line.
 * A span that holds another is left out, since it cannot be filled first.
 */
export class Spans {
  count = 0;
  readonly low = new Int32Array(MOST_SPANS);
  readonly high = new Int32Array(MOST_SPANS);

  sizeOf(span: number): number {
    return bitCount(this.low[span]) + bitCount(this.high[span]);
  }

  push(low: number, high: number): void {
    this.low[this.count] = low;
    this.high[this.count++] = high;
  }

  /** Adds a span, unless it holds one of the first `among`. */
  pushIfNeeded(low: number, high: number, among = this.count): void {
    for (let span = 0; span < among; span++) {
      if (((this.low[span] & ~low) | (this.high[span] & ~high)) === 0) return;
    }
    this.push(low, high);
  }

  /** Becomes `spans` after their own side has taken `cell`. */
  setAfterOwnMove(spans: Spans, cell: number): void {
    const low = lowBitOf(cell);
    const high = highBitOf(cell);
    this.count = 0;
    for (let span = 0; span < spans.count; span++) {
      if ((spans.low[span] & low) | (spans.high[span] & high))
        this.push(spans.low[span] ^ low, spans.high[span] ^ high);
    }
    // Only a span that has shrunk can have come to lie within another.
    const shrunk = this.count;
    for (let span = 0; span < spans.count; span++) {
      if ((spans.low[span] & low) | (spans.high[span] & high)) continue;
      this.pushIfNeeded(spans.low[span], spans.high[span], shrunk);
    }
  }

  /** Becomes `spans` after the other side has taken `cell`. */
  setAfterBlock(spans: Spans, cell: number): void {
    const low = lowBitOf(cell);
    const high = highBitOf(cell);
    this.count = 0;
    for (let span = 0; span < spans.count; span++) {
      if (((spans.low[span] & low) | (spans.high[span] & high)) === 0) this.push(spans.low[span], spans.high[span]);
    }
  }
}
