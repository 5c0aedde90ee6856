import { SeededRandom } from '../../../dist/engine/seeded-random.js';
import { Core } from '../../../dist/engine/threats/core.js';
import { search } from '../../../dist/engine/methods.js';
import { legalMoves, whyIllegal, play, startPosition } from '../../../dist/rules/position.js';

const core = new Core();

/**
 * Two to seven marks scattered around a random spot, which a search of so many `nodes` scores within `maxScore` of
 * even. Under rules that have hardly any such opening, it settles for the first running game after many tries.
 */
export function randomOpening(rules, seed, { maxScore = 100, nodes = 20_000 } = {}) {
  const dice = new SeededRandom(seed, 0);
  for (let tries = 0; ; tries++) {
    const position = (rules.gravity ? dropAtRandom : scatter)(rules, dice);
    if (position.result) continue;
    // A short search turns most of them down for little.
    const isEven = (limit, margin) => {
      const [best] = search(position, { nodes: limit }, dice, { core }).moves;
      return best.value === 'unknown' && Math.abs(best.score) <= margin;
    };
    if (tries >= 200 || (isEven(nodes / 20, maxScore + 100) && isEven(nodes, maxScore))) return position;
  }
}

function dropAtRandom(rules, dice) {
  let position = startPosition(rules, '*');
  for (const count = 2 + dice.below(6); position.moves.length < count && !position.result;) {
    position = play(position, dice.pick(legalMoves(position)));
  }
  return position;
}

function scatter(rules, dice) {
  const side = Math.min(5 + dice.below(4), rules.rows, rules.cols);
  const [top, left] = [dice.below(rules.rows - side + 1), dice.below(rules.cols - side + 1)];
  let position = startPosition(rules, '*');
  for (const count = 2 + dice.below(6); position.moves.length < count && !position.result;) {
    const cell = (top + dice.below(side)) * rules.cols + left + dice.below(side);
    if (!whyIllegal(position, cell)) position = play(position, cell);
  }
  return position;
}
