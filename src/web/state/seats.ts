import type { ActionName, Client, Game, GameSummary, Mark } from '../../client/index.js';
import { other } from '../model/scene.js';
import { isMe, myClient } from './players.js';
import { api } from './server.js';

/* The current player's part in a game. A game that has no players is for whoever is at the screen. */

/** The side that the player has. Null for a spectator. */
export function ownMark({ host, guest, opponent, turn }: GameSummary): Mark | null {
  if (host && !isMe(host.id)) return isMe(guest?.id) ? '#' : null;
  return opponent === 'local' ? (turn ?? '*') : '*';
}

/** Whether the server would take this call from the player's seat. */
export function may(game: Game, action: ActionName): boolean {
  return ownMark(game) !== null && game.actionsFor[isMe(game.guest?.id) ? 'guest' : 'host'].includes(action);
}

/** A client with the player's token if they have a seat in the game, or one is kept for them. */
export function clientFor(game: GameSummary | null): Client {
  return [game?.host?.id, game?.guest?.id, game?.reservedFor].some(isMe) ? myClient() : api();
}

export function isWaiting({ status, turn }: GameSummary): boolean {
  return status === 'C' && turn === null;
}

/** Whether a game waits for the player, as a challenge or a rematch. */
export function isChallenge(game: GameSummary): boolean {
  return isWaiting(game) && isMe(game.reservedFor);
}

/** Whether the game cannot go on without the player. */
export function needsPlayer(game: GameSummary): boolean {
  return isChallenge(game) || (game.turn !== null && game.turn === ownMark(game));
}

/** At one screen nobody has, since the winner is there too. */
export function hasLost(game: GameSummary): boolean {
  const mark = ownMark(game);
  return game.opponent !== 'local' && mark !== null && game.status === other(mark);
}

export function isDeclined({ outcome }: GameSummary): boolean {
  return outcome?.reason === 'declined';
}
