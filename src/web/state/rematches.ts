import type { GameSummary } from '../../client/index.js';
import { loadList, saveStored } from './storage.js';

/* A rematch does not name the game before it, and that game forgets a declined one. So the browser remembers. */

const MOST_REMEMBERED = 20;

type Link = Pick<GameSummary, 'id' | 'rematchId'>;

export function noteRematch({ id, rematchId }: Link): void {
  if (rematchId === null || gameBefore(rematchId) !== undefined) return;
  saveStored('rematches', [{ id, rematchId }, ...loadList<Link>('rematches', 'id')].slice(0, MOST_REMEMBERED));
}

/** The id of the game that this one is the rematch of, if this browser has seen that. */
export function gameBefore(rematchId: string): string | undefined {
  return loadList<Link>('rematches', 'id').find((link) => link.rematchId === rematchId)?.id;
}
