import type { Rating } from '../../competition/ratings.js';
import type { VariantName } from '../../rules/variants.js';
import type { PlayerRecord } from './types.js';

export interface Player {
  id: string;
  name: string;
}

export interface PlayerRating extends Rating {
  playerId: string;
  variant: VariantName;
}

export interface PlayerStore {
  /** Returns false, with nothing written, if another player has the token. */
  create(player: Player, tokenHash: string, now: number): Promise<boolean>;
  rename(id: string, name: string): Promise<void>;
  find(id: string): Promise<(Player & PlayerRecord) | null>;
  /** Returns the token's owner. The first use of a replacement token revokes the old one. */
  useToken(tokenHash: string): Promise<Player | null>;
  offerToken(playerId: string, tokenHash: string): Promise<void>;
  /** Deletes the player and raises the version of their unfinished games, whose ids it yields in batches. */
  delete(id: string, now: number): AsyncIterable<string[]>;
  ratingsOf(playerId: string): Promise<PlayerRating[]>;
  /** The players with enough rated games, best first. */
  leaderboard(
    variant: VariantName,
    limit: number,
    after: { rating: number; playerId: string } | null,
  ): Promise<(PlayerRating & { name: string })[]>;
}
