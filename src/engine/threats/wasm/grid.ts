import { EMPTY, WALL } from './rules';

/*
 * A padded (mailbox) board: a square is an index into it, and a border of walls saves every bounds check. One column of
 * wall serves as both the right edge of a row and the left edge of the next.
 */

export const MAX_SQUARES = 1024;
/** Stands for no move. Square 0 is always a wall. */
export const NO_SQUARE = 0;

export const marks = changetype<StaticArray<u8>>(memory.data(MAX_SQUARES));
/** The index offset to the next square along each axis. */
export const steps = changetype<StaticArray<i32>>(memory.data(4 * 4));
/** Each square's row * 64 + column. The difference of two then stands for an offset in rows and columns. */
export const pointOf = changetype<StaticArray<i16>>(memory.data(MAX_SQUARES * 2));
export const POINTS_PER_ROW = 64;

/** The board's squares lie from `FIRST_SQUARE` to just before `endSquare`. */
export const FIRST_SQUARE = 32;
export let endSquare = 0;
let cols = 0;

export function clearGrid(rowCount: i32, colCount: i32): void {
  cols = colCount;
  endSquare = FIRST_SQUARE + rowCount * (cols + 1);
  steps[0] = 1;
  steps[1] = cols + 1;
  steps[2] = cols + 2;
  steps[3] = cols;
  memory.fill(changetype<usize>(marks), <u8>WALL, MAX_SQUARES);
  for (let cell = 0; cell < rowCount * cols; cell++) {
    const square = squareOf(cell);
    marks[square] = <u8>EMPTY;
    pointOf[square] = <i16>((cell / cols) * POINTS_PER_ROW + (cell % cols));
  }
}

export function isEmpty(square: i32): bool {
  return <i32>marks[square] === EMPTY;
}

/** Converts the host's cell index, or -1 for none, to a square. */
export function squareOf(cell: i32): i32 {
  return cell < 0 ? NO_SQUARE : FIRST_SQUARE + cell + cell / cols;
}

export function cellOf(square: i32): i32 {
  return square === NO_SQUARE ? -1 : rowOf(square) * cols + colOf(square);
}

export function rowOf(square: i32): i32 {
  return <i32>pointOf[square] / POINTS_PER_ROW;
}

export function colOf(square: i32): i32 {
  return <i32>pointOf[square] % POINTS_PER_ROW;
}

/** The first square past the run of `mark` that touches `square` in the direction of `step`. */
export function pastRun(square: i32, step: i32, mark: i32): i32 {
  do square += step;
  while (<i32>marks[square] === mark);
  return square;
}
