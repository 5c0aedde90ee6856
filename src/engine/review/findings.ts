import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { decided, draw, merit, type Value, type VerdictWithLine } from '../verdict.js';

/** The best move of one position of a game. Its value is the position's. */
export interface Finding extends VerdictWithLine {
  /** How far the search looked. Null where there was no time for one, and the score is the next position's. */
  depth: number | null;
}

/** What is known of a position and of the move that was played in it, made to agree with all later positions. */
export interface Reckoning {
  best: Finding;
  /** Null for the last position of a game that the board did not end. */
  played: Finding | null;
}

const OPPOSITE: Record<Value, Value> = { win: 'loss', loss: 'win', draw: 'draw', unknown: 'unknown' };

/** The score of a proof that is shown as an estimate. */
const AS_GOOD_AS_WON = 2000;

/** A line of estimates grows by a move at each step back, and says little this far out. */
const LONGEST_OPEN_LINE = 16;

/** A move is worth to its side what the position after it, `next`, is not to the other. */
export function playedAt(game: Position, ply: number, next: Reckoning | undefined): Finding | null {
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

/** Joins what a search found in a position with what the rest of the game shows of the move that was played. */
export function reckon(found: Finding, played: Finding | null): Reckoning {
  if (!played) return { best: found, played };
  const isAsGood = played.value === found.value && played.value !== 'unknown' && merit(played) >= merit(found);
  if (isAsGood || (played.value === 'win' && found.value !== 'win')) return { best: played, played };
  // A proof that covers the move played must show in the next position too, or the review would contradict itself.
  const isUnconfirmed = played.value === 'unknown' && (found.value === 'loss' || found.cell === played.cell);
  if (!isUnconfirmed) return { best: found, played };
  return { best: { ...found, value: 'unknown', plies: null, score: scoreOf(found) }, played };
}

/** The reckonings of all positions that have a finding. They are the latest ones, and each depends on the next. */
export function reckonAll(game: Position, findings: readonly (Finding | null)[]): Reckoning[] {
  const reckonings = new Array<Reckoning>(findings.length);
  for (let ply = findings.length - 1; ply >= 0; ply--) {
    const found = findings[ply];
    if (!found) break;
    reckonings[ply] = reckon(found, playedAt(game, ply, reckonings.at(ply + 1)));
  }
  return reckonings;
}

/** An estimate for any verdict, also a proven one. */
export function scoreOf({ value, score }: Finding): number {
  return score ?? { win: AS_GOOD_AS_WON, loss: -AS_GOOD_AS_WON, draw: 0, unknown: 0 }[value];
}

/** A finding that rests on no search. */
export function guess(cell: CellIndex, score: number): Finding {
  return { cell, value: 'unknown', plies: null, score, line: [cell], depth: null };
}
