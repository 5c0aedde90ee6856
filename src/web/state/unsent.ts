import type { Game } from '../../client/index.js';
import type { Order } from '../model/game-model.js';
import { onPlayerChange, players } from './players.js';
import { loadList, saveStored } from './storage.js';

/** A game's unconfirmed change, stored so that it is still sent after a reload. */
interface Unsent {
  game: Game;
  order: Order;
  /** The player who made it. Missing in a game that has no players. */
  playerId?: string;
}

onPlayerChange(() => saveStored('orders', stored()));

/** The stored changes that may be sent now: those of the current player, or of nobody. */
export function unsentOrders(): Unsent[] {
  return stored().filter(({ game, playerId }) => playerId === senderIn(game));
}

/** Stores the player's change to a game. Null removes it. */
export function noteUnsent(game: Game, order: Order | null): void {
  const playerId = senderIn(game);
  const others = stored().filter((unsent) => unsent.game.id !== game.id || unsent.playerId !== playerId);
  // A resignation is tied to no version, so a stored one could end the game long after it was meant.
  saveStored('orders', order && order.change.kind !== 'resign' ? [...others, { game, order, playerId }] : others);
}

function senderIn(game: Game): string | undefined {
  return game.host ? players.value.current?.id : undefined;
}

/** Leaves out the changes of players who have signed out. */
function stored(): Unsent[] {
  const { current, others } = players.value;
  const ids = [undefined, current?.id, ...others.map(({ id }) => id)];
  return loadList<Unsent>('orders', 'order').filter(({ playerId }) => ids.includes(playerId));
}
