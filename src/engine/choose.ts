import type { CellIndex } from '../rules/board.js';
import type { Level } from '../rules/level.js';
import type { Position } from '../rules/position.js';
import { SeededRandom } from './seeded-random.js';
import { solve } from './exact/solve.js';
import { chooseInstantly, DEFAULT_THINK_MS, isInstant } from './levels.js';
import { searchWithin, think } from './think.js';
import { draw, merit, type Verdict } from './verdict.js';

export interface Computer {
  level: Level;
  seed: number;
  thinkMs: number | null;
}

/**
 * On a solved board a level sees a win or loss only within a horizon of plies, picked at random for each move: 3 makes
 * a fork, 4 also stops one, and 6 sees every loss in classic. Elsewhere it may play any move within `slack` points of
 * the best, so that replaying a won game seldom wins again.
 */
const STRENGTH = {
  medium: { horizons: [3, 4, 4], limits: { nodes: 64, depth: 1 }, slack: 220 },
  hard: { horizons: [4, 6], limits: { nodes: 400 }, slack: 150 },
};

/** The computer's move in a position that is not finished. `stop` ends a search early. */
export function chooseMove(position: Position, { level, seed, thinkMs }: Computer, stop?: Int32Array): CellIndex {
  if (isInstant(level)) return chooseInstantly(position, level, seed);
  const random = new SeededRandom(seed, position.moves.length);
  const solution = solve(position);
  if (solution) {
    return random.pick(
      bestWithinHorizon(solution.verdicts, random.pick(level === 'expert' ? [Infinity] : STRENGTH[level].horizons)),
    );
  }
  if (level === 'expert') return think(position, { ms: thinkMs ?? DEFAULT_THINK_MS, stop }, random).moves[0].cell;
  const { limits, slack } = STRENGTH[level];
  return searchWithin(position, { ...limits, stop }, random, { slack }).moves[0].cell;
}

function bestWithinHorizon(verdicts: Verdict[], horizon: number): CellIndex[] {
  const seen = verdicts.map((verdict) => ((verdict.plies ?? 0) > horizon ? draw(verdict.cell) : verdict));
  const best = Math.max(...seen.map(merit));
  return seen.filter((verdict) => merit(verdict) === best).map(({ cell }) => cell);
}
