import type { Mark } from '../rules/rules.js';
import { Refusal } from './refusal.js';
import type { GameRecord, Player } from './store.js';

/* Who may do what. Reading needs no permission beyond knowing the game's id. */

export type Action = 'move' | 'undo' | 'resign' | 'rematch' | 'delete' | 'join';

export function requirePlayer(player: Player | null, purpose: string): Player {
  if (player) return player;
  throw new Refusal(
    'unauthorized',
    `${purpose} needs a token: send "Authorization: Bearer TOKEN". POST /v1/players gives you one.`,
  );
}

export function authorise(action: Action, game: GameRecord, caller: Player | null): void {
  if (action === 'join') {
    const { id } = requirePlayer(caller, 'Joining a game');
    const { reservedFor } = game.settings;
    if (reservedFor !== null && id !== reservedFor && id !== game.host?.id) {
      throw new Refusal('forbidden', 'This seat is reserved for another player; find an open game in the lobby.');
    }
  } else if (game.host) {
    const { id } = requirePlayer(caller, "Changing a player's game");
    if (id !== game.host.id && id !== game.guest?.id) {
      throw new Refusal('forbidden', 'Only its players may change this game; use the token of one of them.');
    }
  }
}

/** The side that an authorised caller acts for. In a local game that is whichever has the turn. */
export function sideOf(game: GameRecord, caller: Player | null, turn: Mark): Mark {
  if (game.settings.opponent === 'local') return turn;
  return game.guest && game.guest.id === caller?.id ? '#' : '*';
}
