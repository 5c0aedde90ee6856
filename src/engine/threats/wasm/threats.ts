import { hasFouls } from './rules';
import { FIVE, FOUL, FOUR, OPEN_FOUR, OPEN_THREE, OPEN_TWO, TWO } from './shapes';

/*
 * A pattern is one side's four shapes at a square, four bits each. Its threats say what playing there would force,
 * a bit each.
 */
export const MAKES_TWO = 1;
/** Two open threes: a foul for black in renju, unless one of them is a false three. */
export const MAKES_TWO_THREES = 2;
export const MAKES_FOUR = 4;
/** A four, and something in another direction to follow it up with. */
export const MAKES_FOUR_AND_MORE = 8;
export const MAKES_FOUR_AND_THREE = 16;
/** An open four, or two fours: a win in three plies. Never set on a square that may be a foul. */
export const MAKES_UNSTOPPABLE = 32;
export const MAKES_FIVE = 64;
/** An overline or two fours, which are fouls whatever stands elsewhere. */
export const MAKES_FOUL = 128;

const PATTERNS = 1 << 16;
/** Threats by pattern: first for a side without fouls, then for one with them. */
const table = changetype<StaticArray<u8>>(memory.data(2 * PATTERNS));
let blackOffset = 0;
let isFilled = false;

export function prepareThreats(): void {
  blackOffset = hasFouls(0) ? PATTERNS : 0;
  if (isFilled) return;
  isFilled = true;
  for (let pattern = 0; pattern < PATTERNS; pattern++) {
    table[pattern] = <u8>workOutThreats(pattern, false);
    table[PATTERNS + pattern] = <u8>workOutThreats(pattern, true);
  }
}

/** Maps both sides' patterns (16 bits each, side 0 low) to their threats (a byte each). */
export function threatsOf(patterns: u32): u32 {
  return (<u32>table[blackOffset + (patterns & 0xffff)]) | ((<u32>table[patterns >> 16]) << 8);
}

function workOutThreats(pattern: i32, canFoul: bool): i32 {
  let best = 0;
  let second = 0;
  let threes = 0;
  for (let shift = 0; shift < 16; shift += 4) {
    const shape = (pattern >> shift) & 15;
    if (shape === FIVE) return MAKES_TWO | MAKES_FIVE;
    if (shape >= OPEN_THREE && shape < FOUR) threes++;
    second = max(second, min(best, shape));
    best = max(best, shape);
  }
  if (canFoul && (best === FOUL || second >= FOUR)) return MAKES_TWO | MAKES_FOUL;

  let threats = best >= TWO ? MAKES_TWO : 0;
  if (threes >= 2) threats |= MAKES_TWO_THREES;
  if (best < FOUR) return threats;
  threats |= MAKES_FOUR;
  if (best === OPEN_FOUR || second >= OPEN_TWO) threats |= MAKES_FOUR_AND_MORE;
  if (best === OPEN_FOUR || second >= OPEN_THREE) threats |= MAKES_FOUR_AND_THREE;
  if ((best === OPEN_FOUR || second >= FOUR) && !(canFoul && threes >= 2)) threats |= MAKES_UNSTOPPABLE;
  return threats;
}
