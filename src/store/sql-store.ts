import type { GameState } from '../game/game.js';
import type { Player, PlayerRating, Receipt, Seek, StoredTournament, Tally } from '../service/model.js';
import type {
  Commit,
  GameFilter,
  LobbyFilter,
  Page,
  PageRequest,
  PruneProgress,
  Ranked,
  Store,
  Watcher,
} from '../service/store.js';
import { stepsOf } from './commit-steps.js';
import type { Database, Params } from './database.js';
import { deletePlayer } from './delete-player.js';
import { GAME_WITH_NAMES, gameFrom, type GameRow } from './game-rows.js';
import { readChallenges, readGamesInTournament, readGamesOf, readLobby } from './pages.js';
import { prune, pruneTournaments } from './prune.js';
import { readLeaderboard, readRatings } from './ratings.js';
import { findReceipt, forgetExpiredReceipts } from './receipts.js';
import { readSeeks } from './seeks.js';
import { findTournament, readNames, readTournamentsOf } from './tournaments.js';

const FIND_GAME = `SELECT ${GAME_WITH_NAMES} FROM games WHERE id = @id`;
const ON_CLOCK = 'SELECT 1 FROM games WHERE id = @id AND deadline IS NOT NULL AND @player IN (host_id, guest_id)';
/** It looks only at the newest games in each seat and turn, since a player may have any number. */
const ANY_ON_CLOCK = ['host', 'guest']
  .flatMap((seat) => ['host', 'guest'].map((turn) => `${seat}_id = @player AND status = 'C' AND to_move = '${turn}'`))
  .map((run) => `SELECT deadline FROM games WHERE ${run} ORDER BY created_at DESC LIMIT 50`)
  .map((newest) => `SELECT 1 FROM (${newest}) AS run WHERE deadline IS NOT NULL`)
  .join(' UNION ALL ')
  .concat(' LIMIT 1');

/** The store, written once in the SQL that SQLite and PostgreSQL share. */
export class SqlStore implements Store {
  private watcher: Watcher | undefined;

  constructor(private readonly database: Database) {}

  now(): number {
    return this.database.now();
  }

  async findGame(id: string): Promise<GameState | null> {
    const row = await this.readOne<GameRow>(FIND_GAME, { id });
    return row && gameFrom(row);
  }

  async commit(commit: Commit): Promise<boolean> {
    return (await this.database.write(stepsOf(commit))) !== null;
  }

  gamesOf(player: string, filter: GameFilter, page: PageRequest): Promise<Page> {
    return readGamesOf(this.database, player, filter, page);
  }

  lobby(since: number, page: PageRequest, filter: LobbyFilter = {}): Promise<Page> {
    return readLobby(this.database, since, page, filter);
  }

  challengesTo(player: string, page: PageRequest): Promise<Page> {
    return readChallenges(this.database, player, page);
  }

  gamesInTournament(id: string, page: PageRequest): Promise<Page> {
    return readGamesInTournament(this.database, id, page);
  }

  nextDeadlines(limit: number, after = 0): Promise<{ id: string; deadline: number }[]> {
    const sql = 'SELECT id, deadline FROM games WHERE deadline > @after ORDER BY deadline LIMIT @limit';
    return this.database.read(sql, { limit, after });
  }

  async isOnClock(player: string, id: string | null): Promise<boolean> {
    const found = id === null ? this.readOne(ANY_ON_CLOCK, { player }) : this.readOne(ON_CLOCK, { player, id });
    return (await found) !== null;
  }

  async overdueGamesOf(player: string, now: number): Promise<string[]> {
    const sql = 'SELECT id FROM games WHERE deadline <= @now AND @player IN (host_id, guest_id)';
    return (await this.database.read<{ id: string }>(sql, { player, now })).map(({ id }) => id);
  }

  watch(watcher: Watcher): void {
    this.watcher = watcher;
    this.database.watch(watcher);
  }

