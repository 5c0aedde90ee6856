import { bitCount, lowestBit } from '../exact/bits.js';

/** A proof numbers its cells from 0, and stores a set of them as 64 bits, in a `low` and a `high` half. */
export const MOST_CELLS = 64;

/** No proof is tried if a side has more open spans than this. */
export const MOST_SPANS = 64;

/** A span's weight, by its number of empty cells: see `isBelowErdosSelfridge`. */
export const WORTH_BY_SIZE = Float64Array.from({ length: MOST_CELLS + 1 }, (_, size) => 0.5 ** size);

export const lowBitOf = (cell: number) => (cell < 32 ? 1 << cell : 0);
export const highBitOf = (cell: number) => (cell < 32 ? 0 : 1 << cell);

/** Writes the cells of a 64-bit set to the start of `cells`, and returns their count. */
export function listCells(low: number, high: number, cells: Uint8Array): number {
  let count = 0;
  for (let rest = low; rest !== 0; rest &= rest - 1) cells[count++] = lowestBit(rest);
  for (let rest = high; rest !== 0; rest &= rest - 1) cells[count++] = 32 + lowestBit(rest);
  return count;
}

/**
 * One side's unblocked spans, each as the set of its empty cells. A span that holds all of another's cells is
 * left out, since the other is always filled as soon.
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

  /** Adds a span, unless it is a superset of one of the first `among` spans. */
  pushIfNeeded(low: number, high: number, among = this.count): void {
    for (let span = 0; span < among; span++) {
      if (((this.low[span] & ~low) | (this.high[span] & ~high)) === 0) return;
    }
    this.push(low, high);
  }

  /** Sets this to `spans` as they are after their owner plays `cell`. */
  setAfterOwnMove(spans: Spans, cell: number): void {
    const low = lowBitOf(cell);
    const high = highBitOf(cell);
    this.count = 0;
    for (let span = 0; span < spans.count; span++) {
      if ((spans.low[span] & low) | (spans.high[span] & high))
        this.push(spans.low[span] ^ low, spans.high[span] ^ high);
    }
    // Only a span that shrank can have become a subset of another.
    const shrunk = this.count;
    for (let span = 0; span < spans.count; span++) {
      if ((spans.low[span] & low) | (spans.high[span] & high)) continue;
      this.pushIfNeeded(spans.low[span], spans.high[span], shrunk);
    }
  }

  /** Sets this to `spans` as they are after the opponent plays `cell`. */
  setAfterBlock(spans: Spans, cell: number): void {
    const low = lowBitOf(cell);
    const high = highBitOf(cell);
    this.count = 0;
    for (let span = 0; span < spans.count; span++) {
      if (((spans.low[span] & low) | (spans.high[span] & high)) === 0) this.push(spans.low[span], spans.high[span]);
    }
  }
}
