import type { VariantName } from '../../rules/variants.js';

export interface RenameRequest {
  /** 1 to 40 characters of any script. Names need not be unique. */
  name: string;
}

export interface NewPlayerRequest extends RenameRequest {
  /**
   * A token of your own choice: 32 to 128 characters that RFC 6750 allows in a bearer token, at least 8 of them
   * different. It must be random, or an HMAC under a secret, since whoever guesses it is this player. The default is a
   * random one.
   */
  token?: string;
  /** Needed only for a new player on a server whose host has set a sign-up key. */
  signupKey?: string;
}

export interface Token {
  /** Send it as `Authorization: Bearer TOKEN`. It is shown only this once. */
  token: string;
}

export interface NewPlayer extends Token {
  id: string;
  name: string;
}

/** Finished online games that were not abandoned or declined. */
export interface PlayerRecord {
  /** @isInt */
  wins: number;
  /** @isInt */
  losses: number;
  /** @isInt */
  draws: number;
}

interface Strength {
  /**
   * Glicko-2, from 1500.
   * @isInt
   */
  rating: number;
  /**
   * How uncertain the rating is: 350 at first, and less with each game.
   * @isInt
   */
  deviation: number;
  /** @isInt */
  games: number;
}

export interface VariantRating extends Strength {
  variant: VariantName;
}

export interface Profile {
  id: string;
  name: string;
  record: PlayerRecord;
  /** One for each variant in which the player has finished a rated game. */
  ratings: VariantRating[];
}

export interface PlayerName {
  id: string;
  name: string;
}

export interface LeaderboardEntry extends Strength {
  /** @isInt */
  rank: number;
  player: PlayerName;
}

export interface Leaderboard {
  items: LeaderboardEntry[];
  /** Send it as `cursor` for the next page. Null on the last. */
  nextCursor: string | null;
}
