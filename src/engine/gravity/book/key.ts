import type { GravityPosition, Size } from '../position.js';

export const BOOK_SIZE: Size = { rows: 6, cols: 7 };

/** With more stones, a key would not fit 32 bits. */
export const MOST_BOOK_STONES = 14;

export interface Key {
  key: number;
  /** Turns a column of the position into that of its entry, or back. */
  orient: (col: number) => number;
}

/**
 * A position shares its key with its mirror image. In base 3, the key lists the columns from the bottom up, with 1 for
 * the mover, 2 for the opponent and 0 between columns. So few stones make a small key.
 */
export function keyOf(position: GravityPosition): Key {
  const columns = position.heights.map((height, col) => {
    let digits = '';
    for (let row = 0; row < height; row++) digits += position.mover & position.bitAt(col, row) ? '1' : '2';
    return digits;
  });
  const [own, mirrored] = [columns, columns.toReversed()].map((each) => parseInt(each.join('0'), 3));
  return { key: Math.min(own, mirrored), orient: (col) => (mirrored < own ? BOOK_SIZE.cols - 1 - col : col) };
}
