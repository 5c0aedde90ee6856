import { setTimeout as sleep } from 'node:timers/promises';
import type { GameState } from '../game/game.js';
import type { StoredTournament } from './model.js';
import { OneAtATime } from './one-at-a-time.js';
import { StorageUnavailable, type Store } from './store.js';
import { Subscription, type PlayerFollower } from './subscription.js';

/** A large tournament has hundreds of results a second, and each would go to all its players. */
const TOURNAMENT_NEWS_MS = 250;

/** The players whose streams a game belongs in. */
export function playersOf({ settings, host, guest }: GameState): string[] {
  if (settings.opponent !== 'online') return [];
  return [host?.id, guest?.id ?? settings.reservedFor].filter((id) => typeof id === 'string');
}

/** Tells players of their online games and their tournaments, whichever process changed them. */
export class PlayerFeed {
  private readonly subscriptions = new Map<string, Set<Subscription>>();
  /** The tournaments that were just announced, and those of them that have changed again since. */
  private readonly resting = new Set<string>();
  private readonly stale = new Set<string>();
  /** Streams that open with more than a page of games take turns, so that many of them cannot hold up the server. */
  private readonly laterPages = new OneAtATime();

  constructor(
    private readonly store: Store,
    private readonly onError: (error: unknown) => void,
  ) {}

  get isEmpty(): boolean {
    return this.subscriptions.size === 0;
  }

  /** `started` resolves when the follower has had all that is under way. What changes meanwhile is not missed. */
  follow(playerId: string, follower: PlayerFollower): { started: Promise<void>; stop: () => void } {
    const subscription = new Subscription(this.store, this.laterPages, playerId, follower);
    const others = this.subscriptions.get(playerId) ?? new Set();
    this.subscriptions.set(playerId, others.add(subscription));
    const stop = () => {
      subscription.isStopped = true;
      if (others.delete(subscription) && others.size === 0) this.subscriptions.delete(playerId);
    };
    return { started: subscription.catchUp(), stop };
  }

  /** Whether any of these players follows, and has not had this version of the game. */
  isNews(gameId: string, version: number, playerIds: string[]): boolean {
    return this.of(playerIds).some((subscription) => subscription.isNews(gameId, version));
  }

  announce(game: GameState): void {
    if (!this.isEmpty) for (const subscription of this.of(playersOf(game))) subscription.tell(game);
  }

  announceDeleted(gameId: string, playerIds: string[]): void {
    for (const subscription of this.of(playerIds)) subscription.tellDeleted(gameId);
  }

  announceTournament({ id, version, organiserId, roundRobin }: StoredTournament): void {
    const { state, entrants } = roundRobin;
    for (const subscription of this.of([organiserId, ...entrants])) subscription.tellTournament(id, version, state);
  }

  announceTournamentDeleted(id: string): void {
    for (const subscription of this.of([...this.subscriptions.keys()])) subscription.tellTournamentDeleted(id);
  }

  /** Announces a tournament as the store has it: at once, and then not again for a moment. */
  async refreshTournament(id: string): Promise<void> {
    if (this.isEmpty) return;
    this.stale.add(id);
    if (this.resting.has(id)) return;
    this.resting.add(id);
    while (this.stale.delete(id) && this.subscriptions.size > 0) {
      try {
        const tournament = await this.store.findTournament(id);
        if (tournament) this.announceTournament(tournament);
        else this.announceTournamentDeleted(id);
      } catch (error) {
        if (error instanceof StorageUnavailable) this.stale.add(id);
        else this.onError(error);
      }
      await sleep(TOURNAMENT_NEWS_MS, undefined, { ref: false });
    }
    this.resting.delete(id);
  }

  tokenChanged(playerId: string): void {
    for (const subscription of this.of([playerId])) void subscription.follower.checkToken();
  }

  /** After changes may have been missed. One by one, to leave the database room for requests. */
  async catchUpAll(): Promise<void> {
    for (const subscription of this.of([...this.subscriptions.keys()])) {
      await subscription.catchUp().catch((error: unknown) => {
        if (!subscription.isStopped) this.onError(error);
        subscription.follower.close();
      });
    }
  }

  private of(playerIds: string[]): Subscription[] {
    return [...new Set(playerIds)].flatMap((id) => [...(this.subscriptions.get(id) ?? [])]);
  }
}
