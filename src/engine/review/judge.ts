import type { CellIndex } from '../../rules/board.js';
import { cellCount, type Mark, type Rules } from '../../rules/rules.js';
import type { Value } from '../verdict.js';
import { reckonAll, scoreOf, type Finding } from './findings.js';
import type { ReviewProgress } from './progress.js';

/**
 * - `blunder`: `after` is a loss, and `before` was not.
 * - `missedWin`: `before` is a win, and `after` is neither a win nor a loss.
 * - `mistake`: nothing is proven, but the mover's expected score fell by 0.2 or more.
 * - `good`: any other move.
 */
export type MoveVerdict = 'good' | 'mistake' | 'missedWin' | 'blunder';

export interface JudgedMove {
  mark: Mark;
  cell: CellIndex;
  verdict: MoveVerdict;
  before: Value;
  after: Value;
  /** The expected play from before the move, starting with the best one. */
  line: CellIndex[];
  /** The expected score of `*` after the move. */
  chance: number;
}

/**
 * The score at which a side's odds are e to 1, on an empty board and on a full one: the less room is left, the more
 * often a lead ends in a draw. `npm run bench:engine -- --part calibration` checks them.
 */
const SCORE_SCALE = { empty: 135, full: 1500 };

const MISTAKE_DROP = 0.2;

/** The moves of a review that is done. */
export function judgeMoves({ game, findings }: ReviewProgress): JudgedMove[] {
  const reckonings = reckonAll(game, findings);
  return game.moves.map(({ mark, cell }, ply) => {
    const { best, played } = reckonings[ply];
    if (!played) throw new Error(`Move ${ply + 1} was not reviewed`);
    const isBestAfterAll = best.value === 'unknown' && played.value !== 'loss' && scoreOf(played) >= scoreOf(best);
    const scale = scaleAfter(game.rules, ply + 1);
    const chance = expectedScore(played, scale);
    return {
      mark,
      cell,
      verdict: verdictOn(best, played, scale),
      before: best.value,
      after: played.value,
      line: (isBestAfterAll ? played : best).line,
      chance: Math.round(1000 * (mark === '*' ? chance : 1 - chance)) / 1000,
    };
  });
}

/** The ply, from 1, of the last blunder of the side that lost. */
export function turningPointOf(moves: readonly JudgedMove[], loser: Mark | null): number | null {
  return moves.findLastIndex(({ mark, verdict }) => mark === loser && verdict === 'blunder') + 1 || null;
}

function verdictOn(best: Finding, played: Finding, scale: number): MoveVerdict {
  if (played.value === 'loss') return best.value === 'loss' ? 'good' : 'blunder';
  if (best.value === 'win') return played.value === 'win' ? 'good' : 'missedWin';
  const areEstimates = [best, played].every(({ value, depth }) => value === 'unknown' && depth !== null);
  // If the engine would have played the same, a fall shows only that it has seen further since.
  const hasFallen =
    best.cell !== played.cell && expectedScore(best, scale) - expectedScore(played, scale) >= MISTAKE_DROP;
  return areEstimates && hasFallen ? 'mistake' : 'good';
}

function scaleAfter(rules: Rules, plies: number): number {
  const marks = Math.min(plies, 2 * (rules.maxMarks ?? Infinity));
  return SCORE_SCALE.empty + ((SCORE_SCALE.full - SCORE_SCALE.empty) * marks) / cellCount(rules);
}

/** Only a proof gives 0 or 1. */
function expectedScore(finding: Finding, scale: number): number {
  if (finding.value === 'win' || finding.value === 'loss') return finding.value === 'win' ? 1 : 0;
  return Math.min(0.999, Math.max(0.001, 1 / (1 + Math.exp(-scoreOf(finding) / scale))));
}
