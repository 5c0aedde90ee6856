import { SeededRandom } from '../../../dist/engine/seeded-random.js';
import { Budget } from '../../../dist/engine/search/budget.js';
import { Core } from '../../../dist/engine/threats/core.js';
import { search } from '../../../dist/engine/methods.js';
import { ThreatSearch } from '../../../dist/engine/threats/search.js';
import { play } from '../../../dist/rules/position.js';
import { rulesOf } from '../../../dist/rules/variants.js';
import { randomOpening } from '../engine/openings.js';

/** How each run of games differs from gomoku. The network has a few weights of its own for each family of rules. */
const RULES = [
  ...Array(9).fill({}),
  ...Array(3).fill({ fouls: 'renju' }),
  ...Array(2).fill({ overlineWins: false }),
  { overlineWins: false, blockedWins: false },
  { rows: 20, cols: 20 },
  { rows: 10, cols: 10 },
  { rows: 6, cols: 7, winLength: 4 },
];
/** Changing the rules costs the engine its tables, so so many games in a row share them. */
const RUN = 10;

/** A score of this much means odds of e to 1. */
const SCORE_SCALE = 200;
const LONGEST_GAME = 100;
/** The search meets many positions that good play would avoid, so one move in this many is a poor one. */
const SLIP_EVERY = 10;
/** A win this near is found without the network, so the rest of the game would teach it nothing. */
const PLAIN_WIN_PLIES = 7;

const core = new Core();

/** One game: every move, and for each after the opening what the search made of the position before it. */
export function playAgainstItself(seed, nodes) {
  const rules = RULES[Math.floor(seed / RUN) % RULES.length];
  let position = randomOpening(rulesOf('gomoku', rules), seed, { maxScore: 300, nodes: 1000 });
  const searches = [];
  while (!position.result && position.moves.length < LONGEST_GAME) {
    const dice = new SeededRandom(seed, position.moves.length);
    const [best] = search(position, { nodes }, dice, { core, keepTable: searches.length > 0 }).moves;
    const chance = { win: 1, loss: 0 }[best.value] ?? 1 / (1 + Math.exp(-best.score / SCORE_SCALE));
    searches.push({ best: best.cell, chance });
    const slips = best.value === 'unknown' && dice.below(SLIP_EVERY) === 0;
    position = play(position, slips ? dice.pick(plausibleMoves(position, dice)) : best.cell);
    if (best.plies !== null && best.plies <= PLAIN_WIN_PLIES) break;
  }
  return { rules, cells: position.moves.map((move) => move.cell), searches };
}

function plausibleMoves(position, dice) {
  return new ThreatSearch(position, new Budget({ nodes: 200 }), dice, { core, keepTable: true })
    .rootMoves()
    .slice(0, 12);
}
