import type { CellIndex } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { chooseInstantly, easyChoices } from './levels.js';
import { columnsFor, search, solve } from './methods.js';
import { SeededRandom } from './seeded-random.js';
import { isInstant, skillOf, type Computer } from './skill.js';
import { think } from './think.js';
import { draw, merit, type Verdict } from './verdict.js';

/** A player who sees this many plies notices an open three, and so searches. */
const SEARCH_HORIZON = 4;

/** The computer's move in a position that is not finished. `stop` ends a search early. */
export function chooseMove(position: Position, computer: Computer, stop?: Int32Array): CellIndex {
  const skill = skillOf(computer, position.rules);
  if (isInstant(skill)) return chooseInstantly(position, skill, computer.seed);
  const random = new SeededRandom(computer.seed, position.moves.length);
  const { solution, rest } = solve(position, { ...skill.limits, stop });
  const horizon = solution && skill.horizons ? random.pick(skill.horizons) : drawHorizon(skill.care, random);
  if (solution) return random.pick(bestWithinHorizon(solution.verdicts, horizon));
  // The first move is always searched, since even a beginner starts near the centre.
  if (horizon < SEARCH_HORIZON && position.moves.length > 0) return random.pick(easyChoices(position, horizon));
  const { slack } = skill;
  if (slack > 0) return search(position, rest, random, { slack }).moves[0].cell;
  return columnsFor(position, rest)?.choose(random) ?? think(position, rest, random).moves[0].cell;
}

/** How many plies ahead a player sees on one move: a geometric distribution. */
function drawHorizon(care: number, random: SeededRandom): number {
  if (care === 1) return Infinity;
  let plies = 0;
  while (random.below(1000) < 1000 * care) plies++;
  return plies;
}

/** The best moves for a player to whom any end beyond the horizon looks like a draw. */
function bestWithinHorizon(verdicts: Verdict[], horizon: number): CellIndex[] {
  const seen = verdicts.map((verdict) => ((verdict.plies ?? Infinity) > horizon ? draw(verdict.cell) : verdict));
  const best = Math.max(...seen.map(merit));
  return seen.filter((verdict) => merit(verdict) === best).map(({ cell }) => cell);
}
