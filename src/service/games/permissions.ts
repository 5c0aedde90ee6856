import type { Action } from '../../game/apply.js';
import type { GameState } from '../../game/game.js';
import { Refusal } from '../../game/refusal.js';
import { turnOf } from '../../game/turns.js';
import type { Mark } from '../../rules/rules.js';
import type { Player } from '../players/store.js';

/* Who may do what. Reading needs no permission beyond knowing the game's id. */

export function requirePlayer(player: Player | null, purpose: string): Player {
  if (player) return player;
  throw new Refusal(
    'unauthorized',
    `${purpose} needs a token: send "Authorization: Bearer TOKEN". POST /v1/players gives you one.`,
  );
}

export function authorise(change: Action['type'] | 'rematch' | 'delete', game: GameState, caller: Player | null): void {
  if (change === 'join') {
    const { id } = requirePlayer(caller, 'Joining a game');
    const { reservedFor } = game.settings;
    if (reservedFor !== null && id !== reservedFor && id !== game.host?.id) {
      throw new Refusal('forbidden', 'This seat is reserved for another player; find an open game in the lobby.');
    }
  } else if (change === 'decline') {
    const { reservedFor } = game.settings;
    if (reservedFor !== null && requirePlayer(caller, 'Declining a game').id !== reservedFor) {
      throw new Refusal('forbidden', 'Only the player it is reserved for may decline a game; its host can delete it.');
    }
  } else if (game.host) {
    const { id } = requirePlayer(caller, "Changing a player's game");
    if (id !== game.host.id && id !== game.guest?.id) {
      throw new Refusal('forbidden', 'Only its players may change this game; use the token of one of them.');
    }
  }
}

/** The side that an authorised caller acts for. In a local game that is whichever has the turn. */
export function sideOf(game: GameState, caller: Player | null): Mark {
  const { opponent } = game.settings;
  if (opponent === 'local') return turnOf(game) ?? '*';
  return opponent === 'online' && caller?.id !== game.host?.id ? '#' : '*';
}
