import type { CellIndex } from '../rules/board.js';

/** What best play gives the side to move. `win`, `loss` and `draw` are proven; `unknown` is not. */
export type Value = 'win' | 'loss' | 'draw' | 'unknown';

/** What is known of one move, from the viewpoint of the side that plays it. */
export interface Verdict {
  cell: CellIndex;
  value: Value;
  /** Moves of both sides to the end of a win or loss, this one included. */
  plies: number | null;
  /** The estimate for an `unknown`. */
  score: number | null;
}

export interface VerdictWithLine extends Verdict {
  /** The expected play, starting with `cell`. */
  line: CellIndex[];
}

/** What an exact solver finds. */
export interface Solution {
  /** Every legal move, in reading order. */
  verdicts: Verdict[];
  nodes: number;
  /** Best play by both sides, starting with `cell`. */
  lineFrom(cell: CellIndex): CellIndex[];
}

export interface Analysis {
  /** Best first, and never empty. */
  moves: VerdictWithLine[];
  depth: number;
  nodes: number;
}

export function draw(cell: CellIndex): Verdict {
  return { cell, value: 'draw', plies: null, score: null };
}

/** A game that ends with a line after `plies`: sides alternate, so an odd count is the mover's win. */
export function decided(cell: CellIndex, plies: number): Verdict {
  return { cell, value: plies % 2 === 1 ? 'win' : 'loss', plies, score: null };
}

/** Higher is better: the winner hurries, the loser delays. */
export function merit({ value, plies, score }: Verdict): number {
  const beyondAnyScore = 1_000_000;
  if (plies === null) return score ?? 0;
  return value === 'win' ? beyondAnyScore - plies : plies - beyondAnyScore;
}

export function bestFirst<Each extends Verdict>(verdicts: readonly Each[]): Each[] {
  return verdicts.toSorted((a, b) => merit(b) - merit(a));
}
