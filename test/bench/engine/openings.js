import { Dice } from '../../../dist/engine/dice.js';
import { search } from '../../../dist/engine/search/search.js';
import { Budget } from '../../../dist/engine/search/budget.js';
import { playAll, startPosition } from '../../../dist/rules/position.js';

/** A few marks scattered around a random spot, with an estimate of at most `maxScore` for either side. */
export function randomOpening(rules, seed, maxScore = 150) {
  const dice = new Dice(seed, 0);
  for (;;) {
    const [top, left] = [dice.below(rules.rows - 5), dice.below(rules.cols - 5)];
    const cells = new Set();
    for (const count = 3 + dice.below(4); cells.size < count;) {
      cells.add((top + dice.below(6)) * rules.cols + left + dice.below(6));
    }
    const position = playAll(startPosition(rules, '*'), [...cells]);
    const [best] = search(position, new Budget({ nodes: 2000 }), dice).moves;
    if (best.value === 'unknown' && Math.abs(best.score) <= maxScore) return position;
  }
}
