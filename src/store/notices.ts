import type { Watcher } from '../service/store.js';

/** Reads what PostgreSQL's triggers send: `token ID`, `tournament ID`, or a game's id, version and players. */
export function tellWatcher(watcher: Watcher, notice: string): void {
  const [subject, detail, ...playerIds] = notice.split(' ');
  if (subject === 'token') watcher.tokenChanged(detail);
  else if (subject === 'tournament') watcher.tournamentChanged(detail);
  else watcher.changed(subject, Number(detail), playerIds);
}
