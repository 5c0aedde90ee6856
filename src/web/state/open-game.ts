import type { Game } from '../../client/index.js';
import { hasOvertakenOffer, type GameModel } from '../model/game-model.js';
import { LiveGame } from '../model/live-game.js';
import { Store } from '../model/store.js';
import { describeFailure, OVERTAKEN, UNANSWERED } from '../words/refusals.js';
import { listGame, noteChange } from './game-notes.js';
import { tell } from './news.js';
import { onPlayerChange } from './players.js';
import { go, route } from './router.js';
import { clientFor, isWaiting, ownMark } from './seats.js';
import { setServerTime } from './server.js';
import { unsentOrders } from './unsent.js';

/** The game in the URL. It stays connected while the player switches between playing and looking back. */
export const liveGame = new Store<LiveGame | null>(null);

/** That game, and those that the player has left while a change to them is unconfirmed. */
const connected = new Map<string, LiveGame>();

/** Navigates to a game that a call has just returned. */
export function openGame(game: Game): LiveGame {
  const live = connect(game.id, game);
  go({ screen: 'game', gameId: game.id });
  return live;
}

export function followRoute(): void {
  resumeOrders();
  route.subscribe(onRoute);
  onPlayerChange((isHandover) => {
    const left = [...connected.values()].filter((live) => isHandover && live.model.value.game?.host);
    if (left.some((live) => live.model.value.pending)) tell('unanswered', UNANSWERED);
    left.forEach(disconnect);
    resumeOrders();
  });
  document.addEventListener('visibilitychange', () => liveGame.value?.reconnect());
  addEventListener('online', () => void liveGame.value?.read());
}

function resumeOrders(): void {
  for (const { game, order } of unsentOrders()) {
    const live = connect(game.id, game);
    if (!live.model.value.pending) live.order(order);
  }
  onRoute();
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
  if (known) listGame(id, known);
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
  if (connected.get(live.id) === live) connected.delete(live.id);
}

function onChange(live: LiveGame, before: GameModel): void {
  const { id } = live;
  const { game, pending, setback, isGone } = live.model.value;
  noteChange(id, before, live.model.value);
  if (hasOvertakenOffer(before, live.model.value)) tell('overtaken', OVERTAKEN);

  if (live === liveGame.value) {
    // Replace the history entry, or Back would keep returning to the deleted game.
    if (isGone) go({ screen: 'start', notice: describeLoss(game) }, { replace: true });
  } else if (before.pending && !pending) {
    disconnect(live);
    if (isGone) tell(id, 'The game that you left was deleted.');
    else if (game && setback && typeof setback !== 'string' && setback.refusal !== 'tooEarly')
      tell(`change ${id}`, describeFailure(setback, game), id);
  }
}

function describeLoss(game: Game | null): string {
  if (!game) return 'There is no game at this link.';
  // No notice for a host who cancelled their own game.
  return isWaiting(game) && ownMark(game) ? '' : 'This game was deleted.';
}
