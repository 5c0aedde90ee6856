/*
 * Where the search spends its nodes: which moves it follows less far, and which positions it judges
 * by their estimate alone. The numbers are tuned by self-play. None of them can make a proof.
 */

/** Depth counts in fractions of a ply, so that a forced or likely move can cost less than an unlikely one. */
export const PLY = 16;

/** Against an open three there are few moves, so following one costs less. */
export function costOfMove(isThreatened: boolean): number {
  return isThreatened ? PLY / 2 : PLY;
}

/** A deep node without a move from an earlier search is badly ordered; a shallower search finds it one. */
export function costOfIgnorance(depth: number): number {
  return depth > 3 * PLY ? 7 : 0;
}

/** An estimate this far above beta is trusted without a search. */
export function safeLead(depth: number, isThreatened: boolean): number {
  return (isThreatened ? 360 : 46) + ((18 * depth) >> 2);
}

/** Likewise, this far below alpha. */
export function hopelessLag(depth: number): number {
  return 275 + ((31 * depth) >> 2);
}

/** How much less deep a move is tried first, for its place in the order and for the priority it lacks. */
export function reductionOf(rank: number, gap: number, isThreatened: boolean, isPrincipal: boolean): number {
  if (rank === 0) return 0;
  const reduction = isThreatened ? (9 * gap) >> 7 : ((12 * gap) >> 7) + 8 * (32 - Math.clz32(rank));
  return Math.max(0, isPrincipal ? reduction - 7 : reduction);
}

/** Whether a quiet move, and so every one after it, is too unlikely to try at all. */
export function isBeyondReach(rank: number, reducedDepth: number): boolean {
  return rank >= 3 && reducedDepth < -24;
}
