import { PROVEN, WIN } from '../../search/scores';

/* The helpers of `search/scores.ts`, which explains scores, for `i32`. */

export function winAt(ply: i32): i32 {
  return WIN - ply;
}

export function isWin(score: i32): bool {
  return score >= PROVEN;
}

export function isLoss(score: i32): bool {
  return score <= -PROVEN;
}
