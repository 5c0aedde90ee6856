import { StorageUnavailable, type Bookmark } from '../service/store.js';
import type { Database, Step } from './database.js';
import { readGamesOf } from './pages.js';

/** A player may have any number of games, and other writes wait for each batch. */
const BATCH = 200;
const RAISE_VERSION = 'UPDATE games SET version = version + 1, updated_at = @now WHERE id = @id';

/** The name goes with the player's row. The games gain a version only so that caches and streams notice. */
export async function deletePlayer(database: Database, id: string, now: number): Promise<string[]> {
  const changed: string[] = [];

  /** Returns where the next batch starts, if there is one. */
  async function raiseVersions(after: Bookmark | null, ...lastSteps: Step[]): Promise<Bookmark | null> {
    const { games, next } = await readGamesOf(database, id, {}, { limit: BATCH, after });
    const steps = games.map((game) => ({ sql: RAISE_VERSION, params: { id: game.id, now } }));
    if (!(await database.write([...steps, ...lastSteps]))) return null;
    changed.push(...games.map((game) => game.id));
    return next;
  }

  let next = await raiseVersions(
    null,
    { sql: 'DELETE FROM players WHERE id = @id', params: { id }, mustChange: true },
    { sql: 'UPDATE ratings SET retired = 1 WHERE player_id = @id', params: { id } },
  );
  try {
    while (next) next = await raiseVersions(next);
  } catch (error) {
    // The player is gone, so the call has succeeded. The oldest games only keep their versions.
    if (!(error instanceof StorageUnavailable)) throw error;
  }
  return changed;
}
