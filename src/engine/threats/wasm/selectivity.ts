/* eslint-disable prefer-const -- The host may set these. */

/*
 * Pruning and reductions. They change only estimates, never a proof. The numbers are variables so that
 * `npm run tune -- search` can try others.
 */

/** Depth counts in fractions of a ply, so that a forced or likely move can cost less than an unlikely one. */
export const PLY = 16;

/** Move-ordering bonuses: for the killer move, and the most for the history heuristic. */
export let KILLER_BONUS = 85;
export let HISTORY_BONUS = 102;

export let DEFENCE_COST = 8;
export let NO_HASH_MOVE_REDUCTION = 7;
export let FUTILITY_MARGIN = 46;
export let FUTILITY_UNDER_THREAT = 360;
export let FUTILITY_PER_PLY = 72;
export let RAZOR_MARGIN = 275;
export let RAZOR_PER_PLY = 124;
/* A gap is how far a move's priority is below the best. The next two are the reductions for a gap of 1,024. */
export let REDUCTION_BY_GAP = 96;
export let DEFENCE_REDUCTION_BY_GAP = 72;
export let REDUCTION_BY_RANK = 32;
export let PV_REDUCTION_DISCOUNT = 7;
export let LOWEST_DEPTH = 24;

/** The depth that a move uses up: less against an open three, where there are few moves. */
export function costOfMove(isThreatened: bool): i32 {
  return isThreatened ? DEFENCE_COST : PLY;
}

/** Internal iterative reduction: a deep node with no hash move is badly ordered, so it is searched less deep. */
export function noHashMoveReduction(depth: i32): i32 {
  return depth > 3 * PLY ? NO_HASH_MOVE_REDUCTION : 0;
}

/** Reverse futility pruning: an evaluation this far above beta is returned without a search. */
export function futilityMargin(depth: i32, isThreatened: bool): i32 {
  return (isThreatened ? FUTILITY_UNDER_THREAT : FUTILITY_MARGIN) + (FUTILITY_PER_PLY * depth) / PLY;
}

/** Razoring: an evaluation this far below alpha is returned without searching the moves. */
export function razorMargin(depth: i32): i32 {
  return RAZOR_MARGIN + (RAZOR_PER_PLY * depth) / PLY;
}

/** Late-move reduction: how much less deep a move is tried first, by its rank in the order and by its gap. */
export function lateMoveReduction(rank: i32, gap: i32, isThreatened: bool, isPvNode: bool): i32 {
  if (rank === 0) return 0;
  const reduction = isThreatened
    ? (DEFENCE_REDUCTION_BY_GAP * gap) >> 10
    : ((REDUCTION_BY_GAP * gap) >> 10) + ((REDUCTION_BY_RANK * (32 - clz(rank))) >> 2);
  return max(0, isPvNode ? reduction - PV_REDUCTION_DISCOUNT : reduction);
}

/** Late-move pruning: whether a quiet move, and so every one after it, is too unlikely to try at all. */
export function isLateMovePruned(rank: i32, reducedDepth: i32): bool {
  return rank >= 3 && reducedDepth < -LOWEST_DEPTH;
}
