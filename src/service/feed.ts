import type { GameState } from '../game/game.js';
import { StorageUnavailable, type Store } from './store.js';

export interface Follower {
  /** Called with rising versions. */
  changed(game: GameState): void;
  deleted(): void;
}

const RETRY_MS = 1000;

/** Tells those who follow a game of its changes, whichever process made them. */
export class Feed {
  /** By game, each follower and the last version it was given. */
  private readonly followers = new Map<string, Map<Follower, number>>();

  constructor(
    private readonly store: Store,
    private readonly onError: (error: unknown) => void,
  ) {
    store.watch({
      changed: (id, version) => {
        const versions = [...(this.followers.get(id)?.values() ?? [])];
        if (versions.some((seen) => seen < version)) void this.refresh(id);
      },
      lostTrack: () => void this.refreshAll(),
    });
  }

  get followedGames(): number {
    return this.followers.size;
  }

  /** Returns the way to stop. Follow first and announce the game after, and no change can slip between. */
  follow(id: string, follower: Follower): () => void {
    const followers = this.followers.get(id) ?? new Map<Follower, number>();
    this.followers.set(id, followers.set(follower, 0));
    return () => {
      if (followers.delete(follower) && followers.size === 0) this.followers.delete(id);
    };
  }

  announce(game: GameState): void {
    const followers = this.followers.get(game.id);
    followers?.forEach((seen, follower) => {
      if (game.version <= seen) return;
      followers.set(follower, game.version);
      follower.changed(game);
    });
  }

  announceDeleted(id: string): void {
    for (const follower of this.followers.get(id)?.keys() ?? []) follower.deleted();
  }

  /** Announces a game as the store has it. */
  async refresh(id: string): Promise<void> {
    if (!this.followers.has(id)) return;
    try {
      const game = await this.store.findGame(id);
      if (game) this.announce(game);
      else this.announceDeleted(id);
    } catch (error) {
      if (error instanceof StorageUnavailable) setTimeout(() => void this.refresh(id), RETRY_MS).unref();
      else this.onError(error);
    }
  }

  /** One by one, to leave the database room for requests. */
  private async refreshAll(): Promise<void> {
    for (const id of [...this.followers.keys()]) await this.refresh(id);
  }
}
