import type { Game } from '../../client/index.js';
import { Store } from '../model/store.js';
import { useQuery, useStore } from '../state/hooks.js';
import { api } from '../state/server.js';
import { describeHint } from '../words/board.js';

/** The game state that a hint was asked for. The hint disappears when the game changes. */
export const hintWanted = new Store<Game | null>(null);

export function useHint(game: Game) {
  const isWanted = useStore(hintWanted) === game;
  const { data: hint, notice } = useQuery(isWanted ? `${game.version} ${game.updatedAt}` : null, (options) =>
    api().analyseGame(game.id, { ply: game.moves.length }, options),
  );
  const advice = hint ? describeHint(game, hint) : isWanted && !notice ? 'Looking for the best move…' : '';
  return { hint, advice, notice };
}
