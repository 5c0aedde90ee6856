/*
 * A bitboard is a set of cells in 64 bits. Each column has a spare bit above its top cell, which stops lines and
 * carries from running into the next column. These are the bits of 4 rows and 5 columns:
 *
 *   4  9 14 19 24   spare
 *   3  8 13 18 23
 *   2  7 12 17 22
 *   1  6 11 16 21
 *   0  5 10 15 20   bottom
 */

export let rows = 0;
export let cols = 0;
/** The shift from a cell to its right neighbour. The diagonals are one less and one more. */
export let stride: u64 = 0;

export let allCells: u64 = 0;
export let bottomRow: u64 = 0;
export let spareRow: u64 = 0;
/** The top row, and every second row below it. On 6 rows they are the 2nd, 4th and 6th, hence the name. */
export let evenRows: u64 = 0;

export function setSize(rowCount: i32, colCount: i32): void {
  rows = rowCount;
  cols = colCount;
  stride = rows + 1;
  bottomRow = 0;
  for (let col = 0; col < cols; col++) bottomRow = (bottomRow << stride) | 1;
  spareRow = bottomRow << rows;
  allCells = spareRow - bottomRow;
  evenRows = 0;
  for (let row = rows - 1; row >= 0; row -= 2) evenRows |= bottomRow << row;
}

export function count(cells: u64): i32 {
  return <i32>popcnt(cells);
}

export function firstOf(cells: u64): u64 {
  return cells & -cells;
}

export function columnOf(cell: u64): i32 {
  return <i32>(ctz(cell) / stride);
}

/**
 * The lowest empty cell of each column. Adding 1 to a column carries through its stones:
 *
 *   . . .       . . .       . x .
 *   . x .   +   . . .   =   x . .
 *   x x .       x x x       . . x
 */
export function playableCells(occupied: u64): u64 {
  return (occupied + bottomRow) & allCells;
}

/**
 * In each column, the cells up to the lowest of `limits`, or all if it has none. Subtracting 1 flips just those bits:
 *
 *   x . .        . x .
 *   x . .   ->   x x .
 *   . . x        x x x
 */
export function cellsUpTo(limits: u64): u64 {
  const stops = limits | spareRow;
  return ((stops - bottomRow) ^ stops) & allCells;
}

/**
 * The whole of each column that holds one of `cells`. Subtracting 1 borrows the spare bit of the other columns only,
 * and a spare bit less its bottom bit is a full column:
 *
 *   . . .        x . x        . . .   spare
 *   x . .   ->   . . .   ->   x . x
 *   . . x        . . .        x . x
 */
export function columnsWith(cells: u64): u64 {
  const spares = ((cells | spareRow) - bottomRow) & spareRow;
  return spares - (spares >> rows);
}

/** Swaps left and right. */
export function mirror(bits: u64): u64 {
  const column = ((<u64>1) << stride) - 1;
  let mirrored: u64 = 0;
  for (let col = 0; col < cols; col++) {
    mirrored = (mirrored << stride) | (bits & column);
    bits >>= stride;
  }
  return mirrored;
}
