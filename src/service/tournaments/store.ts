import type { RoundRobin, TournamentState } from '../../competition/round-robin.js';
import type { GameState, Terms } from '../../game/game.js';
import type { CellIndex } from '../../rules/board.js';
import type { Page, PageRequest } from '../paging.js';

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

export interface TournamentChange {
  /** Inserted at version 1, and otherwise written only if the stored tournament is one version behind. */
  saved: StoredTournament;
  /** The state that the tournament enters with this change, if it enters one. */
  reached?: TournamentState;
  games?: GameState[];
  /** The id of a player whose list of tournaments gains this one. */
  joined?: string;
  /** The id of a player whose list of tournaments loses this one. */
  left?: string;
}

export interface TournamentStore {
  find(id: string): Promise<StoredTournament | null>;
  /** The names of a tournament's organiser and entrants, by id. Deleted players are missing. */
  namesIn(id: string): Promise<Map<string, string>>;
  idsOfPlayer(playerId: string, only: 'unfinished' | null, page: PageRequest): Promise<Page<string>>;
  /** Deletes idle tournaments that never started or have no player left; also deleted players' leftovers. */
  prune(idleBefore: number, options: { dryRun: boolean }): Promise<number>;
}
