import { setTimeout as sleep } from 'node:timers/promises';
import { KeyedMutex } from '../../concurrency/keyed-mutex.js';
import type { GameState } from '../../game/game.js';
import { StorageUnavailable, type Store } from '../store.js';
import type { StoredTournament } from '../tournaments/store.js';
import { Subscription, type PlayerFollower } from './subscription.js';

/** Throttles a tournament's events: a large one has hundreds of results a second, each for all its players. */
const TOURNAMENT_THROTTLE_MS = 250;

/** The players whose streams a game belongs in. */
export function playersOf({ settings, host, guest }: GameState): string[] {
  if (settings.opponent !== 'online') return [];
  return [host?.id, guest?.id ?? settings.reservedFor].filter((id) => typeof id === 'string');
}

/** Sends each player's streams the changes to their online games and tournaments. */
export class PlayerFeed {
  private readonly subscriptions = new Map<string, Set<Subscription>>();
  /** The ids of the tournaments whose events are being throttled. */
  private readonly throttled = new Set<string>();
  /** The ids of the tournaments that have changed since their last event. */
  private readonly stale = new Set<string>();
  /** Lets one stream at a time read beyond its first page of games, so that many cannot hold up the server. */
  private readonly laterPages = new KeyedMutex();

  constructor(
    private readonly store: Store,
    private readonly onError: (error: unknown) => void,
  ) {}

  get isEmpty(): boolean {
    return this.subscriptions.size === 0;
  }

  /** `started` resolves once the follower has been sent the player's unfinished games and tournaments. */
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

  /** Whether a stream of one of these players has not been sent this version of the game. */
  isUnsent(gameId: string, version: number, playerIds: string[]): boolean {
    return this.of(playerIds).some((subscription) => subscription.isUnsent(gameId, version));
  }

  announce(game: GameState): void {
    if (!this.isEmpty) for (const subscription of this.of(playersOf(game))) subscription.send(game);
  }

  announceDeleted(gameId: string, playerIds: string[]): void {
    for (const subscription of this.of(playerIds)) subscription.sendDeleted(gameId);
  }

  announceTournament({ id, version, organiserId, roundRobin }: StoredTournament): void {
    const { state, entrants } = roundRobin;
    for (const subscription of this.of([organiserId, ...entrants])) subscription.sendTournament(id, version, state);
  }

  announceTournamentDeleted(id: string): void {
    for (const subscription of this.of([...this.subscriptions.keys()])) subscription.sendTournamentDeleted(id);
  }

  /** Reads a tournament and announces it, at most once in each throttling interval. */
  async refreshTournament(id: string): Promise<void> {
    if (this.isEmpty) return;
    this.stale.add(id);
    if (this.throttled.has(id)) return;
    this.throttled.add(id);
    while (this.stale.delete(id) && this.subscriptions.size > 0) {
      try {
        const tournament = await this.store.tournaments.find(id);
        if (tournament) this.announceTournament(tournament);
        else this.announceTournamentDeleted(id);
      } catch (error) {
        if (error instanceof StorageUnavailable) this.stale.add(id);
        else this.onError(error);
      }
      await sleep(TOURNAMENT_THROTTLE_MS, undefined, { ref: false });
    }
    this.throttled.delete(id);
  }

  tokenRevoked(playerId: string): void {
    for (const subscription of this.of([playerId])) void subscription.follower.checkToken();
  }

  /** Brings every stream up to date after missed notifications, one at a time to spare the database. */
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
