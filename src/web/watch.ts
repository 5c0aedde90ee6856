import type { FollowOptions } from '../client/index.js';
import { api } from './server.js';

const POLL_MS = 2000;

/**
 * Follows a game, and returns the way to stop. A browser allows a site six connections, and streams in
 * hidden tabs could leave none for a move. So those poll, and only for their title to tell of an opponent's move.
 */
export function watchGame(id: string, options: FollowOptions): () => void {
  if (!document.hidden) return api().follow(id, options);

  const stopped = new AbortController();
  const stop = () => {
    clearInterval(timer);
    stopped.abort();
  };
  const look = async () => {
    const game = await api().getGame(id, { signal: stopped.signal });
    options.onGame(game);
    if (game.opponent !== 'online' || game.status !== 'C') stop();
  };
  // A fault is reported by the stream, once the tab is shown again.
  const timer = setInterval(() => void look().catch(() => undefined), POLL_MS);
  return stop;
}
