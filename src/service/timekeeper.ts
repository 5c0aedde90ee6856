import { setTimeout as sleep } from 'node:timers/promises';
import type { Clocks } from './games/clocks.js';
import type { Matches } from './matches/matches.js';
import type { Outages } from './outages/outages.js';
import type { Store } from './store.js';

/** Shorter than the shortest game clock, so that a deadline set by any server is seen before it passes. */
const POLL_EVERY_MS = 500;
const DELETE_RECEIPTS_EVERY_MS = 60_000;
/** How many games end at once. Few, since requests wait meanwhile. */
const BATCH = 8;

/**
 * Background jobs: keeps the heartbeat, ends games whose clock has run out, and deletes expired seeks and receipts.
 * They poll the store, and so survive a restart. Each has a loop of its own, so that no backlog holds up another job.
 */
export class Timekeeper {
  private readonly stopping = new AbortController();
  private loops: Promise<void>[] = [];

  constructor(
    private readonly store: Store,
    private readonly outages: Outages,
    private readonly clocks: Clocks,
    private readonly matches: Matches,
    private readonly onError: (error: unknown) => void,
  ) {}

  start(): void {
    this.outages.noteStart();
    this.loops = [this.repeat(() => this.beatWhileClocksRun()), this.repeat(() => this.settleOverdue())];
    // A shutdown does not wait for these two, whose backlog may be long.
    void this.repeat(() => this.matches.expire().then(() => POLL_EVERY_MS));
    void this.repeat(() => this.store.receipts.deleteExpired(this.store.now()).then(() => DELETE_RECEIPTS_EVERY_MS));
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.loops);
  }

  private get isStopped(): boolean {
    return this.stopping.signal.aborted;
  }

  private async beatWhileClocksRun(): Promise<number> {
    if ((await this.store.games.nextDeadline(0)) !== null) await this.outages.beat();
    return POLL_EVERY_MS;
  }

  /** One round, in which each tournament ends only one game, so that a crowd of them cannot make other clocks late. */
  private async settleOverdue(): Promise<number> {
    const now = this.store.now();
    const ids = await this.store.games.overdue(now);
    let hasEndedAny = false;
    for (let from = 0; from < ids.length && !this.isStopped; from += BATCH) {
      const games = await Promise.all(ids.slice(from, from + BATCH).map((id) => this.clocks.findSettled(id)));
      // A game that waits for a move that came in time goes on, and is no reason to hurry.
      hasEndedAny ||= games.some((game) => game?.status !== 'C');
    }
    if (hasEndedAny) return 0;
    const next = await this.store.games.nextDeadline(now);
    return Math.min((next ?? Infinity) - this.store.now(), POLL_EVERY_MS);
  }

  /** `job` returns the pause before its next run. If it keeps failing, as in an outage, only the first failure is logged. */
  private async repeat(job: () => Promise<number>): Promise<void> {
    for (let isFailing = false; !this.isStopped;) {
      let pauseMs = POLL_EVERY_MS;
      try {
        pauseMs = await job();
        isFailing = false;
      } catch (error) {
        if (!isFailing && !(this.isStopped as boolean)) this.onError(error);
        isFailing = true;
      }
      await sleep(Math.max(0, pauseMs), undefined, { signal: this.stopping.signal }).catch(() => undefined);
    }
  }
}
