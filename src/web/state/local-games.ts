import type { Game, GameSummary } from '../../client/index.js';
import { loadList, saveStored, sharedStore } from './storage.js';

const MOST_KEPT = 100;

/** This browser's unfinished games against the computer or at one screen, latest first. The server lists none. */
export const localGames = sharedStore('games', () => loadList<GameSummary>('games', 'rules'));

/** Lists a game while it is unfinished. Null removes it. */
export function noteLocalGame(id: string, game: Game | null): void {
  const others = localGames.value.filter((other) => other.id !== id);
  const listed = game?.status === 'C' ? [{ ...game, moves: undefined, forbidden: undefined, legal: undefined }] : [];
  localGames.set([...listed, ...others].slice(0, MOST_KEPT));
  saveStored('games', localGames.value);
}
