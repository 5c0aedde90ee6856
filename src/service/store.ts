import type { GameState } from '../game/game.js';
import type { Status } from '../rules/position.js';
import type { VariantName } from '../rules/variants.js';
import type { Player, PlayerRating, Receipt, Seek, StoredTournament, Tally } from './model.js';

export interface TournamentChange {
  /** New at version 1. Otherwise only if the stored tournament is one version behind. */
  saved: StoredTournament;
  games?: GameState[];
  /** The id of a player whose list of tournaments gains it, and of one whose list loses it. */
  joined?: string;
  left?: string;
}

/** `add` needs the player to have no seek and its terms no open one; `update` an open seek; `remove` an unchanged one. */
export interface SeekChange {
  change: 'add' | 'update' | 'remove';
  seek: Seek;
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
  /** Only if its key is free, or its holder had expired by `now` or lost its subject. */
  receipt?: Receipt & { now: number };
  results?: { playerId: string; result: keyof Tally }[];
  /** Each only if the stored rating is one game behind. */
  ratings?: PlayerRating[];
  tournament?: TournamentChange;
  seeks?: SeekChange[];
}

/** A place in a list, newest first. */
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
  finished?: boolean;
}

/** With none of these, the lobby has only the games that any client can play. */
export interface LobbyFilter {
  variant?: VariantName;
  rated?: boolean;
  all?: boolean;
}

export type Ranked = PlayerRating & { name: string };

/** Told of what other processes do to the same database. It may be told of this one's changes too. */
export interface Watcher {
  /** `playerIds` are those of an online game. */
  changed(id: string, version: number, playerIds: string[]): void;
  tournamentChanged(id: string): void;
  /** A token of this player has stopped working. It is told of that also when this process is the cause. */
  tokenChanged(playerId: string): void;
  /** Anything may have changed. */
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
  lobby(since: number, page: PageRequest, filter?: LobbyFilter): Promise<Page>;
  /** The waiting games that are reserved for a player. */
  challengesTo(playerId: string, page: PageRequest): Promise<Page>;
  gamesInTournament(id: string, page: PageRequest): Promise<Page>;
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

  ratingsOf(playerId: string): Promise<PlayerRating[]>;
  /** The players with enough rated games, best first. */
  leaderboard(
    variant: VariantName,
    limit: number,
    after: { rating: number; playerId: string } | null,
  ): Promise<Ranked[]>;

  seekOf(playerId: string): Promise<Seek | null>;
  openSeek(terms: string): Promise<Seek | null>;
  expiredSeeks(now: number, limit: number): Promise<Seek[]>;

  findTournament(id: string): Promise<StoredTournament | null>;
  /** By id, the names of its organiser and entrants, but for those who are deleted. */
  namesInTournament(id: string): Promise<Map<string, string>>;
  tournamentsOf(
    playerId: string,
    only: 'unfinished' | null,
    page: PageRequest,
  ): Promise<{ ids: string[]; next: Bookmark | null }>;
  deleteTournament(id: string): Promise<void>;

  /** Removes the games idle since before a time that belong to no player or were never joined. */
  prune(idleBefore: number, options: { dryRun: boolean }): AsyncIterable<PruneProgress>;
  /** The same for tournaments that were never started or have no player left. It also clears up after deleted players. */
  pruneTournaments(idleBefore: number, options: { dryRun: boolean }): Promise<number>;
  ping(): Promise<void>;
  close(): Promise<void>;
}

/** The database cannot be reached or written just now. The message is fit to show to a client. */
export class StorageUnavailable extends Error {}

/** The database cannot be used as asked, and has been left as it was. The message is for its operator. */
export class DatabaseRefused extends Error {}
