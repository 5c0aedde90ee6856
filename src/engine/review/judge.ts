import type { CellIndex } from '../../rules/board.js';
import { cellCount, type Mark, type Rules } from '../../rules/rules.js';
import type { Value } from '../verdict.js';
import { assessAll, scoreOf, type Finding } from './findings.js';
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
 * The score at which a side's odds are e to 1, on an empty and on a full board: late leads more often end in draws.
 * Check the values with `npm run bench:engine -- --part calibration`.
 */
const SCORE_SCALE = { empty: 135, full: 1500 };

const MISTAKE_DROP = 0.2;

/** Gives each move of a finished review its verdict. */
export function judgeMoves({ game, findings }: ReviewProgress): JudgedMove[] {
  const assessments = assessAll(game, findings);
  return game.moves.map(({ mark, cell }, ply) => {
    const { best, played } = assessments[ply];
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
  // A drop in score is no mistake if the engine would have played the same move.
  const hasFallen =
    best.cell !== played.cell && expectedScore(best, scale) - expectedScore(played, scale) >= MISTAKE_DROP;
  return areEstimates && hasFallen ? 'mistake' : 'good';
}

function scaleAfter(rules: Rules, plies: number): number {
  const marks = Math.min(plies, 2 * (rules.maxMarks ?? Infinity));
  return SCORE_SCALE.empty + ((SCORE_SCALE.full - SCORE_SCALE.empty) * marks) / cellCount(rules);
}

/** Maps a score to a result from 0 to 1 by a logistic curve. Only a proof gives exactly 0 or 1. */
function expectedScore(finding: Finding, scale: number): number {
  if (finding.value === 'win' || finding.value === 'loss') return finding.value === 'win' ? 1 : 0;
  return Math.min(0.999, Math.max(0.001, 1 / (1 + Math.exp(-scoreOf(finding) / scale))));
}
