import { withOutageGivenBack } from '../../game/clock.js';
import { nextVersion, type GameState } from '../../game/game.js';
import type { Ledger } from '../ledger/ledger.js';
import type { Store } from '../store.js';

/** A longer time without a heartbeat is an outage. */
const LONGEST_SILENCE_MS = 2000;
const BATCH = 200;

/**
 * Gives clocks back the time in which no server could take a move. The servers share a heartbeat in the database, and
 * the first that finds it too old gives the time back before it renews it.
 *
 * A change to a game also shows that a server was alive, so a game's outage begins at the later of the two. Giving
 * time back is such a change, and so happens once, however many servers try.
 */
export class Outages {
  /** When this process last renewed the heartbeat. */
  private beatAt = -Infinity;
  /** When the only server started, until the outage before that has been given back. */
  private restartedAt = -Infinity;
  private beating: Promise<void> | undefined;

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
  ) {}

  noteStart(): void {
    if (this.store.outages.hasOneServer) this.restartedAt = this.store.now();
  }

  /**
   * Whether a game's clock may have run in an outage, so that `beat` has to come before it is judged or changed. One
   * beat that began after `askedAt` is enough, or a slow database would keep a call waiting for ever.
   */
  mayOweTime({ deadline, updatedAt }: GameState, askedAt: number): boolean {
    if (deadline === null || this.beatAt > askedAt) return false;
    return Math.max(this.beatAt, updatedAt) < this.lastSafeTime(this.store.now());
  }

  /** Renews the heartbeat, after giving back any outage. Calls that overlap share one run. */
  beat(): Promise<void> {
    return (this.beating ??= this.renew().finally(() => (this.beating = undefined)));
  }

  /** A clock that has had no sign of a server since before this time has been through an outage. */
  private lastSafeTime(now: number): number {
    return Math.max(now - LONGEST_SILENCE_MS, this.restartedAt);
  }

  private async renew(): Promise<void> {
    // Taken before the read, so that a stall of this process alone does not look like an outage of all.
    let now = this.store.now();
    const last = await this.store.outages.lastHeartbeat();
    if (last < this.lastSafeTime(now)) now = await this.giveBack(last, now);
    await this.store.outages.beat(last, now);
    [this.beatAt, this.restartedAt] = [now, -Infinity];
  }

  /**
   * Returns the time of the next heartbeat: when it was done or, if it stalled on the way, when that further outage
   * began. The most urgent clocks come last, so that they do not run while the others are served.
   */
  private async giveBack(lastHeartbeat: number, startedAt: number): Promise<number> {
    const unchangedSince = this.lastSafeTime(startedAt);
    let aliveAt = startedAt;
    // A commit that the outage interrupted may still start a clock.
    await this.ledger.commitsEnded();
    for (let dueBy = Number.MAX_SAFE_INTEGER; ;) {
      const now = this.store.now();
      if (now - aliveAt <= LONGEST_SILENCE_MS) aliveAt = now;
      const games = await this.store.outages.stalledGames({ dueAfter: lastHeartbeat, dueBy, unchangedSince }, BATCH);
      if (games.length === 0) return aliveAt;
      const written = await Promise.all(
        games.map((game) => {
          const delayed = withOutageGivenBack(game, Math.max(lastHeartbeat, game.updatedAt), now);
          return this.ledger.commit({ updated: nextVersion(delayed, now) });
        }),
      );
      // A game that changed meanwhile may have any deadline now.
      dueBy = (written.includes(false) ? null : games[games.length - 1].deadline) ?? Number.MAX_SAFE_INTEGER;
    }
  }
}
