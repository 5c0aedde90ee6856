import type { GameState } from '../../game/game.js';
import type { Commit } from '../ledger/store.js';
import { StorageUnavailable, type Store } from '../store.js';
import { PlayerFeed, playersOf } from './player-feed.js';

export interface Follower {
  /** Called with rising versions of the game. */
  changed(game: GameState): void;
  deleted(): void;
}

const RETRY_MS = 1000;

/** Publishes each change, whichever process made it, to the game's followers and to its players' streams. */
export class Feed {
  readonly players: PlayerFeed;

  /** By game id, each follower and the last version that it was sent. */
  private readonly followers = new Map<string, Map<Follower, number>>();
  private refreshesWanted = 0;

  constructor(
    private readonly store: Store,
    private readonly onError: (error: unknown) => void,
  ) {
    this.players = new PlayerFeed(store, onError);
    store.watch({
      gameChanged: (id, version, playerIds) => {
        const versions = [...(this.followers.get(id)?.values() ?? [])];
        const isUnsent = versions.some((sent) => sent < version) || this.players.isUnsent(id, version, playerIds);
        if (isUnsent) void this.refresh(id, playerIds);
      },
      tournamentChanged: (id) => void this.players.refreshTournament(id),
      tokenRevoked: (playerId) => this.players.tokenRevoked(playerId),
      missedChanges: () => void this.refreshAll(),
    });
  }

  get followedGames(): number {
    return this.followers.size;
  }

  /** Returns a function that unsubscribes. Call this before reading the game, so that no change is missed. */
  follow(id: string, follower: Follower): () => void {
    const followers = this.followers.get(id) ?? new Map<Follower, number>();
    this.followers.set(id, followers.set(follower, 0));
    return () => {
      if (followers.delete(follower) && followers.size === 0) this.followers.delete(id);
    };
  }

  /** Publishes a commit that this process has made. */
  announce({ created, updated, unlinked, deleted, ended, tournament, deletedTournamentId }: Commit): void {
    if (deleted) this.announceDeleted(deleted.id, playersOf(deleted));
    for (const game of [created, updated, unlinked]) if (game) this.announceGame(game);
    if (deletedTournamentId !== undefined) this.players.announceTournamentDeleted(deletedTournamentId);
    if (!tournament) return;
    // Results come so fast that their tournament events are throttled, except for the one that finishes it.
    if (ended && !tournament.reached) void this.players.refreshTournament(tournament.saved.id);
    else this.players.announceTournament(tournament.saved);
    for (const game of tournament.games ?? []) this.announceGame(game);
  }

  /** Sends a game to its followers who lack this version. Skips the players' streams, which get only changes. */
  sendToFollowers(game: GameState): void {
    const followers = this.followers.get(game.id);
    followers?.forEach((sent, follower) => {
      if (game.version <= sent) return;
      followers.set(follower, game.version);
      follower.changed(game);
    });
  }

  /** Reads a game and sends it to its followers; also to its players' streams, unless `playerIds` is empty. */
  async refresh(id: string, playerIds: string[] = []): Promise<void> {
    const isForPlayers = playerIds.length > 0 && !this.players.isEmpty;
    if (!this.followers.has(id) && !isForPlayers) return;
    try {
      const game = await this.store.games.find(id);
      if (!game) this.announceDeleted(id, playerIds);
      else if (isForPlayers) this.announceGame(game);
      else this.sendToFollowers(game);
    } catch (error) {
      if (error instanceof StorageUnavailable) setTimeout(() => void this.refresh(id, playerIds), RETRY_MS).unref();
      else this.onError(error);
    }
  }

  private announceGame(game: GameState): void {
    this.sendToFollowers(game);
    this.players.announce(game);
  }

  private announceDeleted(id: string, playerIds: string[]): void {
    this.players.announceDeleted(id, playerIds);
    for (const follower of this.followers.get(id)?.keys() ?? []) follower.deleted();
  }

  /** Re-reads all that is followed, one query at a time so that requests still reach the database. */
  private async refreshAll(): Promise<void> {
    // Any number of calls during a pass are merged into one more pass.
    if (this.refreshesWanted++ > 0) return;
    while (this.refreshesWanted > 0) {
      this.refreshesWanted = 1;
      for (const id of [...this.followers.keys()]) await this.refresh(id);
      await this.players.catchUpAll();
      this.refreshesWanted--;
    }
  }
}
