import type { CellIndex } from '../rules/board.js';
import { PROVEN, winAt } from './search/scores.js';

/** What best play gives the side to move. `win`, `loss` and `draw` are proven; `unknown` is not. */
export type Value = 'win' | 'loss' | 'draw' | 'unknown';

/** What is known of one move, from the viewpoint of the side that plays it. */
export interface Verdict {
  cell: CellIndex;
  value: Value;
  /** Moves of both sides to the end of a win or loss, this one included. Null if only the value is known. */
  plies: number | null;
  /** The evaluation, when `value` is `unknown`. */
  score: number | null;
}

export interface VerdictWithLine extends Verdict {
  /** The principal variation, starting with `cell`. */
  line: CellIndex[];
}

export interface Solution {
  /** Every legal move, in reading order. If the budget ended first, only some, with a best one among them. */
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

/** A verdict as a search's score: quick wins are highest, and slow losses are above quick ones. */
export function merit({ value, plies, score }: Verdict): number {
  if (value !== 'win' && value !== 'loss') return score ?? 0;
  // An end at an unknown distance counts as the furthest.
  return (value === 'win' ? 1 : -1) * (plies === null ? PROVEN : winAt(plies));
}

export function bestFirst<Each extends Verdict>(verdicts: readonly Each[]): Each[] {
  return verdicts.toSorted((a, b) => merit(b) - merit(a));
}
