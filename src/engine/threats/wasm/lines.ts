import { isBare, MAX_RAYS, numberRays, rayCount } from './rays';
import { resetShapes, shapeOf } from './shapes';

/*
 * Here a line is not a win, but a pair of opposite rays: what a square sees along one of its four axes. Mirror images
 * share a number. Numbers are given on first use, so that the common lines' vectors lie close together in memory.
 */

/** Lines without a mark take the numbers below this. */
const BARE_LINES = 32;
export const MAX_LINES = BARE_LINES + (MAX_RAYS * (MAX_RAYS + 1)) / 2;

@unmanaged
export class Line {
  /** Side 0's shape in the low half, and side 1's in the high half. */
  shapes: u32;
  /** The line's number, or 0 until first use. */
  number: i32;
}

/** The table of lines is indexed by both rays. */
const LINES_SIZE = MAX_RAYS * MAX_RAYS * 8;
const LINES = memory.data(LINES_SIZE, 8);
const raysOfLine = changetype<StaticArray<u16>>(memory.data(MAX_LINES * 2));

export let lineCount = 0;

/** Resets the line tables, after a change of rules. */
export function resetLines(): void {
  numberRays();
  resetShapes();
  memory.fill(LINES, 0, LINES_SIZE);
  memory.fill(changetype<usize>(raysOfLine), 0, BARE_LINES * 2);
  lineCount = 1;
  for (let back = 0; back < rayCount; back++) {
    for (let forth = 0; forth <= back; forth++) {
      if (isBare(back) && isBare(forth)) registerLine(back, forth);
    }
  }
  lineCount = BARE_LINES;
}

export function lineOf(back: i32, forth: i32): Line {
  const line = entryOf(back, forth);
  if (line.number === 0) registerLine(back, forth);
  return line;
}

/** A line's two rays, a byte each. */
export function raysOf(line: i32): i32 {
  return raysOfLine[line];
}

/** Whether any of a square's lines, four numbers of 16 bits, has a mark on it. */
export function seesMark(lines: u64): bool {
  return (lines & ~(<u64>(BARE_LINES - 1) * 0x0001000100010001)) !== 0;
}

function entryOf(back: i32, forth: i32): Line {
  return changetype<Line>(LINES + (back * MAX_RAYS + forth) * 8);
}

function registerLine(back: i32, forth: i32): void {
  entryOf(back, forth).shapes = entryOf(forth, back).shapes = shapeOf(0, back, forth) | (shapeOf(1, back, forth) << 16);
  entryOf(back, forth).number = entryOf(forth, back).number = lineCount;
  raysOfLine[lineCount++] = <u16>(back | (forth << 8));
}
