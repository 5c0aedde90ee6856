import type { GameStore } from '../service/games/store.js';
import type { Commit } from '../service/ledger/store.js';
import type { PageKey } from '../service/paging.js';
import type { Player, PlayerStore } from '../service/players/store.js';
import type { PlayerRecord } from '../service/players/types.js';
import { StorageUnavailable } from '../service/store.js';
import type { Database, Params, Step } from './database.js';

const RATING = 'player_id AS "playerId", variant, rating, deviation, volatility, games';

/** Optimistic locking, with the count of games as the rating's version. */
const SAVE_RATING = `
  INSERT INTO ratings (player_id, variant, rating, deviation, volatility, games)
  VALUES (@playerId, @variant, @rating, @deviation, @volatility, @games)
  ON CONFLICT (player_id, variant) DO UPDATE
  SET rating = @rating, deviation = @deviation, volatility = @volatility, games = @games
  WHERE ratings.games + 1 = @games`;

/** `games >= 5 AND retired = 0` must match the partial index `leaderboard`. A rating of fewer games says little. */
const LEADERBOARD = `
  SELECT ${RATING}, name FROM ratings JOIN players ON players.id = player_id
  WHERE games >= 5 AND retired = 0 AND variant = @variant AND (rating, player_id) < (@rating, @playerId)
  ORDER BY rating DESC, player_id DESC LIMIT @limit`;

const RAISE_VERSION = "UPDATE games SET version = version + 1, updated_at = @now WHERE id = @id AND status = 'C'";
/** How many of a deleted player's games one commit updates. Other writes have to wait for each commit. */
const DELETE_BATCH = 200;

export function playerStore(database: Database, games: GameStore, onTokenRevoked: (id: string) => void): PlayerStore {
  const write = (sql: string, params: Params) => database.write([{ sql, params }]);
  return {
    async create({ id, name }, hash, now) {
      const sql = `INSERT INTO players (id, name, token_hash, created_at) VALUES (@id, @name, @hash, @now)
        ON CONFLICT DO NOTHING`;
      return (await write(sql, { id, name, hash, now }))?.[0] === 1;
    },

    async rename(id, name) {
      await write('UPDATE players SET name = @name WHERE id = @id', { id, name });
    },

    async find(id) {
      const sql = 'SELECT id, name, wins, losses, draws FROM players WHERE id = @id';
      return (await database.read<Player & PlayerRecord>(sql, { id })).at(0) ?? null;
    },

    async useToken(hash) {
      const sql = 'SELECT id, name, token_hash FROM players WHERE token_hash = @hash OR offered_token_hash = @hash';
      const promote =
        'UPDATE players SET token_hash = @hash, offered_token_hash = NULL WHERE offered_token_hash = @hash';
      // After promoting an offered token this looks it up again, since a newer offer may have replaced it meanwhile.
      for (;;) {
        const owner = (await database.read<Player & { token_hash: string }>(sql, { hash })).at(0);
        if (!owner) return null;
        if (owner.token_hash === hash) return { id: owner.id, name: owner.name };
        await write(promote, { hash });
        onTokenRevoked(owner.id);
      }
    },

    async offerToken(id, hash) {
      await write('UPDATE players SET offered_token_hash = @hash WHERE id = @id', { id, hash });
    },

    // Games look names up in `players`. An unfinished game gains a version only so that streams and caches notice.
    async *delete(id, now) {
      const raiseVersions = async (after: PageKey | null, ...lastSteps: Step[]) => {
        const { items, next } = await games.ofPlayer(id, { finished: false }, { limit: DELETE_BATCH, after });
        const steps = items.map((game) => ({ sql: RAISE_VERSION, params: { id: game.id, now } }));
        return (await database.write([...steps, ...lastSteps])) && { ids: items.map((game) => game.id), next };
      };
      let batch = await raiseVersions(
        null,
        { sql: 'DELETE FROM players WHERE id = @id', params: { id }, mustChange: true },
        { sql: 'UPDATE ratings SET retired = 1 WHERE player_id = @id', params: { id } },
      );
      onTokenRevoked(id);
      try {
        for (; batch; batch = batch.next && (await raiseVersions(batch.next))) yield batch.ids;
      } catch (error) {
        // The player is deleted, so the call has succeeded. An outage only leaves older games at their version.
        if (!(error instanceof StorageUnavailable)) throw error;
      }
    },

    ratingsOf: (id) => database.read(`SELECT ${RATING} FROM ratings WHERE player_id = @id ORDER BY variant`, { id }),

    leaderboard(variant, limit, after) {
      const start = after ?? { rating: Number.MAX_SAFE_INTEGER, playerId: '' };
      return database.read(LEADERBOARD, { variant, limit, ...start });
    },
  };
}

export function playerSteps({ results = [], ratings = [] }: Commit): Step[] {
  return [
    ...inLockOrder(results).map(({ playerId, result }) => ({
      sql: `UPDATE players SET ${result} = ${result} + 1 WHERE id = @playerId`,
      params: { playerId },
    })),
    ...inLockOrder(ratings).map((rating) => ({ sql: SAVE_RATING, params: { ...rating }, mustChange: true })),
  ];
}

/** Sorts rows by player, so that two commits lock them in the same order and cannot deadlock. */
function inLockOrder<Row extends { playerId: string }>(rows: Row[]): Row[] {
  return rows.toSorted((a, b) => (a.playerId < b.playerId ? -1 : 1));
}
