import type { Position } from '../../rules/position.js';
import type { Finding } from './findings.js';

/** A review under way. It is plain data, so that each short stretch of it can run on whichever thread is free. */
export interface ReviewProgress {
  /** The game after its last move. */
  game: Position;
  thinkMs: number;
  msLeft: number;
  /** By ply, for each position in which a side is to move. They are filled from the last one back. */
  findings: (Finding | null)[];
  /** The plies that have had their second search. */
  revisited: number[];
  /** A search that is longer than one stretch, and goes on in the next. */
  unfinished: { ply: number; ms: number } | null;
  isDone: boolean;
}

export function startReview(game: Position, thinkMs: number): ReviewProgress {
  const findings = new Array<Finding | null>(game.moves.length + (game.result ? 0 : 1)).fill(null);
  return { game, thinkMs, msLeft: thinkMs, findings, revisited: [], unfinished: null, isDone: game.moves.length === 0 };
}
