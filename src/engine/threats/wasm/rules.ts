/* The rules of the current game. Sides are numbered, and the one that moves first is 0. */

export const BLACK = 0;

/* What a square holds. A side's mark is its number plus one, so the bitwise OR of both marks is `WALL`. */
export const EMPTY = 0;
export const WALL = 3;

export const MAX_REACH = 5;

export let winLength = 0;
export let overlineWins = true;
export let blockedWins = true;
export let isRenju = false;
/** How many squares away a mark can affect a square's shape. */
export let reach = 0;

/** Sets the rules, and returns whether they changed. */
export function setLineRules(length: i32, overlines: bool, blocked: bool, renju: bool): bool {
  if (length === winLength && overlines === overlineWins && blocked === blockedWins && renju === isRenju) return false;
  winLength = length;
  overlineWins = overlines;
  blockedWins = blocked;
  isRenju = renju;
  // Unless every long enough run wins, the square just past a line matters too.
  reach = overlines && blocked && !renju ? length - 1 : length;
  return true;
}

export function markOf(side: i32): i32 {
  return side + 1;
}

export function hasFouls(side: i32): bool {
  return isRenju && side === BLACK;
}
