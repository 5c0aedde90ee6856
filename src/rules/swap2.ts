import type { Rules } from './rules.js';

/**
 * A choice in swap2: the colour to play, or `placeTwo` to add a white and a black stone and let the opener choose.
 */
export type Take = 'black' | 'white' | 'placeTwo';

/** How many stones stand at the first choice, and at the one that follows `placeTwo`. */
export const SWAP2_STONES = { opening: 3, extended: 5 };

/** With a shorter line, the three black stones of an opening could win. */
export const SWAP2_MIN_WIN_LENGTH = 4;

export function suitsSwap2({ winLength, maxMarks, gravity }: Rules): boolean {
  return winLength >= SWAP2_MIN_WIN_LENGTH && maxMarks === null && !gravity;
}