  findReceipt(key: string, now: number): Promise<Receipt | null> {
    return findReceipt(this.database, key, now);
  }

  forgetExpiredReceipts(now: number): Promise<void> {
    return forgetExpiredReceipts(this.database, now);
  }

  async createPlayer({ id, name }: Player, hash: string, now: number): Promise<void> {
    const sql = 'INSERT INTO players (id, name, token_hash, created_at) VALUES (@id, @name, @hash, @now)';
    await this.writeOne(sql, { id, name, hash, now });
  }

  findPlayer(id: string): Promise<(Player & Tally) | null> {
    return this.readOne('SELECT id, name, wins, losses, draws FROM players WHERE id = @id', { id });
  }

  async useToken(hash: string): Promise<Player | null> {
    const owner = await this.readOne<Player & { token_hash: string }>(
      'SELECT id, name, token_hash FROM players WHERE token_hash = @hash OR offered_token_hash = @hash',
      { hash },
    );
    if (!owner) return null;
    if (owner.token_hash === hash) return { id: owner.id, name: owner.name };
    const promote = 'UPDATE players SET token_hash = @hash, offered_token_hash = NULL WHERE offered_token_hash = @hash';
    await this.writeOne(promote, { hash });
    this.watcher?.tokenChanged(owner.id);
    // Ask again, since a newer offer may have displaced this one meanwhile.
    return this.useToken(hash);
  }

  async offerToken(id: string, hash: string): Promise<void> {
    await this.writeOne('UPDATE players SET offered_token_hash = @hash WHERE id = @id', { id, hash });
  }

  async deletePlayer(id: string, now: number): Promise<string[]> {
    const gameIds = await deletePlayer(this.database, id, now);
    this.watcher?.tokenChanged(id);
    return gameIds;
  }

  ratingsOf(player: string): Promise<PlayerRating[]> {
    return readRatings(this.database, player);
  }

  leaderboard(...query: Parameters<Store['leaderboard']>): Promise<Ranked[]> {
    return readLeaderboard(this.database, ...query);
  }

  async seekOf(player: string): Promise<Seek | null> {
    return (await readSeeks(this.database, 'player_id = @player', { player })).at(0) ?? null;
  }

  async openSeek(terms: string): Promise<Seek | null> {
    return (await readSeeks(this.database, 'terms = @terms AND is_open = 1', { terms })).at(0) ?? null;
  }

  expiredSeeks(now: number, limit: number): Promise<Seek[]> {
    return readSeeks(this.database, 'is_open = 1 AND expires_at <= @now ORDER BY expires_at LIMIT @limit', {
      now,
      limit,
    });
  }

  findTournament(id: string): Promise<StoredTournament | null> {
    return findTournament(this.database, id);
  }

  namesInTournament(id: string): Promise<Map<string, string>> {
    return readNames(this.database, id);
  }

  tournamentsOf(player: string, only: 'unfinished' | null, page: PageRequest) {
    return readTournamentsOf(this.database, player, only, page);
  }

  deleteTournament(id: string): Promise<void> {
    return this.writeOne('DELETE FROM tournaments WHERE id = @id', { id });
  }

  prune(idleBefore: number, { dryRun }: { dryRun: boolean }): AsyncIterable<PruneProgress> {
    return prune(this.database, idleBefore, dryRun);
  }

  pruneTournaments(idleBefore: number, { dryRun }: { dryRun: boolean }): Promise<number> {
    return pruneTournaments(this.database, idleBefore, dryRun);
  }

  async ping(): Promise<void> {
    await this.database.read('SELECT max(sequence) FROM games');
  }

  close(): Promise<void> {
    return this.database.close();
  }

  private async readOne<Row>(sql: string, params: Params): Promise<Row | null> {
    return (await this.database.read<Row>(sql, params)).at(0) ?? null;
  }

  private async writeOne(sql: string, params: Params): Promise<void> {
    await this.database.write([{ sql, params }]);
  }
}
