import { SeededRandom } from '../../../dist/engine/seeded-random.js';
import { legalMoves, play, startPosition, winningMoves } from '../../../dist/rules/position.js';
import { rulesOf } from '../../../dist/rules/variants.js';

export const emptyBoard = (rows, cols) => startPosition(rulesOf('connect4', { rows, cols }), '*');

/** The moves that neither end the game nor let the opponent win at once. */
export function carefulMoves(position) {
  return legalMoves(position).filter((cell) => {
    const after = play(position, cell);
    return !after.result && winningMoves(after).length === 0;
  });
}

/** A position after so many careful moves, drawn at random. */
export function carefulPosition(start, plies, seed) {
  const random = new SeededRandom(seed, plies);
  let position = start;
  while (position.moves.length < plies) {
    const moves = carefulMoves(position);
    position = moves.length > 0 ? play(position, random.pick(moves)) : start;
  }
  return position;
}
