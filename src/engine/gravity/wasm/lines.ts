import { stride } from './bitboard';

/* Lines of four, found on the whole board at once. `step` is the shift from one cell of a line to the next. */

/**
 * The first cell of each line that lies wholly in `cells`. A four is two pairs:
 *
 *   cells   x x x x . x x
 *   pairs   x x x . . x .
 *   fours   x . . . . . .
 */
export function linesWithin(cells: u64, step: u64): u64 {
  const pairs = cells & (cells >> step);
  return pairs & (pairs >> (2 * step));
}

/**
 * The first cell of each line that has any of `cells`, lines that leave the board included:
 *
 *   cells   . . . . x . .
 *   lines   . x x x x . .
 */
export function linesThrough(cells: u64, step: u64): u64 {
  const pairs = cells | (cells >> step);
  return pairs | (pairs >> (2 * step));
}

export function hasFour(cells: u64): bool {
  const slanting = linesWithin(cells, stride - 1) | linesWithin(cells, stride + 1);
  return (linesWithin(cells, 1) | linesWithin(cells, stride) | slanting) !== 0;
}

/** A side's threats: the empty cells, playable or not, that would complete a four of its `stones`. */
export function threatsOf(stones: u64, empty: u64): u64 {
  const vertical = (stones << 1) & (stones << 2) & (stones << 3);
  const slanting = inline.always(gapsAlong(stones, stride - 1)) | inline.always(gapsAlong(stones, stride + 1));
  return (vertical | inline.always(gapsAlong(stones, stride)) | slanting) & empty;
}

/**
 * The cells `?` that have two stones on one side, and a third beyond them or on the other side:
 *
 *   x x x ?     x x ? x     ? x x x     x ? x x
 */
function gapsAlong(stones: u64, step: u64): u64 {
  const oneBefore = stones << step;
  const oneAfter = stones >> step;
  const twoBefore = oneBefore & (oneBefore << step);
  const twoAfter = oneAfter & (oneAfter >> step);
  return (twoBefore & ((twoBefore << step) | oneAfter)) | (twoAfter & ((twoAfter >> step) | oneBefore));
}

/** The moves after which the opponent cannot win at once: they block a playable threat, and are not under a threat. */
export function safeMoves(playable: u64, opponentThreats: u64): u64 {
  const blocks = playable & opponentThreats;
  if (blocks & (blocks - 1)) return 0;
  return (blocks ? blocks : playable) & ~(opponentThreats >> 1);
}
