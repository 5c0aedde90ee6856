import type { GameState } from '../../game/game.js';
import type { SeekChange } from '../matches/store.js';
import type { PlayerRating } from '../players/store.js';
import type { PlayerRecord } from '../players/types.js';
import type { StoredTournament, TournamentChange } from '../tournaments/store.js';

/** What one call writes: all of it or none. Each field's comment gives its optimistic-locking condition. */
export interface Commit {
  created?: GameState;
  /** Written only if the stored game is one version behind. */
  updated?: GameState;
  /** A game whose `rematchId` is cleared. Written only if the stored game is one version behind. */
  unlinked?: GameState;
  /** Deleted only if the stored game still has this version. */
  deleted?: GameState;
  /** Written only if no live receipt has its key at the time `now`. */
  receipt?: Receipt & { now: number };
  results?: { playerId: string; result: keyof PlayerRecord }[];
  /** Each rating is written only if the stored one is one game behind. */
  ratings?: PlayerRating[];
  tournament?: TournamentChange;
  deletedTournamentId?: string;
  seeks?: SeekChange[];
  /** The game that this commit ends, for the metrics. The store ignores this field. */
  ended?: GameState;
}

export function newGamesIn({ created, tournament }: Commit): GameState[] {
  return [...(created ? [created] : []), ...(tournament?.games ?? [])];
}

/** What a call that changes something gives back: a game or a tournament. */
export interface Answer {
  game?: GameState;
  tournament?: StoredTournament;
  isNew: boolean;
}

/** The stored answer of a call with an idempotency key. */
export interface Receipt extends Answer {
  key: string;
  /** A hash of the request, to detect a key that is reused for another one. */
  fingerprint: string;
  expiresAt: number;
}

export interface ReceiptStore {
  /** Null also if the receipt has expired, or its game or tournament has been deleted. */
  find(key: string, now: number): Promise<Receipt | null>;
  deleteExpired(now: number): Promise<void>;
}
