import { GravityPosition } from '../../../dist/engine/gravity/position.js';
import { SeededRandom } from '../../../dist/engine/seeded-random.js';

const canWin = (position) => position.openColumns.some((col) => position.play(col).hasFour);

/** A random move that neither wins nor lets the opponent win at once, or undefined if there is none. */
export function carefulMove(position, random) {
  const careful = position.openColumns.filter((col) => !position.play(col).isOver && !canWin(position.play(col)));
  return careful.length > 0 ? random.pick(careful) : undefined;
}

/** A position after so many careful moves. */
export function carefulPosition(size, plies, seed) {
  const random = new SeededRandom(seed, plies);
  let position = GravityPosition.after(size);
  while (position.stones < plies) {
    const col = carefulMove(position, random);
    position = col === undefined ? GravityPosition.after(size) : position.play(col);
  }
  return position;
}
