import { other, type Mark } from '../rules/rules.js';
import type { GameState } from './game.js';

export function isWaitingForGuest({ settings, guest, status }: GameState): boolean {
  return settings.opponent === 'online' && guest === null && status === 'C';
}

/** The side that is to act. Null when the game is over or waits for its guest. */
export function turnOf(game: GameState): Mark | null {
  if (game.status !== 'C' || isWaitingForGuest(game)) return null;
  return moverOf(game, game.moves.length);
}

/** The side that makes the move at this index. */
function moverOf({ first }: GameState, index: number): Mark {
  return index % 2 === 0 ? first : other(first);
}

/** The index of the last move that a side can take back, or null. In a local game each side may take back any. */
export function lastMoveOf(game: GameState, side: Mark): number | null {
  for (let index = game.moves.length - 1; index >= 0; index--) {
    if (game.settings.opponent === 'local' || moverOf(game, index) === side) return index;
  }
  return null;
}
