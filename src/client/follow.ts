import { keepOpen, notify, type OpenStream, type StreamOptions } from './stream.js';
import type { Game, TournamentState } from './types.js';

export interface FollowOptions extends StreamOptions {
  /** Gets the game at once, and then after each change. */
  onGame: (game: Game) => void;
  onDeleted?: () => void;
}

export interface FollowMeOptions extends StreamOptions {
  /** Gets each unfinished game and challenge on every connection, and then each new game and change. */
  onGame: (game: Game) => void;
  onDeleted?: (gameId: string) => void;
  /** Called after the initial snapshot. A known game that was not in it has ended or been deleted. */
  onReady?: () => void;
  onTournament?: (tournament: { id: string; state: TournamentState | 'deleted' }) => void;
}

export function followGame(open: OpenStream, options: FollowOptions): () => void {
  let lastEventId: string | undefined;
  const onDeleted = () => {
    stop();
    notify(() => options.onDeleted?.(), undefined);
  };
  const stop = keepOpen(
    {
      async connect(signal) {
        const request = { headers: lastEventId ? { 'Last-Event-ID': lastEventId } : undefined, signal };
        // Send the token, so that limits apply to the player and not their address. Reading needs no token, so if it
        // has been replaced, retry without.
        const response = await open({ ...request, withToken: true });
        if (response.status !== 401) return response;
        await response.body?.cancel();
        return open({ ...request, withToken: false });
      },
      onEvent({ event, id, data }) {
        lastEventId = id ?? lastEventId;
        if (event === 'game') notify(options.onGame, JSON.parse(data) as Game);
        if (event === 'deleted') onDeleted();
      },
      onRefusal(refusal) {
        // A game that was there and now is not found was deleted between two connections.
        if (refusal.code === 'game-not-found' && lastEventId !== undefined) onDeleted();
        else options.onError?.(refusal);
      },
    },
    options,
  );
  return stop;
}

export function followPlayer(open: OpenStream, options: FollowMeOptions): () => void {
  return keepOpen(
    {
      connect: (signal) => open({ signal, withToken: true }),
      onEvent({ event, data }) {
        if (event === 'game') notify(options.onGame, JSON.parse(data) as Game);
        if (event === 'deleted') notify(options.onDeleted, (JSON.parse(data) as { id: string }).id);
        if (event === 'ready') notify(options.onReady, undefined);
        if (event === 'tournament')
          notify(options.onTournament, JSON.parse(data) as { id: string; state: TournamentState });
      },
      onRefusal: (refusal) => options.onError?.(refusal),
    },
    options,
  );
}
