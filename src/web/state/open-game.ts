import type { Game } from '../../client/index.js';
import { LiveGame, type Connection } from '../model/live-game.js';
import { Store } from '../model/store.js';
import { clientFor, isWaiting, ownMark } from './players.js';
import { go, route } from './router.js';
import { setServerTime } from './server.js';

const connection: Connection = {
  clientFor,
  mayStream: () => !document.hidden,
  onServerTime: (now) => setServerTime(now.getTime()),
};

/** The game that the address names. It stays live while the player moves between playing and looking back. */
export const liveGame = new Store<LiveGame | null>(null);

/** Goes to a game that a call has just answered with. */
export function openGame(game: Game): LiveGame {
  const live = follow(game.id, game);
  go({ screen: 'game', gameId: game.id });
  return live;
}

export function followTheAddress(): void {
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
  const live = new LiveGame(id, connection, known);
  live.model.subscribe(() => {
    const { game, isGone } = live.model.value;
    // In place of the dead link, or the Back button would lead to it again and again.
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
  // A host who has cancelled needs no telling.
  return isWaiting(game) && ownMark(game) ? '' : 'This game was deleted.';
}
