import { SeededRandom } from '../../../dist/engine/seeded-random.js';
import { Core } from '../../../dist/engine/threats/core.js';
import { search } from '../../../dist/engine/methods.js';
import { play } from '../../../dist/rules/position.js';
import { rulesOf } from '../../../dist/rules/variants.js';
import { randomOpening } from '../engine/openings.js';

/** Each number is tried this share of its value higher and lower. */
const NUDGE = 0.3;
/** How much of that nudge a pair of games won adds to it, at the start. */
const RATE = 0.03;
/** A game this long is nearly always a draw. */
const LONGEST_GAME = 100;
const REPORT_EVERY = 250;

/**
 * Simultaneous perturbation stochastic approximation: nudges all the numbers at once by chance, plays that engine
 * against the one nudged the opposite way, and moves the numbers a little towards the winner.
 */
export function tuneSelectivity(pairs, nodes, report) {
  const cores = [new Core(), new Core()];
  const { exports } = cores[0];
  const names = Object.keys(exports).filter((name) => isVariable(exports[name]));
  const values = names.map((name) => exports[name].value);
  const nudges = values.map((value) => Math.max(3, NUDGE * value));

  for (let pair = 1; pair <= pairs; pair++) {
    const dice = new SeededRandom(pair, 1);
    const signs = names.map(() => dice.pick([-1, 1]));
    cores.forEach((core, which) => {
      names.forEach((name, i) => {
        core.exports[name].value = Math.max(0, Math.round(values[i] + (which ? -1 : 1) * signs[i] * nudges[i]));
      });
    });
    const opening = randomOpening(rulesOf('gomoku'), -pair, { maxScore: 150, nodes: 2000 });
    const lead = pointsOfMover(opening, cores, nodes) - pointsOfMover(opening, cores.toReversed(), nodes);
    const rate = RATE * (1 - (0.7 * pair) / pairs);
    names.forEach((_, i) => (values[i] = Math.max(0, values[i] + rate * lead * signs[i] * nudges[i])));
    if (pair % REPORT_EVERY === 0 || pair === pairs) {
      report(pair, Object.fromEntries(names.map((name, i) => [name, Math.round(values[i])])));
    }
  }
}

/** The core exports its constants too, which refuse a value. */
function isVariable(exported) {
  try {
    return exported instanceof WebAssembly.Global && Reflect.set(exported, 'value', exported.value);
  } catch {
    return false;
  }
}

/** The game ends as soon as either side has proven it. */
function pointsOfMover(position, cores, nodes) {
  for (let ply = 0; !position.result && position.moves.length < LONGEST_GAME; ply++) {
    const options = { core: cores[ply % 2], keepTable: ply >= 2 };
    const [best] = search(position, { nodes }, new SeededRandom(0, ply), options).moves;
    if (best.value !== 'unknown') return Number((best.value === 'win') === (ply % 2 === 0));
    position = play(position, best.cell);
  }
  return 0.5;
}
