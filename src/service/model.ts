import type { Rating } from '../competition/ratings.js';
import type { RoundRobin } from '../competition/tournament.js';
import type { GameState, Terms } from '../game/game.js';
import type { CellIndex } from '../rules/board.js';
import type { VariantName } from '../rules/variants.js';

/* What is stored besides games. Times are milliseconds since 1970. */

export interface Player {
  id: string;
  name: string;
}

export interface Tally {
  wins: number;
  losses: number;
  draws: number;
}

export interface PlayerRating extends Rating {
  playerId: string;
  variant: VariantName;
}

/** A player's last call for a match. A player has at most one, and only one with the same terms can be open. */
export interface Seek {
  playerId: string;
  gameId: string;
  /** Equal terms have equal text. */
  terms: string;
  /** False once the game is joined. The seek then stays until its player's next call, which learns of that. */
  isOpen: boolean;
  expiresAt: number;
}

export interface StoredTournament {
  id: string;
  version: number;
  name: string;
  organiserId: string;
  terms: Terms;
  openings: CellIndex[][];
  roundRobin: RoundRobin;
  createdAt: number;
  updatedAt: number;
}

/** What a call with an idempotency key answered: a game or a tournament. */
export interface Receipt {
  key: string;
  fingerprint: string;
  game?: GameState;
  tournament?: StoredTournament;
  isNew: boolean;
  expiresAt: number;
}
