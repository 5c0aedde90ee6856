import type { Game } from '../../client/index.js';
import { overtakenOffer, type GameModel, type Order } from '../model/game-model.js';
import { LiveGame } from '../model/live-game.js';
import { Store } from '../model/store.js';
import { describeFailure, describeOvertaken } from '../words/refusals.js';
import { noteLocalGame } from './local-games.js';
import { news } from './news.js';
import { noteOwnGame } from './own-games.js';
import { clientFor, isWaiting, ownMark } from './players.js';
import { go, route } from './router.js';
import { setServerTime } from './server.js';
import { loadList, saveStored } from './storage.js';

/** The game in the URL. It stays connected while the player switches between playing and looking back. */
export const liveGame = new Store<LiveGame | null>(null);

/** That game, and those that the player has left while a change to them is unconfirmed. */
const connected = new Map<string, LiveGame>();

/** A game's unconfirmed changes, stored so that they are still sent after a reload. */
interface Unsent {
  game: Game;
  orders: Order[];
}

/** Navigates to a game that a call has just returned. */
export function openGame(game: Game): LiveGame {
  const live = connect(game.id, game);
  go({ screen: 'game', gameId: game.id });
  return live;
}

export function followRoute(): void {
  for (const { game, orders } of loadList<Unsent>('orders', 'orders')) {
    const live = connect(game.id, game);
    for (const order of orders) live.order(order);
  }
  onRoute();
  route.subscribe(onRoute);
  document.addEventListener('visibilitychange', () => liveGame.value?.reconnect());
  addEventListener('online', () => void liveGame.value?.read());
}

function onRoute(): void {
  const left = liveGame.value;
  const live = 'gameId' in route.value ? connect(route.value.gameId, null) : null;
  if (live === left) return;
  liveGame.set(live);
  live?.reconnect();
  if (left?.model.value.pending) left.reconnect();
  else if (left) disconnect(left);
}

function connect(id: string, known: Game | null): LiveGame {
  const existing = connected.get(id);
  if (existing) return existing;
  const environment = {
    clientFor,
    mayStream: () => !document.hidden && liveGame.value?.id === id,
    onServerTime: (now: Date) => setServerTime(now.getTime()),
  };
  const live = new LiveGame(id, environment, known);
  connected.set(id, live);
  if (known) list(id, known);
  let before = live.model.value;
  live.model.subscribe(() => {
    const last = before;
    before = live.model.value;
    onChange(live, last);
  });
  return live;
}

function disconnect(live: LiveGame): void {
  live.stop();
  connected.delete(live.id);
}

function onChange(live: LiveGame, before: GameModel): void {
  const { id } = live;
  const { game, pending, queue, setback, isGone } = live.model.value;
  if (game !== before.game || isGone) list(id, isGone ? null : game);
  if (pending !== before.pending || queue !== before.queue) {
    const others = loadList<Unsent>('orders', 'orders').filter((unsent) => unsent.game.id !== id);
    saveStored('orders', pending ? [...others, { game, orders: [pending, ...queue] }] : others);
  }

  const overtaken = overtakenOffer(before, live.model.value);
  if (overtaken) news.set({ text: describeOvertaken(overtaken) });

  if (live === liveGame.value) {
    // Replace the history entry, or Back would keep returning to the deleted game.
    if (isGone) go({ screen: 'start', notice: describeLoss(game) }, { replace: true });
  } else if (before.pending && !pending) {
    disconnect(live);
    if (isGone) news.set({ text: 'The game that you left was deleted.' });
    else if (game && setback && typeof setback !== 'string') {
      news.set({ text: describeFailure(setback, game), about: { screen: 'game', gameId: id } });
    }
  }
}

/** Brings the page's lists of games up to date. Null means that the game is gone. */
function list(id: string, game: Game | null): void {
  if (game && !ownMark(game)) return;
  if (game?.opponent !== 'online') noteLocalGame(id, game);
  if (!game || game.opponent === 'online') noteOwnGame(id, game);
}

function describeLoss(game: Game | null): string {
  if (!game) return 'There is no game at this link.';
  // No notice for a host who cancelled their own game.
  return isWaiting(game) && ownMark(game) ? '' : 'This game was deleted.';
}
