import { FIVE, FOUR, OPEN_FOUR, OPEN_THREE, OPEN_TWO, THREE } from './shapes.js';

/* A threat sums up a cell's four shapes for one side: what playing there would force. Weakest first. */
export const NO_THREAT = 0;
export const MAKES_TWO_TWOS = 1;
export const MAKES_THREE = 2;
/** "And more": another direction gains something to follow up with. */
export const MAKES_THREE_AND_MORE = 3;
export const MAKES_TWO_THREES = 4;
export const MAKES_FOUR = 5;
export const MAKES_FOUR_AND_MORE = 6;
export const MAKES_FOUR_AND_THREE = 7;
/** An open four, or two fours: a win in three plies. */
export const MAKES_UNSTOPPABLE = 8;
export const MAKES_FIVE = 9;
export const THREAT_COUNT = 10;

/** The threat of a cell, given its best shape and the best of its other three. */
export function threatOf(best: number, second: number): number {
  if (best === FIVE) return MAKES_FIVE;
  if (best === OPEN_FOUR || second === FOUR) return MAKES_UNSTOPPABLE;
  if (best === FOUR) {
    if (second >= OPEN_THREE) return MAKES_FOUR_AND_THREE;
    return second >= OPEN_TWO ? MAKES_FOUR_AND_MORE : MAKES_FOUR;
  }
  if (second >= OPEN_THREE) return MAKES_TWO_THREES;
  if (best >= OPEN_THREE) return second >= OPEN_TWO ? MAKES_THREE_AND_MORE : MAKES_THREE;
  return best <= THREE && second >= OPEN_TWO ? MAKES_TWO_TWOS : NO_THREAT;
}
