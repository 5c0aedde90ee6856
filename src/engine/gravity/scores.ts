import type { Value } from '../verdict.js';

/* Scores as `wasm/scores.ts` defines them. On 6 x 7, a score of `s` above 0 is a win with stone number `22 - s`. */

/** What is proven of the score of the side to move. */
export interface Bounds {
  least: number;
  most: number;
  /** A move that scores at least `least`, or null if none is known yet. */
  col: number | null;
}

/** What is proven of a position or a move. */
export interface Outcome {
  value: Value;
  /** Moves of both sides to the end of a win or loss with best play. Null for a draw, and until the score is exact. */
  plies: number | null;
  /** Bounds on the score, which meet once it is exact. Higher is better. */
  least: number;
  most: number;
}

/** The score if the game is won in `plies`: by the side to move if that is odd, or else by the opponent. */
export function scoreOfEnd(plies: number, empties: number): number {
  const turnsLeft = Math.max(0, empties - plies + 2) >> 1;
  return plies % 2 === 1 ? turnsLeft : opposite(turnsLeft);
}

/** The bounds of a running game before any search. `least` is below any score, so that raising it names a move. */
export function widestBounds(empties: number): Bounds {
  return { least: scoreOfEnd(2, empties) - 1, most: scoreOfEnd(1, empties), col: null };
}

/** The other side's score. Plain negation would make -0 of a draw. */
export function opposite(score: number): number {
  return 0 - score;
}

export function valueOf({ least, most }: Pick<Bounds, 'least' | 'most'>): Value {
  if (least > 0) return 'win';
  if (most < 0) return 'loss';
  return least === most ? 'draw' : 'unknown';
}

export function outcomeOf(least: number, most: number, empties: number): Outcome {
  const firstChance = least > 0 ? 1 : 2;
  const plies =
    least === most && least !== 0 ? firstChance + 2 * Math.abs(scoreOfEnd(firstChance, empties) - least) : null;
  return { value: valueOf({ least, most }), plies, least, most };
}
