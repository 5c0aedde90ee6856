import type { Limits } from '../search/budget.js';
import type { DropBoard } from './board.js';

/** What an entry's score is. An exact one is both bounds, and the entry of an unknown position has neither. */
export const LOWER_BOUND = 1;
export const UPPER_BOUND = 2;

/** A number with these fields: `| score: 16 | depth: 8 | column + 1: 6 | bounds: 2 |`. */
export type Entry = number;

export const scoreIn = (entry: Entry) => entry >> 16;
export const depthIn = (entry: Entry) => (entry >> 8) & 0xff;
/** The best move, or -1. */
export const columnIn = (entry: Entry) => ((entry >> 2) & 0x3f) - 1;

const FIELDS = 3;
const INDEX_BITS = { least: 8, most: 18 };
const NODES_IN_A_MS = 1000;

/** A transposition table of at most 3 MB, for one search. A new entry always replaces the old. */
export class DropTable {
  private readonly slots: Int32Array;
  private readonly mask: number;

  /** A short search gets a small table, which is quicker to allocate. */
  constructor({ nodes = Infinity, ms = Infinity }: Limits) {
    const bits = Math.ceil(Math.log2(Math.max(1, Math.min(nodes, ms * NODES_IN_A_MS))));
    this.mask = (1 << Math.max(INDEX_BITS.least, Math.min(INDEX_BITS.most, bits))) - 1;
    this.slots = new Int32Array(FIELDS * (this.mask + 1));
  }

  find({ hashLow, hashHigh }: DropBoard): Entry {
    const { slots } = this;
    const slot = FIELDS * (hashLow & this.mask);
    return slots[slot] === hashLow && slots[slot + 1] === hashHigh ? slots[slot + 2] : 0;
  }

  store({ hashLow, hashHigh }: DropBoard, score: number, bounds: number, col: number, depth = 0): void {
    const slot = FIELDS * (hashLow & this.mask);
    this.slots[slot] = hashLow;
    this.slots[slot + 1] = hashHigh;
    this.slots[slot + 2] = (score << 16) | (depth << 8) | ((col + 1) << 2) | bounds;
  }
}
