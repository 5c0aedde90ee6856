import type { CellIndex } from '../rules/board.js';
import { legalMoves, play, whyIllegal, type Position } from '../rules/position.js';
import type { SeededRandom } from './seeded-random.js';

/**
 * Plays a random opening of `count` moves, on the cells that `drawCell` gives. A cell that is taken or off the board is
 * drawn again. One that the rules refuse gives way to any legal move, since `drawCell` may never give a legal one.
 */
export function scatter(start: Position, count: number, random: SeededRandom, drawCell: () => CellIndex): Position {
  let position = start;
  while (position.moves.length < count) {
    const cell = drawCell();
    if (position.board[cell] !== null) continue;
    position = play(position, whyIllegal(position, cell) ? random.pick(legalMoves(position)) : cell);
  }
  return position;
}
