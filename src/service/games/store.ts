import type { GameState } from '../../game/game.js';
import type { Status } from '../../rules/position.js';
import type { VariantName } from '../../rules/variants.js';
import type { Page, PageRequest } from '../paging.js';

export interface GameFilter {
  status?: Status;
  myTurn?: boolean;
  finished?: boolean;
  tag?: string;
}

/** With no filter set, the lobby lists only the games that any client can play. */
export interface LobbyFilter {
  variant?: VariantName;
  rated?: boolean;
  all?: boolean;
}

export interface PruneProgress {
  /** The share of the table that has been searched, from 0 to 1. */
  done: number;
  games: number;
}

export interface GameStore {
  find(id: string): Promise<GameState | null>;
  ofPlayer(playerId: string, filter: GameFilter, page: PageRequest): Promise<Page<GameState>>;
  inLobby(since: number, page: PageRequest, filter?: LobbyFilter): Promise<Page<GameState>>;
  /** The waiting games that are reserved for a player. */
  challengesTo(playerId: string, page: PageRequest): Promise<Page<GameState>>;
  inTournament(id: string, page: PageRequest, filter?: Pick<GameFilter, 'finished'>): Promise<Page<GameState>>;
  /** The same games, oldest first. */
  oldestInTournament(id: string, page: PageRequest): Promise<Page<GameState>>;
  runningInTournament(id: string, playerId: string): Promise<GameState | null>;
  /** The earliest deadline that is later than `after`. */
  nextDeadline(after: number): Promise<number | null>;
  /** The ids of the games whose clock has run out, earliest first, but only one of each tournament. */
  overdue(now: number): Promise<string[]>;
  overdueOf(playerId: string, now: number): Promise<string[]>;
  /** Whether the player is in a game whose clock is running: the given game, or any if `gameId` is null. */
  isOnClock(playerId: string, gameId: string | null): Promise<boolean>;
  /** Deletes the games, unchanged since `idleBefore`, that belong to no player or were never joined. */
  prune(idleBefore: number, options: { dryRun: boolean }): AsyncIterable<PruneProgress>;
}
