import { readFileSync } from 'node:fs';
import { BUILT } from '../core.js';
import type { GravityPosition } from '../position.js';
import { decode, type Entries, type Entry } from './format.js';
import { BOOK_SIZE, keyOf, MOST_BOOK_STONES } from './key.js';

let entries: Entries | undefined;

/** The opening book's entry for a position, if it has one. `npm run book` makes the book, and the first call reads it. */
export function findInBook(position: GravityPosition): Entry | undefined {
  const { rows, cols } = position.size;
  if (rows !== BOOK_SIZE.rows || cols !== BOOK_SIZE.cols || position.stones > MOST_BOOK_STONES) return undefined;
  entries ??= decode(readFileSync(new URL('book.bin', BUILT)));
  const { key, orient } = keyOf(position);
  const index = binarySearch(entries.keys, key);
  if (index === null) return undefined;
  const entry = entries.at(index);
  return { ...entry, col: orient(entry.col) };
}

function binarySearch(keys: Uint32Array, key: number): number | null {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keys[middle] < key) low = middle + 1;
    else high = middle;
  }
  return keys[low] === key ? low : null;
}
