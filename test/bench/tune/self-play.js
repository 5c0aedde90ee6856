import { search } from '../../../dist/engine/search/search.js';
import { Dice } from '../../../dist/engine/dice.js';
import { Budget } from '../../../dist/engine/search/budget.js';
import { ThreatSearch } from '../../../dist/engine/threats/search.js';
import { play } from '../../../dist/rules/position.js';
import { rulesOf } from '../../../dist/rules/variants.js';
import { randomOpening } from '../engine/openings.js';

export const RULES = rulesOf('gomoku');
/** A score of this much means odds of e to 1. */
export const SCORE_SCALE = 200;

const LONGEST_GAME = 90;
/** The search meets many positions that good play would avoid, so one move in this many is a poor one. */
const SLIP_EVERY = 10;

/** One game: every move, and for each after the opening what the search made of the position before it. */
export function playAgainstItself(seed, nodes) {
  let position = randomOpening(RULES, seed, 300);
  const searches = [];
  while (!position.result && position.moves.length < LONGEST_GAME) {
    const dice = new Dice(seed, position.moves.length);
    const [best] = search(position, new Budget({ nodes }), dice).moves;
    const chance = { win: 1, loss: 0 }[best.value] ?? 1 / (1 + Math.exp(-best.score / SCORE_SCALE));
    searches.push({ best: best.cell, chance });
    const slips = best.value === 'unknown' && dice.below(SLIP_EVERY) === 0;
    const plausible = () => new ThreatSearch(position, new Budget({ nodes }), dice).rootMoves().slice(0, 12);
    position = play(position, slips ? dice.pick(plausible()) : best.cell);
  }
  return { cells: position.moves.map((move) => move.cell), searches };
}
