import { setTimeout as sleep } from 'node:timers/promises';
import type { PruneProgress } from '../service/games/store.js';
import type { Database, Params } from './database.js';

/** Rows deleted in one commit. Few, since a running server's writes wait for each commit. */
const BATCH = 1000;
/** The pause between two batches, in which a running server can take the write lock. */
const PAUSE_MS = 15;

/** The games to prune. A tournament's running game is spared, or the tournament would never finish. */
const PRUNABLE = `
  sequence > @from AND sequence <= @to AND updated_at < @idle_before AND (tournament_id IS NULL OR status <> 'C')
  AND (
    (opponent = 'online' AND guest_id IS NULL)
    OR NOT EXISTS (SELECT 1 FROM players WHERE players.id IN (games.host_id, games.guest_id))
  )`;

/** Clears links to pruned rematches. `updated_at` is left alone, or the earlier game would no longer count as idle. */
const UNLINK_REMATCHES = `
  UPDATE games SET rematch_id = NULL, version = version + 1
  WHERE (id, rematch_id) IN (SELECT rematch_of, id FROM games WHERE rematch_of IS NOT NULL AND ${PRUNABLE})`;

export async function* pruneGames(
  database: Database,
  idleBefore: number,
  dryRun: boolean,
): AsyncIterable<PruneProgress> {
  const [{ first, last }] = await database.read<{ first: number | null; last: number | null }>(
    'SELECT (SELECT min(sequence) FROM games) AS first, (SELECT max(sequence) FROM games) AS last',
  );
  if (first === null || last === null) return;

  let games = 0;
  for (let from = first - 1; from < last; from += BATCH) {
    const params = { from, to: from + BATCH, idle_before: idleBefore };
    const [{ count }] = await database.read<{ count: number }>(
      `SELECT count(*) AS count FROM games WHERE ${PRUNABLE}`,
      params,
    );
    if (dryRun || count === 0) {
      games += count;
    } else {
      const results = await database.write([
        { sql: UNLINK_REMATCHES, params },
        { sql: `DELETE FROM games WHERE ${PRUNABLE}`, params },
      ]);
      games += results?.[1] ?? 0;
      await sleep(PAUSE_MS);
    }
    yield { done: Math.min(1, (params.to - first + 1) / (last - first + 1)), games };
  }
}

/** A tournament that has started is kept while it has a game running or a member, who may finish it or read it. */
const PRUNABLE_TOURNAMENTS = `
  FROM tournaments WHERE updated_at < @idle_before AND (
    state = 'open'
    OR busy = '[]' AND NOT EXISTS (
      SELECT 1 FROM members JOIN players ON players.id = player_id WHERE tournament = tournaments.sequence))`;

/** What deleted players leave behind. A rating is kept while a game of theirs may still need it. */
const LEFTOVERS = [
  `FROM seeks WHERE is_open = 0 AND NOT EXISTS (SELECT 1 FROM players WHERE players.id = player_id)`,
  `FROM ratings WHERE NOT EXISTS (SELECT 1 FROM players WHERE players.id = player_id)
    AND NOT EXISTS (SELECT 1 FROM games WHERE host_id = player_id AND status = 'C')
    AND NOT EXISTS (SELECT 1 FROM games WHERE guest_id = player_id AND status = 'C')`,
];

/** Returns how many tournaments it removed, or would. */
export async function pruneTournaments(database: Database, idleBefore: number, dryRun: boolean): Promise<number> {
  const params = { idle_before: idleBefore };
  if (dryRun)
    return (await database.read<{ count: number }>(`SELECT count(*) AS count ${PRUNABLE_TOURNAMENTS}`, params))[0]
      .count;
  for (const rows of LEFTOVERS) await deleteInBatches(database, rows, 'player_id', {});
  return deleteInBatches(database, PRUNABLE_TOURNAMENTS, 'id', params);
}

/** `rows` is a `FROM` with its `WHERE`, which is checked again as each batch is deleted. */
async function deleteInBatches(database: Database, rows: string, key: string, params: Params): Promise<number> {
  const sql = `DELETE ${rows} AND ${key} IN (SELECT ${key} ${rows} LIMIT ${BATCH / 10})`;
  for (let total = 0; ; await sleep(PAUSE_MS)) {
    const [count] = (await database.write([{ sql, params }])) ?? [0];
    if (count === 0) return total;
    total += count;
  }
}
