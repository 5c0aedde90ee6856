import type { GameStore } from './games/store.js';
import type { Commit, ReceiptStore } from './ledger/store.js';
import type { SeekStore } from './matches/store.js';
import type { OutageStore } from './outages/store.js';
import type { PlayerStore } from './players/store.js';
import type { TournamentStore } from './tournaments/store.js';

/** Any method may throw `StorageUnavailable`. A write that resolves is durable. Times are milliseconds since 1970. */
export interface Store {
  readonly games: GameStore;
  readonly players: PlayerStore;
  readonly seeks: SeekStore;
  readonly tournaments: TournamentStore;
  readonly receipts: ReceiptStore;
  readonly outages: OutageStore;
  /** The time by which game clocks are judged. All servers of one database share it. */
  now(): number;
  /** Returns false, with nothing written, if the commit conflicts with a concurrent one. */
  commit(commit: Commit): Promise<boolean>;
  watch(watcher: Watcher): void;
  ping(): Promise<void>;
  close(): Promise<void>;
}

/** Hears of what other processes write to the same database, and possibly of this process's writes too. */
export interface Watcher {
  /** `playerIds` is empty unless the game is an online one. */
  gameChanged(id: string, version: number, playerIds: string[]): void;
  tournamentChanged(id: string): void;
  /** Called when a token of this player stops working, whichever process revoked it. */
  tokenRevoked(playerId: string): void;
  /** Called when notifications may have been missed, so that anything may have changed. */
  missedChanges(): void;
}

/** The database cannot be reached or written just now. The message is fit to show to a client. */
export class StorageUnavailable extends Error {}

/** The database cannot be used as asked, and has been left as it was. The message is for its operator. */
export class DatabaseRefused extends Error {}
