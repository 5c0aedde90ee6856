import type { Position } from '../rules/position.js';
import { SeededRandom } from './seeded-random.js';
import { analyseExactly, solve } from './exact/solve.js';
import type { Limits } from './search/budget.js';
import { think } from './think.js';
import { bestFirst, type Analysis, type VerdictWithLine } from './verdict.js';

/** How many moves besides the best an analysis scores, where it cannot list them all. */
const ALTERNATIVES = 4;

/** Analyses an unfinished position: with an exact solver if one applies, else by search within the limits. */
export function analyse(position: Position, limits: Limits): Analysis {
  const random = new SeededRandom(0, position.moves.length);
  return analyseExactly(position) ?? think(position, limits, random, { alternatives: ALTERNATIVES });
}

/** Searches for the best move only, with no alternatives. `lost` are moves already known to lose. */
export function bestMove(
  position: Position,
  limits: Limits,
  lost: readonly VerdictWithLine[] = [],
): VerdictWithLine & { depth: number } {
  const solution = solve(position);
  if (solution) {
    const [best] = bestFirst(solution.verdicts);
    const line = solution.lineFrom(best.cell);
    return { ...best, line, depth: line.length };
  }
  const { moves, depth } = think(position, limits, new SeededRandom(0, position.moves.length), { known: lost });
  return { ...moves[0], depth };
}
