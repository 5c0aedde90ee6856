import fc from 'fast-check';
import { SeededRandom } from '../../src/engine/seeded-random.js';
import { legalMoves, lineMadeBy, play, startPosition } from '../../src/rules/position.js';
import { anyRules } from './positions.js';

/** Any rules without fouls; of those with marks that stay, blocked lines win in half. */
export function anyRulesOrBlocked(maxSide, maxWinLength = maxSide) {
  return fc
    .tuple(anyRules(maxSide, maxWinLength), fc.boolean())
    .map(([rules, blockedWins]) => ({ ...rules, fouls: null, blockedWins: blockedWins || rules.maxMarks !== null }));
}

/**
 * The running positions of a random game in which neither side takes a win. Each side leans towards its own marks,
 * so that there are more threats and fouls than chance would give.
 */
export function quietGame(rules, seed) {
  const dice = new SeededRandom(seed, 0);
  const positions = [];
  for (let position = startPosition(rules, dice.pick(['*', '#'])); !position.result;) {
    positions.push(position);
    const { board, next } = position;
    const quiet = legalMoves(position).filter((cell) => !lineMadeBy(position, next, cell));
    if (quiet.length === 0) break;
    const steps = [1, rules.cols - 1, rules.cols, rules.cols + 1];
    const company = (cell) => steps.filter((step) => board[cell - step] === next || board[cell + step] === next).length;
    const [a, b] = [dice.pick(quiet), dice.pick(quiet)];
    position = play(position, company(a) >= company(b) ? a : b);
  }
  return positions;
}
