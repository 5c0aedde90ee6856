import type { Clocks } from './games/clocks.js';
import type { Matches } from './matches/matches.js';
import type { Store } from './store.js';

/** Shorter than the shortest game clock, so that a deadline set by any server is seen before it passes. */
const POLL_EVERY_MS = 500;
const DELETE_RECEIPTS_EVERY_MS = 60_000;
const BATCH = 32;

/**
 * Background jobs: ends games whose clock has run out, and deletes expired seeks and receipts.
 * It polls the store, so it needs one timer and survives a restart.
 */
export class Timekeeper {
  private timer: NodeJS.Timeout | undefined;
  private round: Promise<void> = Promise.resolve();
  private isStopped = false;
  private isTidying = false;
  private deleteReceiptsAt = 0;
  private readonly failing = new Set<string>();

  constructor(
    private readonly store: Store,
    private readonly clocks: Clocks,
    private readonly matches: Matches,
    private readonly onError: (error: unknown) => void,
  ) {}

  start(): void {
    this.schedule(0);
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.timer);
    await this.round;
  }

  /** Ends every overdue game, and returns the next deadline, if any. */
  private async settleOverdue(): Promise<number | undefined> {
    for (let after = 0; ;) {
      const running = await this.store.games.nextDeadlines(BATCH, after);
      const overdue = running.filter(({ deadline }) => deadline <= this.store.now());
      if (overdue.length === 0 || this.isStopped) return running.at(0)?.deadline;
      const games = await Promise.all(overdue.map(({ id }) => this.clocks.findSettled(id)));
      // A game that waits for a move that came in time is left for the next round.
      after = overdue.findLast(({ deadline }, index) => games[index]?.deadline === deadline)?.deadline ?? after;
    }
  }

  private schedule(delay: number): void {
    if (this.isStopped) return;
    this.timer = setTimeout(() => {
      this.round = this.runRound();
    }, delay);
  }

  private async runRound(): Promise<void> {
    const next = await this.attempt('clocks', () => this.settleOverdue());
    // Not awaited: a backlog of matches or receipts must not make a clock late.
    if (!this.isTidying && !this.failing.has('clocks')) void this.tidy();
    this.schedule(Math.max(0, Math.min((next ?? Infinity) - this.store.now(), POLL_EVERY_MS)));
  }

  private async tidy(): Promise<void> {
    this.isTidying = true;
    await this.attempt('matches', () => this.matches.expire());
    this.isTidying = false;
    if (this.store.now() < this.deleteReceiptsAt) return;
    this.deleteReceiptsAt = this.store.now() + DELETE_RECEIPTS_EVERY_MS;
    await this.attempt('receipts', () => this.store.receipts.deleteExpired(this.store.now()));
  }

  /** Runs a background job. If it keeps failing, as in an outage, only the first failure is logged. */
  private async attempt<Result>(job: string, work: () => Promise<Result>): Promise<Result | undefined> {
    if (this.isStopped) return undefined;
    try {
      const result = await work();
      this.failing.delete(job);
      return result;
    } catch (error) {
      if (!this.failing.has(job) && !(this.isStopped as boolean)) this.onError(error);
      this.failing.add(job);
      return undefined;
    }
  }
}
