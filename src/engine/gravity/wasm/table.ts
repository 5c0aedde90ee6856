import { cols, mirror, rows } from './bitboard';
import { NO_BOUND } from './scores';

/*
 * The transposition table. A new entry always replaces the old one. An entry has 64 bits:
 *
 *   | the low 48 bits of the hash | lower bound: 8 | upper bound: 8 |
 *
 * The hash's other 16 bits are part of the entry's index, and no two positions share a hash, so a hit is never false.
 *
 * A read from main memory costs more than searching a node. So positions near the end of the game, which are many and
 * quick to search again, have a small part of their own that stays in the CPU's cache.
 */

const SMALL_INDEX_BITS = 16;
const LARGE_INDEX_BITS = 21;
const LEAST_EMPTIES_IN_LARGE = 25;

const SMALL_BYTES: usize = 8 << SMALL_INDEX_BITS;
const BYTES = SMALL_BYTES + (8 << LARGE_INDEX_BITS);
const PAGE_BITS = 12;
const PAGES = <i32>(BYTES >> PAGE_BITS);

/** Later positions are seldom reached from both sides, so mirroring them costs more than it saves. */
const MOST_STONES_TO_MIRROR = 10;

/** The OS commits pages only on first use. */
const ENTRIES = heap.alloc(BYTES);
/** A byte for each page, set once it is written, so that clearing after a short search is quick. */
const DIRTY_PAGES = memory.data(PAGES);

export function clearTable(): void {
  for (let page = 0; page < PAGES; page++) {
    if (load<bool>(DIRTY_PAGES + page)) memory.fill(ENTRIES + (page << PAGE_BITS), 0, 1 << PAGE_BITS);
  }
  memory.fill(DIRTY_PAGES, 0, PAGES);
}

/**
 * A column of h stones adds 2^h - 1 to the mover's stones in it, which gives each height a range of its own. So the sum
 * identifies the position, and multiplying by an odd number mixes its bits and loses none (Fibonacci hashing).
 */
export function hashOf(mover: u64, occupied: u64, empties: i32): u64 {
  let key = mover + occupied;
  if (rows * cols - empties <= MOST_STONES_TO_MIRROR) key = min(key, mirror(key));
  return key * 0x9e3779b97f4a7c15;
}

function offsetOf(hash: u64, empties: i32): usize {
  return empties < LEAST_EMPTIES_IN_LARGE
    ? (<usize>(hash >> (64 - SMALL_INDEX_BITS))) << 3
    : SMALL_BYTES + ((<usize>(hash >> (64 - LARGE_INDEX_BITS))) << 3);
}

/** A position's two bounds, each as its distance from no bound at all, so that 0 says nothing. */
export type Bounds = i32;

export function probe(hash: u64, empties: i32): Bounds {
  const rest = load<u64>(ENTRIES + offsetOf(hash, empties)) ^ (hash << 16);
  return <Bounds>select<u64>(0, rest, rest >> 16);
}

export function save(hash: u64, empties: i32, bounds: Bounds): void {
  const offset = offsetOf(hash, empties);
  store<u64>(ENTRIES + offset, (hash << 16) | (<u64>bounds));
  store<bool>(DIRTY_PAGES + (offset >> PAGE_BITS), true);
}

export function lowerBound(bounds: Bounds): i32 {
  return NO_BOUND + (bounds >> 8);
}

export function upperBound(bounds: Bounds): i32 {
  return -NO_BOUND - (bounds & 0xff);
}

export function withLowerBound(bounds: Bounds, score: i32): Bounds {
  return ((score - NO_BOUND) << 8) | (bounds & 0xff);
}

export function withUpperBound(bounds: Bounds, score: i32): Bounds {
  return (bounds & 0xff00) | (-NO_BOUND - score);
}
