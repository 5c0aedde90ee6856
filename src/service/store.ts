import type { GameState } from '../game/game.js';
import type { Status } from '../rules/position.js';

export interface Player {
  id: string;
  name: string;
}

/** What a call with an idempotency key answered. */
export interface Receipt {
  key: string;
  fingerprint: string;
  game: GameState;
  isNew: boolean;
  expiresAt: number;
}

export interface Tally {
  wins: number;
  losses: number;
  draws: number;
}

/** What one call writes: all of it or none. */
export interface Commit {
  created?: GameState;
  /** Only if the stored game is one version behind. */
  updated?: GameState;
  /** The game that led to a rematch, without its link to that. The same condition holds. */
  unlinked?: GameState;
  /** Only if the stored game has this version. Its receipts no longer count. */
  deleted?: GameState;
  /** Only if its key is free, or its holder had expired by `now` or lost its game. */
  receipt?: Receipt & { now: number };
  results?: { playerId: string; result: keyof Tally }[];
}

/** A place in a list of games, newest first. */
export interface Bookmark {
  createdAt: number;
  sequence: number;
}

export interface PageRequest {
  limit: number;
  after: Bookmark | null;
}

export interface Page {
  games: GameState[];
  next: Bookmark | null;
}

export interface GameFilter {
  status?: Status;
  myTurn?: boolean;
}

/** Told of what other processes do to the same database. It may be told of this one's changes too. */
export interface Watcher {
  changed(id: string, version: number): void;
  /** Any game may have changed. */
  lostTrack(): void;
}

export interface PruneProgress {
  /** From 0 to 1. */
  done: number;
  games: number;
}

/** Any method may throw `StorageUnavailable`. A write that resolves is durable. */
export interface Store {
  /** The time by which games are judged, in milliseconds since 1970. All servers of one database share it. */
  now(): number;
  findGame(id: string): Promise<GameState | null>;
  /** False, with nothing written, if one of the commit's conditions fails. */
  commit(commit: Commit): Promise<boolean>;
  gamesOf(playerId: string, filter: GameFilter, page: PageRequest): Promise<Page>;
  lobby(since: number, page: PageRequest): Promise<Page>;
  /** The running clocks that fall due first, `after` a time. */
  nextDeadlines(limit: number, after?: number): Promise<{ id: string; deadline: number }[]>;
  overdueGamesOf(playerId: string, now: number): Promise<string[]>;
  /** Whether the player sits in this game, or with null in any, while its clock runs. */
  isOnClock(playerId: string, gameId: string | null): Promise<boolean>;
  watch(watcher: Watcher): void;

  findReceipt(key: string, now: number): Promise<Receipt | null>;
  forgetExpiredReceipts(now: number): Promise<void>;

  createPlayer(player: Player, tokenHash: string, now: number): Promise<void>;
  findPlayer(id: string): Promise<(Player & Tally) | null>;
  /** The token's owner. The first use of an offered token retires the one before it. */
  useToken(tokenHash: string): Promise<Player | null>;
  offerToken(playerId: string, tokenHash: string): Promise<void>;
  /** The player's games lose the name and gain a version. Returns their ids. */
  deletePlayer(id: string, now: number): Promise<string[]>;

  /** Removes the games idle since before a time that belong to no player or were never joined. */
  prune(idleBefore: number, options: { dryRun: boolean }): AsyncIterable<PruneProgress>;
  ping(): Promise<void>;
  close(): Promise<void>;
}

/** The database cannot be reached or written just now. The message is fit to show to a client. */
export class StorageUnavailable extends Error {}

/** The database cannot be used as asked, and has been left as it was. The message is for its operator. */
export class DatabaseRefused extends Error {}
