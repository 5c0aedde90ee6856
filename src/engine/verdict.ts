import type { CellIndex } from '../rules/board.js';

/** What best play gives the side to move. `win`, `loss` and `draw` are proven; `unknown` is not. */
export type Value = 'win' | 'loss' | 'draw' | 'unknown';

/** What is known of one move, from the viewpoint of the side that plays it. */
export interface Verdict {
  cell: CellIndex;
  value: Value;
  /** Moves of both sides to the end of a win or loss, this one included. */
  plies: number | null;
  /** The evaluation, when `value` is `unknown`. */
  score: number | null;
}

export interface VerdictWithLine extends Verdict {
  /** The principal variation, starting with `cell`. */
  line: CellIndex[];
}

export interface Solution {
  /** Every legal move, in reading order. */
  verdicts: Verdict[];
  nodes: number;
  /** Best play by both sides, starting with `cell`. */
  lineFrom(cell: CellIndex): CellIndex[];
}

export interface Analysis {
  /** The moves, best first. Never empty. */
  moves: VerdictWithLine[];
  depth: number;
  nodes: number;
}

export function draw(cell: CellIndex): Verdict {
  return { cell, value: 'draw', plies: null, score: null };
}

/** The verdict on a move after which someone wins in `plies`: the mover if odd, the opponent if even. */
export function decided(cell: CellIndex, plies: number): Verdict {
  return { cell, value: plies % 2 === 1 ? 'win' : 'loss', plies, score: null };
}

/** A sort key, higher for better: quick wins first, and slow losses before quick ones. */
export function merit({ value, plies, score }: Verdict): number {
  const beyondAnyScore = 1_000_000;
  if (plies === null) return score ?? 0;
  return value === 'win' ? beyondAnyScore - plies : plies - beyondAnyScore;
}

export function bestFirst<Each extends Verdict>(verdicts: readonly Each[]): Each[] {
  return verdicts.toSorted((a, b) => merit(b) - merit(a));
}
