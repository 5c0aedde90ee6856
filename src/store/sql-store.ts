import type { GameStore } from '../service/games/store.js';
import type { Commit, ReceiptStore } from '../service/ledger/store.js';
import type { SeekStore } from '../service/matches/store.js';
import type { OutageStore } from '../service/outages/store.js';
import type { PlayerStore } from '../service/players/store.js';
import type { Store, Watcher } from '../service/store.js';
import type { TournamentStore } from '../service/tournaments/store.js';
import type { Database } from './database.js';
import { changedGameSteps, gameStore, newGameSteps } from './games.js';
import { outageStore } from './outages.js';
import { playerSteps, playerStore } from './players.js';
import { receiptSteps, receiptStore } from './receipts.js';
import { seekSteps, seekStore } from './seeks.js';
import { tournamentSteps, tournamentStore } from './tournaments.js';

/** The store, written once in the SQL that SQLite and PostgreSQL share. Each feature's SQL is in a file of its name. */
export class SqlStore implements Store {
  readonly games: GameStore;
  readonly players: PlayerStore;
  readonly seeks: SeekStore;
  readonly tournaments: TournamentStore;
  readonly receipts: ReceiptStore;
  readonly outages: OutageStore;

  private watcher: Watcher | undefined;

  constructor(private readonly database: Database) {
    this.games = gameStore(database);
    this.players = playerStore(database, this.games, (id) => this.watcher?.tokenRevoked(id));
    this.seeks = seekStore(database);
    this.tournaments = tournamentStore(database);
    this.receipts = receiptStore(database);
    this.outages = outageStore(database);
  }

  now(): number {
    return this.database.now();
  }

  /** Every commit writes the tables in this order, which keeps concurrent ones from deadlocking. */
  async commit(commit: Commit): Promise<boolean> {
    const steps = [
      ...changedGameSteps(commit),
      ...tournamentSteps(commit),
      ...seekSteps(commit),
      ...newGameSteps(commit),
      ...receiptSteps(commit),
      ...playerSteps(commit),
    ];
    return (await this.database.write(steps)) !== null;
  }

  watch(watcher: Watcher): void {
    this.watcher = watcher;
    this.database.watch(watcher);
  }

  async ping(): Promise<void> {
    await this.database.read('SELECT max(sequence) FROM games');
  }

  close(): Promise<void> {
    return this.database.close();
  }
}
