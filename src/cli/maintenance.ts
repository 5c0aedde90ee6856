import { EnginePool } from '../engine/pool.js';
import { createServices } from '../service/services.js';
import { StorageUnavailable, type Store } from '../service/store.js';
import { copyToPostgres } from '../store/copy.js';
import { asFile, openStore } from '../store/open.js';
import { isPostgresUrl } from '../store/postgres/url.js';
import { backUpFile } from '../store/sqlite/backup.js';
import { CommandError } from './command-error.js';
import { onStopSignal } from './signals.js';

/* The commands that look after a database. */

const DAY_MS = 24 * 60 * 60 * 1000;

export async function backUp(file: string, { database }: { database: string }): Promise<void> {
  if (isPostgresUrl(database)) {
    throw new CommandError('backup is for SQLite. For PostgreSQL, run: pg_dump --format=custom --file=FILE URL');
  }
  const interruption = new AbortController();
  onStopSignal(() => interruption.abort());
  await backUpFile(asFile(database), file, interruption.signal);
  console.log(`Backed up to ${file}.`);
}

export async function prune(options: { database: string; olderThan: number; dryRun: boolean }): Promise<void> {
  const { database, olderThan, dryRun } = options;
  const report = progressReporter();
  let [total, tournaments] = [0, 0];
  await withStore(database, async (store) => {
    const idleBefore = Math.round(store.now() - olderThan * DAY_MS);
    for await (const { done, games } of store.games.prune(idleBefore, { dryRun })) {
      total = games;
      report('Searched', done, `${count(games, 'game')} so far`);
    }
    tournaments = await store.tournaments.prune(idleBefore, { dryRun });
  });
  const pruned = count(total, 'game') + (tournaments > 0 ? ` and ${count(tournaments, 'tournament')}` : '');
  console.log(dryRun ? `Would delete ${pruned}. Nothing was changed.` : `Deleted ${pruned}.`);
}

export async function removePlayer(id: string, { database }: { database: string }): Promise<void> {
  await withStore(database, async (store) => {
    const player = await store.players.find(id.trim());
    if (!player) throw new CommandError('No player has this id. Take it from a game, a tournament or the leaderboard.');
    await createServices(store, new EnginePool()).players.delete(player);
    console.log(`Removed the player ${JSON.stringify(player.name)}.`);
  });
}

export async function copy({ from, to }: { from: string; to: string }): Promise<void> {
  const report = progressReporter();
  const totals = new Map<string, number>();
  await copyToPostgres(from, to, ({ table, copied, total }) => {
    totals.set(table, total);
    if (total > 0) report(`Copying ${table}`, copied / total, `${copied} of ${total}`);
  });
  const counts = [...totals].map(([table, total]) => `${table} ${total}`);
  console.log(`Copied: ${counts.join(', ')}.`);
}

async function withStore(database: string, work: (store: Store) => Promise<void>): Promise<void> {
  const store = await openStore(database, { mustExist: true });
  try {
    await work(store);
  } catch (error) {
    throw error instanceof StorageUnavailable ? new CommandError(error.message) : error;
  } finally {
    await store.close();
  }
}

/** Prints a progress line for each tenth of a task, which reads as well in a log file as on a terminal. */
function progressReporter(): (task: string, done: number, detail: string) => void {
  let last = '';
  return (task, done, detail) => {
    const step = `${task} ${Math.floor(done * 10)}`;
    if (step !== last) console.log(`${task}: ${Math.floor(done * 100)}% (${detail})`);
    last = step;
  };
}

function count(number: number, thing: string): string {
  return `${number} ${thing}${number === 1 ? '' : 's'}`;
}
