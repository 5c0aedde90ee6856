import { isBare, numberRays, rayCount } from './rays';
import { forgetShapes, shapeOf } from './shapes';

/*
 * A line is a pair of opposite rays, a byte each: what a square sees along one of its four axes. Lines are numbered
 * when first met, a line and its mirror image alike, so that the common ones lie close together in the network's table.
 */

/** Lines without a mark take the numbers below this. */
const BARE_LINES = 32;
export const MAX_LINES = BARE_LINES + (172 * 173) / 2;

const FACTS_SIZE = 256 * 256 * 4;
const facts = changetype<StaticArray<u32>>(memory.data(FACTS_SIZE));
const raysOfLine = changetype<StaticArray<u16>>(memory.data(MAX_LINES * 2));

export let lineCount = 0;

/** Starts anew, for other rules. */
export function forgetLines(): void {
  numberRays();
  forgetShapes();
  memory.fill(changetype<usize>(facts), 0, FACTS_SIZE);
  memory.fill(changetype<usize>(raysOfLine), 0, BARE_LINES * 2);
  lineCount = 1;
  for (let back = 0; back < rayCount; back++) {
    for (let forth = 0; forth <= back; forth++) {
      if (isBare(back) && isBare(forth)) learn(back | (forth << 8));
    }
  }
  lineCount = BARE_LINES;
}

/** All that a move must know of a line, in one word: see `numberIn` and `shapesIn`. */
export function factsOf(rays: i32): u32 {
  const known = facts[rays];
  return known !== 0 ? known : learn(rays);
}

export function numberIn(lineFacts: u32): u32 {
  return lineFacts >> 8;
}

/** Side 0's shape in the low half of a word, and side 1's in the high half. */
export function shapesIn(lineFacts: u32): u32 {
  return (lineFacts & 0x0f) | ((lineFacts & 0xf0) << 12);
}

export function raysOf(line: i32): i32 {
  return raysOfLine[line];
}

/** Whether any of a square's lines, four numbers of 16 bits, has a mark on it. */
export function seesMark(lines: u64): bool {
  return (lines & ~(<u64>(BARE_LINES - 1) * 0x0001000100010001)) !== 0;
}

function learn(rays: i32): u32 {
  const back = rays & 0xff;
  const forth = rays >> 8;
  const learnt: u32 = (lineCount << 8) | (shapeOf(1, back, forth) << 4) | shapeOf(0, back, forth);
  raysOfLine[lineCount++] = <u16>rays;
  facts[rays] = learnt;
  facts[forth | (back << 8)] = learnt;
  return learnt;
}
