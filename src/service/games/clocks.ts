import { setTimeout as sleep } from 'node:timers/promises';
import { settleClock } from '../../game/apply.js';
import { isOverdue } from '../../game/clock.js';
import type { GameState } from '../../game/game.js';
import { isUnderWay } from '../../game/turns.js';
import { couldBeId } from '../ids.js';
import { serverStopping, type Ledger, type Postponement } from '../ledger/ledger.js';
import type { Answer } from '../ledger/store.js';
import type { Outages } from '../outages/outages.js';
import { StorageUnavailable, type Store } from '../store.js';
import { needsResult } from '../tournaments/pairings.js';
import { planUpdate } from './results.js';

/** The longest that a timeout waits for a change that arrived before the deadline. */
const MAX_WAIT_FOR_CHANGE_MS = 5000;
const POLL_MS = 10;

interface PendingChange {
  arrivedAt: number;
  expiresAt: number;
}

/** Ends the games whose clock has run out. A move that reached the server in time goes before the timeout. */
export class Clocks {
  /** By game id, the changes that have arrived and are not yet answered. */
  private readonly pending = new Map<string, Set<PendingChange>>();

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly outages: Outages,
  ) {}

  /** Notes that a change to a game has arrived. Call the returned function when it has been answered. */
  expectChange(gameId: string, arrivedAt: number): () => void {
    const change = { arrivedAt, expiresAt: performance.now() + MAX_WAIT_FOR_CHANGE_MS };
    const changes = this.pending.get(gameId) ?? new Set();
    this.pending.set(gameId, changes.add(change));
    return () => {
      if (changes.delete(change) && changes.size === 0) this.pending.delete(gameId);
    };
  }

  /** Reads a game, after giving its clock any outage back and ending it if it had run out by `time`. */
  async findSettled(id: string, time = this.store.now()): Promise<GameState | null> {
    const stored = couldBeId(id) ? await this.store.games.find(id) : null;
    if (!stored || this.ledger.isStopping) return stored;
    if (this.outages.mayOweTime(stored, time)) {
      try {
        await this.outages.beat();
        return await this.findSettled(id, time);
      } catch (error) {
        // A database that takes no writes can still show a game that has time left.
        if (!(error instanceof StorageUnavailable) || isOverdue(stored, time)) throw error;
      }
    }
    if (!isOverdue(stored, time)) return stored;
    const { game } = await this.ledger.run<GameState | null, Answer>(null, {
      lock: id,
      load: () => this.store.games.find(id),
      plan: async (latest, lock) => {
        if (!latest || !this.mayTimeOut(latest, time)) return { answer: { game: latest ?? undefined, isNew: false } };
        const isWalkover = !isUnderWay(latest) && (await needsResult(this.store, latest));
        return planUpdate(this.store, settleClock(latest, time, { isWalkover }), lock);
      },
    });
    return game ?? null;
  }

  /** What has to happen to a game's clock before a change that arrived at `time` can be planned, if anything. */
  postponementOf(game: GameState, time: number): Postponement | null {
    if (this.outages.mayOweTime(game, time)) return { waitFor: () => this.outages.beat() };
    return isOverdue(game, time) ? { waitFor: () => this.awaitTimeout(game.id, time) } : null;
  }

  /** Ends a player's overdue games, so that their record and lists agree with what reading each game would show. */
  async settleAllOf(playerId: string): Promise<void> {
    for (const id of await this.store.games.overdueOf(playerId, this.store.now())) await this.findSettled(id);
  }

  /** Whether the player is in a game whose clock is running: the given game, or any if `gameId` is null. */
  async isRunningFor(playerId: string, gameId: string | null): Promise<boolean> {
    return (gameId === null || couldBeId(gameId)) && this.store.games.isOnClock(playerId, gameId);
  }

  /** For a call that came after a game's deadline: ends the game, or pauses for a move that came in time. */
  private async awaitTimeout(id: string, arrivedAt: number): Promise<void> {
    if (this.ledger.isStopping) throw serverStopping();
    const game = await this.findSettled(id, arrivedAt);
    if (game && isOverdue(game, arrivedAt)) await sleep(POLL_MS);
  }

  private mayTimeOut(game: GameState, time: number): boolean {
    // A stopping server takes no moves, so it must not punish anyone for not moving.
    if (!isOverdue(game, time) || this.ledger.isStopping || this.outages.mayOweTime(game, time)) return false;
    const isInTime = ({ arrivedAt, expiresAt }: PendingChange) =>
      !isOverdue(game, arrivedAt) && performance.now() < expiresAt;
    return ![...(this.pending.get(game.id) ?? [])].some(isInTime);
  }
}
