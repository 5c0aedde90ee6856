import type { Game } from '../../client/index.js';
import { Store } from '../model/store.js';
import { useQuery, useStore } from '../state/hooks.js';
import { api } from '../state/server.js';
import { describeHint } from '../words/board.js';

/** The game state that a hint was asked for. The hint disappears when the game changes. */
export const hintWanted = new Store<Game | null>(null);

/** With gravity, a hint may take long enough to solve every column. The answer comes as soon as that is done. */
const SOLVING_MS = 2000;

export function useHint(game: Game) {
  const isWanted = useStore(hintWanted) === game;
  const { data: hint, notice } = useQuery(isWanted ? `${game.version} ${game.updatedAt}` : null, (options) =>
    api().analyseGame(
      game.id,
      { ply: game.moves.length, thinkMs: game.rules.gravity ? SOLVING_MS : undefined },
      options,
    ),
  );
  const advice = hint ? describeHint(game, hint) : isWanted && !notice ? 'Looking for the best move…' : '';
  return { hint, advice, notice };
}
