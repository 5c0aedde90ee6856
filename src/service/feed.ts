import type { GameState } from '../game/game.js';
import { PlayerFeed } from './player-feed.js';
import { StorageUnavailable, type Store } from './store.js';

export interface Follower {
  /** Called with rising versions. */
  changed(game: GameState): void;
  deleted(): void;
}

const RETRY_MS = 1000;

/** Tells those who follow a game, and its players, of its changes, whichever process made them. */
export class Feed {
  readonly players: PlayerFeed;

  /** By game, each follower and the last version it was given. */
  private readonly followers = new Map<string, Map<Follower, number>>();
  private roundsWanted = 0;

  constructor(
    private readonly store: Store,
    private readonly onError: (error: unknown) => void,
  ) {
    this.players = new PlayerFeed(store, onError);
    store.watch({
      changed: (id, version, playerIds) => {
        const versions = [...(this.followers.get(id)?.values() ?? [])];
        const isNews = versions.some((seen) => seen < version) || this.players.isNews(id, version, playerIds);
        if (isNews) void this.refresh(id, playerIds);
      },
      tournamentChanged: (id) => void this.players.refreshTournament(id),
      tokenChanged: (playerId) => this.players.tokenChanged(playerId),
      lostTrack: () => void this.refreshAll(),
    });
  }

  get followedGames(): number {
    return this.followers.size;
  }

  /** Returns the way to stop. Follow first and tell the game after, and no change can slip between. */
  follow(id: string, follower: Follower): () => void {
    const followers = this.followers.get(id) ?? new Map<Follower, number>();
    this.followers.set(id, followers.set(follower, 0));
    return () => {
      if (followers.delete(follower) && followers.size === 0) this.followers.delete(id);
    };
  }

  announce(game: GameState): void {
    this.tellFollowers(game);
    this.players.announce(game);
  }

  /** For a game that was only read. Its players would take it for news. */
  tellFollowers(game: GameState): void {
    const followers = this.followers.get(game.id);
    followers?.forEach((seen, follower) => {
      if (game.version <= seen) return;
      followers.set(follower, game.version);
      follower.changed(game);
    });
  }

  announceDeleted(id: string, playerIds: string[]): void {
    this.players.announceDeleted(id, playerIds);
    for (const follower of this.followers.get(id)?.keys() ?? []) follower.deleted();
  }

  /** Announces a game as the store has it: to its followers, and if any of its players are named, to them all. */
  async refresh(id: string, playerIds: string[] = []): Promise<void> {
    const isForPlayers = playerIds.length > 0 && !this.players.isEmpty;
    if (!this.followers.has(id) && !isForPlayers) return;
    try {
      const game = await this.store.findGame(id);
      if (!game) this.announceDeleted(id, playerIds);
      else if (isForPlayers) this.announce(game);
      else this.tellFollowers(game);
    } catch (error) {
      if (error instanceof StorageUnavailable) setTimeout(() => void this.refresh(id, playerIds), RETRY_MS).unref();
      else this.onError(error);
    }
  }

  /** One by one, to leave the database room for requests. */
  private async refreshAll(): Promise<void> {
    // Whatever is missed while this runs needs one more round, however often that is said.
    if (this.roundsWanted++ > 0) return;
    while (this.roundsWanted > 0) {
      this.roundsWanted = 1;
      for (const id of [...this.followers.keys()]) await this.refresh(id);
      await this.players.catchUpAll();
      this.roundsWanted--;
    }
  }
}
