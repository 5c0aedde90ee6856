import { frameAt, ply } from './board';
import { NO_SQUARE } from './grid';
import { isLoss, isWin } from './scores';

/* The transposition table. */

/* Bound flags of a stored score. An exact score has both. */
export const LOWER_BOUND = 1;
export const UPPER_BOUND = 2;

@unmanaged
export class Entry {
  hash: u64;
  move: u16;
  /** The score. A win or loss counts its plies from this position, since the position may recur at another ply. */
  scoreFromHere: i16;
  depth: i16;
  bound: u8;
  /** Which search stored the entry. */
  age: u8;

  get score(): i32 {
    const score = <i32>this.scoreFromHere;
    return isWin(score) ? score - ply : isLoss(score) ? score + ply : score;
  }
}

const ENTRY_SIZE = 16;
/** Each hash maps to a bucket of two entries. */
const BUCKET_SIZE = 2 * ENTRY_SIZE;
const MAX_BYTES = 16 << 20;

/** The OS commits pages only on first use, so short searches use little of this allocation. */
const ENTRIES = (heap.alloc(MAX_BYTES + 64) + 63) & ~63;
let bucketMask: usize = 0;
let age: u8 = 0;

/** Sizes the table for `nodes`, since a small one is quicker to clear and stays in the CPU cache. */
export function openTable(nodes: i32, keep: bool): void {
  const bytes = min(MAX_BYTES, ENTRY_SIZE << (32 - clz(min(max(nodes, 64), 1 << 24) >> 1)));
  bucketMask = bytes - BUCKET_SIZE;
  age++;
  if (!keep) memory.fill(ENTRIES, 0, bytes);
}

/** Looks up the current position in the transposition table. */
export function probe(): Entry | null {
  const hash = frameAt(ply).hash;
  const first = entryAt(hash, 0);
  if (first.hash === hash) return first;
  const second = entryAt(hash, 1);
  return second.hash === hash ? second : null;
}

export function hashMove(): i32 {
  const entry = probe();
  return entry ? entry.move : NO_SQUARE;
}

export function storeEntry(move: i32, score: i32, bound: i32, depth: i32): void {
  const hash = frameAt(ply).hash;
  const first = entryAt(hash, 0);
  const second = entryAt(hash, 1);
  const takesFirst = first.hash === hash || (second.hash !== hash && worthOf(first) <= worthOf(second));
  const entry = takesFirst ? first : second;
  entry.hash = hash;
  entry.move = <u16>move;
  entry.scoreFromHere = <i16>(isWin(score) ? score + ply : isLoss(score) ? score - ply : score);
  entry.depth = <i16>depth;
  entry.bound = <u8>bound;
  entry.age = age;
}

function entryAt(hash: u64, slot: i32): Entry {
  return changetype<Entry>(ENTRIES + ((<usize>hash) & bucketMask) + slot * ENTRY_SIZE);
}

/** The replacement policy: unused entries go first, then those of earlier searches, then the shallower. */
function worthOf(entry: Entry): i32 {
  return entry.bound === 0 ? i32.MIN_VALUE : <i32>entry.depth - (entry.age === age ? 0 : 1 << 16);
}
