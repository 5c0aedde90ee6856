import { SeededRandom } from '../../../dist/engine/seeded-random.js';
import { legalMoves, lineMadeBy, startPosition } from '../../../dist/rules/position.js';
import { rounded } from '../figures.js';
import { playMatch, playOut } from './match.js';
import { strengthPlayer } from './players.js';

export const STRENGTHS = Array.from({ length: 20 }, (_, index) => index + 1);

/** Each of `strengths` against the one below. */
export async function playLadder(openings, strengths) {
  const rows = {};
  for (const strength of strengths.filter((each) => each > 1)) {
    rows[`${strength} - ${strength - 1}`] = await playMatch(
      openings,
      strengthPlayer(strength),
      strengthPlayer(strength - 1),
    );
  }
  return rows;
}

/** Takes 9 wins in 10, blocks 7 threats in 10, and otherwise plays anywhere. */
function scriptedChild() {
  const dice = new SeededRandom(0, 0);
  return {
    newGame() {},
    move(position) {
      const moves = legalMoves(position);
      const [wins, blocks] = ['*', '#'].map((mark) => moves.filter((cell) => lineMadeBy(position, mark, cell)));
      if (wins.length > 0 && dice.below(10) < 9) return dice.pick(wins);
      return dice.pick(blocks.length > 0 && dice.below(10) < 7 ? blocks : moves);
    },
  };
}

/** The child moves first against each of `strengths`. */
export async function playChild(rules, games, strengths) {
  const rows = {};
  for (const strength of strengths) {
    const [child, computer] = [scriptedChild(), strengthPlayer(strength)];
    const points = [];
    while (points.length < games) points.push(await playOut(startPosition(rules, '*'), child, computer));
    const share = (point) => rounded((100 * points.filter((each) => each === point).length) / games, 1);
    rows[strength] = { 'wins %': share(1), 'draws %': share(0.5), 'losses %': share(0) };
  }
  return rows;
}
