import type { Position } from '../rules/position.js';
import { Dice } from './dice.js';
import { analyseExactly, solve } from './exact/solve.js';
import { Budget, type Limits } from './search/budget.js';
import { search } from './search/search.js';
import { bestFirst, type Analysis, type Verdict } from './verdict.js';

/** How many moves besides the best an analysis scores, where it cannot list them all. */
const ALTERNATIVES = 4;

/** Explains a position that is not finished: exactly where it can, else as well as the limits allow. */
export function analyse(position: Position, limits: Limits): Analysis {
  const budget = new Budget(limits);
  return analyseExactly(position) ?? search(position, budget, new Dice(0, position.moves.length), ALTERNATIVES);
}

/** The best move alone, which leaves the whole budget to finding it. */
export function bestMove(position: Position, limits: Limits): Verdict {
  const budget = new Budget(limits);
  const verdicts = solve(position)?.verdicts ?? search(position, budget, new Dice(0, position.moves.length)).moves;
  return bestFirst(verdicts)[0];
}
