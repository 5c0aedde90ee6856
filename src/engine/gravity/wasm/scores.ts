/*
 * A score is for the side to move: 0 for a draw, and for a win the number of turns that the winner had left on the
 * board, the winning one included. A loss is the negative. It depends on the empty cells alone, so it is the same
 * all along a line of best play, whoever began and however the stones were placed.
 */

/** The score of a win by a stone that is dropped while `empties` cells are empty. */
export function winWith(empties: i32): i32 {
  return max(0, empties + 1) >> 1;
}

export const NO_BOUND = -64;
