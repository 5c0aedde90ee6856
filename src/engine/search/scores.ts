/*
 * A score is from the viewpoint of the side to move. Estimates lie within MAX_ESTIMATE, and anything beyond is a proof:
 * WIN minus the plies from the root to the end, or the negative for a loss.
 *
 * Alpha and beta never go beyond the estimates, so a score that is a proof is true whatever the window and the depth.
 * The price is that the search stops at the first win it finds, which need not be the quickest: see `quickest.ts`.
 */

export const WIN = 30_000;
const MAX_ESTIMATE = 20_000;
/** The widest search window runs from `-PROVEN` to `PROVEN`. */
export const PROVEN = MAX_ESTIMATE + 1;
/** The deepest ply that a search reaches. A composed win by fours can fill a board of 15 x 15. */
export const MAX_PLY = 225;

/** In place of a count of quiet moves, it makes the forcing search exhaustive. */
export const EVERY_MOVE = 255;

export function winAt(ply: number): number {
  return WIN - ply;
}

export function isWin(score: number): boolean {
  return score >= PROVEN;
}

export function isLoss(score: number): boolean {
  return score <= -PROVEN;
}

export function asEstimate(score: number): number {
  return Math.max(-MAX_ESTIMATE, Math.min(MAX_ESTIMATE, score));
}
