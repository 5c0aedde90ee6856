import type { VariantName } from '../rules/variants.js';
import type { PlayerRating } from '../service/model.js';
import type { Ranked, Store } from '../service/store.js';
import type { Database, Step } from './database.js';

const COLUMNS = 'player_id AS "playerId", variant, rating, deviation, volatility, games';

/** `games` serves as the row's version. */
const SAVE = `
  INSERT INTO ratings (player_id, variant, rating, deviation, volatility, games)
  VALUES (@playerId, @variant, @rating, @deviation, @volatility, @games)
  ON CONFLICT (player_id, variant) DO UPDATE
  SET rating = @rating, deviation = @deviation, volatility = @volatility, games = @games
  WHERE ratings.games + 1 = @games`;

/** The first two conditions are those of the index. A rating of fewer games says little. */
const LEADERBOARD = `
  SELECT ${COLUMNS}, name FROM ratings JOIN players ON players.id = player_id
  WHERE games >= 5 AND retired = 0 AND variant = @variant AND (rating, player_id) < (@rating, @playerId)
  ORDER BY rating DESC, player_id DESC LIMIT @limit`;

export function saveRating(rating: PlayerRating): Step {
  return { sql: SAVE, params: { ...rating }, mustChange: true };
}

export function readRatings(database: Database, id: string): Promise<PlayerRating[]> {
  return database.read(`SELECT ${COLUMNS} FROM ratings WHERE player_id = @id ORDER BY variant`, { id });
}

export function readLeaderboard(
  database: Database,
  variant: VariantName,
  limit: number,
  after: Parameters<Store['leaderboard']>[2],
): Promise<Ranked[]> {
  return database.read(LEADERBOARD, {
    variant,
    limit,
    ...(after ?? { rating: Number.MAX_SAFE_INTEGER, playerId: '' }),
  });
}
