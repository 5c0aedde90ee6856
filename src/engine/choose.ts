import type { CellIndex } from '../rules/board.js';
import type { Level } from '../rules/level.js';
import type { Position } from '../rules/position.js';
import { SeededRandom } from './seeded-random.js';
import { isSolvedBoard, solve } from './exact/solve.js';
import { chooseInstantly, DEFAULT_THINK_MS, easyChoices, isInstant } from './levels.js';
import { drawHorizon, skillOf } from './strength.js';
import { searchWithin, think } from './think.js';
import { draw, merit, type Verdict } from './verdict.js';

export interface Computer {
  level: Level;
  seed: number;
  thinkMs: number | null;
  /** From 1 to 20. When set, it overrides `level` and `thinkMs`. */
  strength?: number | null;
}

/**
 * On a solved board a level sees a win or loss only within a horizon of plies, picked at random for each move: 3 makes
 * a fork, 4 also stops one, and 6 sees every loss in classic. Elsewhere it may play any move within `slack` points of
 * the best, so that replaying a won game seldom wins again.
 */
const LEVELS = {
  medium: { horizons: [3, 4, 4], limits: { nodes: 64, depth: 1 }, slack: 220 },
  hard: { horizons: [4, 6], limits: { nodes: 400 }, slack: 150 },
};

/** A player who sees this many plies notices an open three, and so searches. */
const SEARCH_HORIZON = 4;

/** The computer's move in a position that is not finished. `stop` ends a search early. */
export function chooseMove(position: Position, computer: Computer, stop?: Int32Array): CellIndex {
  const { level, seed, thinkMs, strength } = computer;
  const random = new SeededRandom(seed, position.moves.length);
  if (strength) return chooseAtStrength(position, strength, random, stop);
  if (isInstant(level)) return chooseInstantly(position, level, seed);
  const solution = solve(position);
  if (solution) {
    return random.pick(
      bestWithinHorizon(solution.verdicts, random.pick(level === 'expert' ? [Infinity] : LEVELS[level].horizons)),
    );
  }
  if (level === 'expert') return think(position, { ms: thinkMs ?? DEFAULT_THINK_MS, stop }, random).moves[0].cell;
  const { limits, slack } = LEVELS[level];
  return searchWithin(position, { ...limits, stop }, random, { slack }).moves[0].cell;
}

function chooseAtStrength(position: Position, strength: number, random: SeededRandom, stop?: Int32Array): CellIndex {
  const { care, solvedCare, nodes, slack } = skillOf(strength, position.rules);
  const horizon = drawHorizon(isSolvedBoard(position.rules) ? solvedCare : care, random);
  const solution = solve(position);
  if (solution) return random.pick(bestWithinHorizon(solution.verdicts, horizon));
  // The first move is always searched, since even a beginner starts near the centre.
  if (horizon < SEARCH_HORIZON && position.moves.length > 0) return random.pick(easyChoices(position, horizon));
  return searchWithin(position, { nodes, stop }, random, { slack }).moves[0].cell;
}

function bestWithinHorizon(verdicts: Verdict[], horizon: number): CellIndex[] {
  const seen = verdicts.map((verdict) => ((verdict.plies ?? 0) > horizon ? draw(verdict.cell) : verdict));
  const best = Math.max(...seen.map(merit));
  return seen.filter((verdict) => merit(verdict) === best).map(({ cell }) => cell);
}
