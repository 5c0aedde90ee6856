import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { decided, draw, merit, type Value, type VerdictWithLine } from '../verdict.js';

/** The best move found in one position of a game, with the position's value. */
export interface Finding extends VerdictWithLine {
  /** The search depth. Null if there was no time to search, and the score is the next position's. */
  depth: number | null;
}

/** A position's best move and played move, made consistent with all later positions. */
export interface Assessment {
  best: Finding;
  /** Null for the last position of a game that the board did not end. */
  played: Finding | null;
}

const OPPOSITE: Record<Value, Value> = { win: 'loss', loss: 'win', draw: 'draw', unknown: 'unknown' };

/** The score that stands in for a proven win where an estimate is needed. */
const AS_GOOD_AS_WON = 2000;

/** Caps an unproven line of expected play, which grows by a move with each step back through the game. */
const LONGEST_OPEN_LINE = 16;

/** The value of the move played at `ply`: that of the next position, negated. */
export function playedAt(game: Position, ply: number, next: Assessment | undefined): Finding | null {
  if (ply === game.moves.length) return null;
  const { cell } = game.moves[ply];
  if (!next) return { ...(game.result?.winner ? decided(cell, 1) : draw(cell)), line: [cell], depth: 1 };
  const { value, plies, score, line, depth } = next.best;
  return {
    cell,
    value: OPPOSITE[value],
    plies: plies === null ? null : plies + 1,
    score: score === null ? null : 0 - score,
    line: [cell, ...line.slice(0, plies ?? LONGEST_OPEN_LINE - 1)],
    depth,
  };
}

/** Combines a position's search result with what later positions show about the move played. */
export function assess(found: Finding, played: Finding | null): Assessment {
  if (!played) return { best: found, played };
  const isAsGood = played.value === found.value && played.value !== 'unknown' && merit(played) >= merit(found);
  if (isAsGood || (played.value === 'win' && found.value !== 'win')) return { best: played, played };
  // A loss, or a proof of the move played, implies a proof of the next position. If that has none, show neither.
  const isUnconfirmed = played.value === 'unknown' && (found.value === 'loss' || found.cell === played.cell);
  if (!isUnconfirmed) return { best: found, played };
  return { best: { ...found, value: 'unknown', plies: null, score: scoreOf(found) }, played };
}

/** Assesses the positions from the last back, since each depends on the next, until one has no finding. */
export function assessAll(game: Position, findings: readonly (Finding | null)[]): Assessment[] {
  const assessments = new Array<Assessment>(findings.length);
  for (let ply = findings.length - 1; ply >= 0; ply--) {
    const found = findings[ply];
    if (!found) break;
    assessments[ply] = assess(found, playedAt(game, ply, assessments.at(ply + 1)));
  }
  return assessments;
}

/** A finding's score, with a stand-in number for a proven one. */
export function scoreOf({ value, score }: Finding): number {
  return score ?? { win: AS_GOOD_AS_WON, loss: -AS_GOOD_AS_WON, draw: 0, unknown: 0 }[value];
}

/** An unproven finding, made without a search. */
export function guess(cell: CellIndex, score: number): Finding {
  return { cell, value: 'unknown', plies: null, score, line: [cell], depth: null };
}
