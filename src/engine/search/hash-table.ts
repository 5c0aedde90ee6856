import { Dice } from '../dice.js';
import type { Limits } from './budget.js';
import { isLoss, isWin } from './scores.js';

/** What a stored score says of the true one. An exact score is both bounds. */
export const AT_LEAST = 1;
export const AT_MOST = 2;

/** No move is known. */
export const NO_MOVE = -1;
/** What `find` gives for a position that is not stored. */
export const MISSING = -1;

/** Random keys, two 32-bit halves for each side on each square. A position's hash is their XOR. */
export const HASH_KEYS = ((dice) => Int32Array.from({ length: 2048 * 4 }, () => dice.next()))(new Dice(1, 0));

const FIELDS = 4;
const MAX_ENTRIES = 1 << 20;

/** One search runs at a time in a thread, so they all share 16 MB. */
let memory: Int32Array | undefined;

/** What the search has learnt of positions that it may meet again. A newer entry replaces an older one. */
export class HashTable {
  private readonly entries: Int32Array;
  private readonly mask: number;

  /** Starts empty, so that a search repeats, and no larger than the search can fill, since clearing takes time. */
  constructor({ nodes, ms }: Limits) {
    const wanted = nodes ?? (ms === undefined ? MAX_ENTRIES : ms * 500);
    const size = Math.min(MAX_ENTRIES, 2 ** Math.ceil(Math.log2(wanted)));
    memory ??= new Int32Array(MAX_ENTRIES * FIELDS);
    this.entries = memory.fill(0, 0, size * FIELDS);
    this.mask = size - 1;
  }

  find(low: number, high: number): number {
    const entry = (low & this.mask) * FIELDS;
    const { entries } = this;
    return entries[entry] === low && entries[entry + 1] === high && entries[entry + 3] !== 0 ? entry : MISSING;
  }

  store(low: number, high: number, move: number, score: number, bound: number, depth: number, ply: number): void {
    const entry = (low & this.mask) * FIELDS;
    // A proof is kept as the distance from this position, which may be met again at another ply.
    const fromHere = isWin(score) ? score + ply : isLoss(score) ? score - ply : score;
    this.entries[entry] = low;
    this.entries[entry + 1] = high;
    this.entries[entry + 2] = (fromHere << 16) | (move + 1);
    this.entries[entry + 3] = (depth << 2) | bound;
  }

  move(entry: number): number {
    return entry === MISSING ? NO_MOVE : (this.entries[entry + 2] & 0xffff) - 1;
  }

  score(entry: number, ply: number): number {
    const fromHere = this.entries[entry + 2] >> 16;
    return isWin(fromHere) ? fromHere - ply : isLoss(fromHere) ? fromHere + ply : fromHere;
  }

  bound(entry: number): number {
    return this.entries[entry + 3] & 3;
  }

  depth(entry: number): number {
    return this.entries[entry + 3] >> 2;
  }
}
