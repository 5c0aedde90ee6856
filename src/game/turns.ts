import { other, type Mark } from '../rules/rules.js';
import type { GameState } from './game.js';
import { chooserOf, placerOf, settledMoves } from './swap2.js';

export function isWaitingForGuest({ settings, guest, status }: GameState): boolean {
  return settings.opponent === 'online' && guest === null && status === 'C';
}

/** The side that is to move or to choose. Null when the game is over or waits for its guest. */
export function turnOf(game: GameState): Mark | null {
  if (game.status !== 'C' || isWaitingForGuest(game)) return null;
  return chooserOf(game) ?? moverOf(game, game.moves.length);
}

export function markOf({ first }: Pick<GameState, 'first'>, index: number): Mark {
  return index % 2 === 0 ? first : other(first);
}

/** The side that makes the move at this index. In swap2's opening, a side also places the other's mark. */
function moverOf(game: GameState, index: number): Mark {
  return placerOf(game, index) ?? markOf(game, index);
}

/** The index of a side's last move since any choice, or null. In a local game, every move counts as each side's. */
export function lastMoveOf(game: GameState, side: Mark): number | null {
  for (let index = game.moves.length - 1; index >= settledMoves(game); index--) {
    if (game.settings.opponent === 'local' || moverOf(game, index) === side) return index;
  }
  return null;
}

/** Whether both sides have played. A game that has been under way stays so, also after a takeback. */
export function isUnderWay({ swap2, moves, underWayPly }: GameState): boolean {
  return swap2 ? swap2.takes.length > 0 : moves.length >= (underWayPly ?? 2);
}

/** Whether a side of a tournament's game has made a move or a choice. The moves of an opening are nobody's. */
export function hasPlayed(game: GameState, side: Mark): boolean {
  if (isUnderWay(game)) return true;
  if (game.swap2) return side === game.swap2.opener && game.moves.length > 0;
  const hasOneMove = game.moves.length + 1 === (game.underWayPly ?? 2);
  return hasOneMove && side === markOf(game, game.moves.length - 1);
}
