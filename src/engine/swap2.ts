import { cellAt, cellOrOffBoard, type CellIndex } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { SWAP2_STONES } from '../rules/swap2.js';
import { bestMove } from './analyse.js';
import { swap2Instantly, type Swap2Turn } from './levels.js';
import { scatter } from './scatter.js';
import { Budget, shareOf, type Limits } from './search/budget.js';
import { SeededRandom } from './seeded-random.js';
import { isInstant, skillOf, type Computer } from './skill.js';
import { merit } from './verdict.js';

/** How far from the first stone of an opening the others may be. */
const REACH = 4;
/** How many random openings are drawn. The first round may lack the time for all. */
const MOST_CANDIDATES = 64;
/** How many openings each round keeps for the next. Rounds get equal time. */
const SURVIVORS = [8, 4, 2, 1];

/** The computer's swap2 turn, with 0, 3 or 5 stones on the board. It does not include white's next move. */
export function swap2Turn(position: Position, computer: Computer, stop?: Int32Array): Swap2Turn {
  const skill = skillOf(computer, position.rules);
  if (isInstant(skill)) return swap2Instantly(position, skill, computer.seed);
  const limits = { ...skill.swap2Limits, stop };
  const random = new SeededRandom(computer.seed, 0);
  if (position.moves.length === 0) return { take: null, stones: balancedOpening(position, limits, random) };
  // White moves next. Placing two would hand the choice to the opener, which is never better than making it.
  return { take: merit(bestMove(position, limits)) >= 0 ? 'white' : 'black', stones: [] };
}

/** Finds an even opening by successive halving: short searches for many, longer ones for the most even. */
function balancedOpening(empty: Position, limits: Limits, random: SeededRandom): CellIndex[] {
  const budget = new Budget(limits);
  let openings = Array.from({ length: MOST_CANDIDATES }, () => randomOpening(empty, random));
  for (const [round, survivors] of SURVIVORS.entries()) {
    const eachSearch = shareOf(limits, 1 / SURVIVORS.length / openings.length);
    const judged: { opening: Position; bias: number }[] = [];
    for (const opening of openings) {
      budget.allow((round + 1) / SURVIVORS.length);
      if (budget.isSpent) break;
      judged.push({ opening, bias: Math.abs(merit(bestMove(opening, eachSearch))) });
    }
    if (judged.length > 0) openings = judged.sort((a, b) => a.bias - b.bias).map(({ opening }) => opening);
    openings = openings.slice(0, survivors);
  }
  return openings[0].moves.map(({ cell }) => cell);
}

function randomOpening(empty: Position, random: SeededRandom): Position {
  const { rules } = empty;
  const [row, col] = [random.below(rules.rows), random.below(rules.cols)];
  const near = (index: number) => index + random.below(2 * REACH + 1) - REACH;
  const firstStone = scatter(empty, 1, random, () => cellAt(rules, row, col));
  return scatter(firstStone, SWAP2_STONES.opening, random, () => cellOrOffBoard(rules, near(row), near(col)));
}
