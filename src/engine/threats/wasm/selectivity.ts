/* eslint-disable prefer-const -- The host may set these. */

/*
 * Where the search spends its nodes: which moves it follows less far, and which positions it judges by their estimate
 * alone. None of this can make a proof. The numbers are variables so that `npm run tune -- search` can try others.
 */

/** Depth counts in fractions of a ply, so that a forced or likely move can cost less than an unlikely one. */
export const PLY = 16;

/** What a move's priority gains for being the last to refute at this ply, and at most for refuting anywhere. */
export let KILLER_BONUS = 85;
export let HISTORY_BONUS = 102;

export let DEFENCE_COST = 8;
export let IGNORANCE_COST = 7;
export let SAFE_LEAD = 46;
export let SAFE_LEAD_UNDER_THREAT = 360;
export let SAFE_LEAD_PER_PLY = 72;
export let HOPELESS_LAG = 275;
export let HOPELESS_LAG_PER_PLY = 124;
/* Reductions by gap are in 1024ths of depth for each point of priority. */
export let REDUCTION_BY_GAP = 96;
export let DEFENCE_REDUCTION_BY_GAP = 72;
export let REDUCTION_BY_RANK = 32;
export let PRINCIPAL_RELIEF = 7;
export let LOWEST_DEPTH = 24;

/** Against an open three there are few moves, so following one costs less. */
export function costOfMove(isThreatened: bool): i32 {
  return isThreatened ? DEFENCE_COST : PLY;
}

/** Internal iterative reduction: a deep node without a known move is badly ordered, and a shallower search finds one. */
export function costOfIgnorance(depth: i32): i32 {
  return depth > 3 * PLY ? IGNORANCE_COST : 0;
}

/** The futility margin: an estimate this far above beta is trusted without a search. */
export function safeLead(depth: i32, isThreatened: bool): i32 {
  return (isThreatened ? SAFE_LEAD_UNDER_THREAT : SAFE_LEAD) + (SAFE_LEAD_PER_PLY * depth) / PLY;
}

/** The razoring margin: likewise, this far below alpha. */
export function hopelessLag(depth: i32): i32 {
  return HOPELESS_LAG + (HOPELESS_LAG_PER_PLY * depth) / PLY;
}

/** Late-move reduction: how much less deep a move is tried first, for its rank and for the priority that it lacks. */
export function reductionOf(rank: i32, gap: i32, isThreatened: bool, isPrincipal: bool): i32 {
  if (rank === 0) return 0;
  const reduction = isThreatened
    ? (DEFENCE_REDUCTION_BY_GAP * gap) >> 10
    : ((REDUCTION_BY_GAP * gap) >> 10) + ((REDUCTION_BY_RANK * (32 - clz(rank))) >> 2);
  return max(0, isPrincipal ? reduction - PRINCIPAL_RELIEF : reduction);
}

/** Late-move pruning: whether a quiet move, and so every one after it, is too unlikely to try at all. */
export function isBeyondReach(rank: i32, reducedDepth: i32): bool {
  return rank >= 3 && reducedDepth < -LOWEST_DEPTH;
}
