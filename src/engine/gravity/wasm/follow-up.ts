import { cellsUpTo, columnsWith, count, evenRows, firstOf } from './bitboard';
import { hasFour } from './lines';
import { NO_BOUND, winWith } from './scores';

/*
 * Bounds without search, from a pairing strategy: Victor Allis's claimeven, with his odd threats.
 *
 * The side that has just moved, the follower, answers each move of the leader on top of it. So the cells of a column
 * pair up from its end down, and the follower gets the upper one of each pair. A column ends at its top, or at a threat
 * of the follower, who wins there. Some columns have one cell left over at the bottom. These cells pair up with each
 * other, so there must be an even number of them, and the leader may get any.
 *
 *   F . F F      x  a stone
 *   L . L L      T  the follower's threat, which ends its column
 *   F T F F      F  the follower gets it
 *   L L L L      L  the leader gets it
 *   x ? ? x      ?  left over
 *   x x x x
 *
 * If all that the leader may get makes no four, the follower cannot lose.
 */

/** A lower bound on the follower's score, or `NO_BOUND`. It looks no further once it has `goal`. */
export function followUpBound(follower: u64, leader: u64, empty: u64, playable: u64, threats: u64, goal: i32): i32 {
  // A playable threat ends no column, since the leader blocks it.
  let ends = threats & ~playable;
  if (!ends && goal > 1) return NO_BOUND;
  // A threat on an odd row changes who gets the cells under it, which may not suit. They are given up one by one.
  while (true) {
    const bound = boundWithEnds(follower, leader, empty, playable, ends);
    const oddEnds = ends & ~evenRows;
    if (bound >= goal || !oddEnds) return bound;
    ends ^= firstOf(oddEnds);
  }
}

function boundWithEnds(follower: u64, leader: u64, empty: u64, playable: u64, ends: u64): i32 {
  const reachable = cellsUpTo(ends) & empty;
  if (count(reachable) & 1) return NO_BOUND;

  const lastCells = reachable & ~(reachable >> 1);
  const endingOnOdd = columnsWith(lastCells & ~evenRows);
  const claimed = reachable & (evenRows ^ endingOnOdd) & ~playable;
  if (inline.always(hasFour(leader | (reachable ^ claimed)))) return NO_BOUND;

  // At the latest, a threat is played as the last reachable cell.
  if (ends) return winWith(count(empty ^ reachable) + 1);
  return hasFour(follower | claimed) ? 1 : 0;
}
