import type { Game } from '../../client/index.js';
import { LiveGame, type GameEnvironment } from '../model/live-game.js';
import { Store } from '../model/store.js';
import { clientFor, isWaiting, ownMark } from './players.js';
import { go, route } from './router.js';
import { setServerTime } from './server.js';

const environment: GameEnvironment = {
  clientFor,
  mayStream: () => !document.hidden,
  onServerTime: (now) => setServerTime(now.getTime()),
};

/** The game in the URL. It stays connected while the player switches between playing and looking back. */
export const liveGame = new Store<LiveGame | null>(null);

/** Navigates to a game that a call has just returned. */
export function openGame(game: Game): LiveGame {
  const live = follow(game.id, game);
  go({ screen: 'game', gameId: game.id });
  return live;
}

export function followRoute(): void {
  const onRoute = () => {
    if ('gameId' in route.value) follow(route.value.gameId, null);
    else replaceLiveGame(null);
  };
  onRoute();
  route.subscribe(onRoute);
  document.addEventListener('visibilitychange', () => liveGame.value?.reconnect());
  addEventListener('online', () => void liveGame.value?.read());
}

function follow(id: string, known: Game | null): LiveGame {
  if (liveGame.value?.id === id) return liveGame.value;
  const live = new LiveGame(id, environment, known);
  live.model.subscribe(() => {
    const { game, isGone } = live.model.value;
    // Replace the history entry, or Back would keep returning to the deleted game.
    if (isGone) go({ screen: 'start', notice: describeLoss(game) }, { replace: true });
  });
  replaceLiveGame(live);
  return live;
}

function replaceLiveGame(live: LiveGame | null): void {
  liveGame.value?.stop();
  liveGame.set(live);
}

function describeLoss(game: Game | null): string {
  if (!game) return 'There is no game at this link.';
  // No notice for a host who cancelled their own game.
  return isWaiting(game) && ownMark(game) ? '' : 'This game was deleted.';
}
