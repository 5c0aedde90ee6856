import type { Position } from '../rules/position.js';
import { columnsFor, solve } from './methods.js';
import type { Limits } from './search/budget.js';
import { SeededRandom } from './seeded-random.js';
import { distinct, symmetriesOf } from './symmetry.js';
import { think } from './think.js';
import { bestFirst, type Analysis, type VerdictWithLine } from './verdict.js';

/** How many moves besides the best an analysis scores, where it cannot list them all. */
const ALTERNATIVES = 4;

/** Analyses an unfinished position: exactly if a solver can, else by search. */
export function analyse(position: Position, limits: Limits): Analysis {
  const columns = columnsFor(position, limits);
  if (columns) return columns.analyse();
  const { solution, rest } = solve(position, limits);
  const random = new SeededRandom(0, position.moves.length);
  if (!solution) {
    const symmetries = symmetriesOf(position);
    // On an empty board, searching only distinct moves would reach far from the centre, where the estimates are noise.
    const isEmpty = position.board.every((mark) => mark === null);
    const analysis = think(position, rest, random, {
      alternatives: ALTERNATIVES,
      symmetries: isEmpty ? [] : symmetries,
    });
    return { ...analysis, moves: distinct(analysis.moves, symmetries) };
  }
  const moves = bestFirst(solution.verdicts).map((move) => ({ ...move, line: solution.lineFrom(move.cell) }));
  return { moves, depth: moves[0].line.length, nodes: solution.nodes };
}

/** Searches for the best move only, with no alternatives. `lost` are moves already known to lose. */
export function bestMove(
  position: Position,
  limits: Limits,
  lost: readonly VerdictWithLine[] = [],
): VerdictWithLine & { depth: number } {
  const columns = columnsFor(position, limits);
  if (columns) return columns.best(lost);
  const { solution, rest } = solve(position, limits);
  if (solution) {
    const [best] = bestFirst(solution.verdicts);
    const line = solution.lineFrom(best.cell);
    return { ...best, line, depth: line.length };
  }
  const { moves, depth } = think(position, rest, new SeededRandom(0, position.moves.length), { known: lost });
  return { ...moves[0], depth };
}
