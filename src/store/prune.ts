import { setTimeout as sleep } from 'node:timers/promises';
import type { PruneProgress } from '../service/store.js';
import type { Database } from './database.js';

/** Small, since a running server's writes wait for each batch. */
const BATCH = 1000;
/** Long enough for such a server to get its turn. */
const PAUSE_MS = 15;

const PRUNABLE = `
  sequence > @from AND sequence <= @to AND updated_at < @idle_before
  AND (
    (opponent = 'online' AND guest_id IS NULL)
    OR NOT EXISTS (SELECT 1 FROM players WHERE players.id IN (games.host_id, games.guest_id))
  )`;

/** It leaves `updated_at` alone, or pruning a rematch would save the game before it. */
const UNLINK_REMATCHES = `
  UPDATE games SET rematch_id = NULL, version = version + 1
  WHERE (id, rematch_id) IN (SELECT rematch_of, id FROM games WHERE rematch_of IS NOT NULL AND ${PRUNABLE})`;

export async function* prune(database: Database, idleBefore: number, dryRun: boolean): AsyncIterable<PruneProgress> {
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
