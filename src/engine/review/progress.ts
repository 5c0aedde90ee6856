import type { Position } from '../../rules/position.js';
import type { Finding } from './findings.js';

/** A review's state. It is plain data, so that each time slice can run on any free thread. */
export interface ReviewProgress {
  /** The game after its last move. */
  game: Position;
  thinkMs: number;
  msLeft: number;
  /** The search result for each ply, filled from the last one back. */
  findings: (Finding | null)[];
  /** The plies that have had their second search. */
  revisited: number[];
  /** A search that continues in the next time slice. */
  unfinished: { ply: number; ms: number } | null;
  isDone: boolean;
}

export function startReview(game: Position, thinkMs: number): ReviewProgress {
  const findings = new Array<Finding | null>(game.moves.length + (game.result ? 0 : 1)).fill(null);
  return { game, thinkMs, msLeft: thinkMs, findings, revisited: [], unfinished: null, isDone: game.moves.length === 0 };
}
