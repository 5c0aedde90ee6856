import { setTimeout as sleep } from 'node:timers/promises';
import { settleClock } from '../../game/apply.js';
import { isOverdue } from '../../game/clock.js';
import type { GameState } from '../../game/game.js';
import { couldBeId } from '../ids.js';
import { serverStopping, type Ledger } from '../ledger/ledger.js';
import type { Answer } from '../ledger/store.js';
import type { Store } from '../store.js';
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

  /** Reads a game, after ending it if its clock had run out by `time`. Null if there is no such game. */
  async findSettled(id: string, time = this.store.now()): Promise<GameState | null> {
    const stored = couldBeId(id) ? await this.store.games.find(id) : null;
    if (!stored || !isOverdue(stored, time) || this.ledger.isStopping) return stored;
    const { game } = await this.ledger.run<GameState | null, Answer>(null, {
      lock: id,
      load: () => this.store.games.find(id),
      plan: async (latest, lock) => {
        if (!latest || !this.mayTimeOut(latest, time)) return { answer: { game: latest ?? undefined, isNew: false } };
        return planUpdate(this.store, settleClock(latest, time), lock);
      },
    });
    return game ?? null;
  }

  /** For a call that came after a game's deadline: ends the game, or pauses for a move that came in time. */
  async awaitTimeout(id: string, arrivedAt: number): Promise<void> {
    if (this.ledger.isStopping) throw serverStopping();
    const game = await this.findSettled(id, arrivedAt);
    if (game && isOverdue(game, arrivedAt)) await sleep(POLL_MS);
  }

  /** Ends a player's overdue games, so that their record and lists agree with what reading each game would show. */
  async settleAllOf(playerId: string): Promise<void> {
    for (const id of await this.store.games.overdueOf(playerId, this.store.now())) await this.findSettled(id);
  }

  /** Whether the player is in a game whose clock is running: the given game, or any if `gameId` is null. */
  async isRunningFor(playerId: string, gameId: string | null): Promise<boolean> {
    return (gameId === null || couldBeId(gameId)) && this.store.games.isOnClock(playerId, gameId);
  }

  private mayTimeOut(game: GameState, time: number): boolean {
    // A stopping server takes no moves, so it must not punish anyone for not moving.
    if (!isOverdue(game, time) || this.ledger.isStopping) return false;
    const isInTime = ({ arrivedAt, expiresAt }: PendingChange) =>
      !isOverdue(game, arrivedAt) && performance.now() < expiresAt;
    return ![...(this.pending.get(game.id) ?? [])].some(isInTime);
  }
}
