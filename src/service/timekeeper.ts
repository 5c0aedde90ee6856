import type { Ledger } from './ledger.js';
import type { Matches } from './matches.js';
import type { Store } from './store.js';

/** Less than the shortest clock, so that every deadline is seen before it falls due, whoever set it. */
const LOOK_EVERY_MS = 500;
const FORGET_EVERY_MS = 60_000;
const BATCH = 32;

/**
 * Does what falls due without a request: it ends games whose clock has run out, deletes the matches that nobody
 * waits for, and forgets expired receipts. It works from the store alone, so it needs one timer and survives a restart.
 */
export class Timekeeper {
  private timer: NodeJS.Timeout | undefined;
  private round: Promise<void> = Promise.resolve();
  private isStopped = false;
  private isTidying = false;
  private forgetAt = 0;
  private readonly failing = new Set<string>();

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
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

  /** Returns the next deadline that is still to come, if any. */
  private async settleOverdue(): Promise<number | undefined> {
    for (let after = 0; ;) {
      const clocks = await this.store.nextDeadlines(BATCH, after);
      const overdue = clocks.filter(({ deadline }) => deadline <= this.store.now());
      if (overdue.length === 0 || this.isStopped) return clocks.at(0)?.deadline;
      const games = await Promise.all(overdue.map(({ id }) => this.ledger.find(id)));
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
    this.schedule(Math.max(0, Math.min((next ?? Infinity) - this.store.now(), LOOK_EVERY_MS)));
  }

  private async tidy(): Promise<void> {
    this.isTidying = true;
    await this.attempt('matches', () => this.matches.expire());
    this.isTidying = false;
    if (this.store.now() < this.forgetAt) return;
    this.forgetAt = this.store.now() + FORGET_EVERY_MS;
    await this.attempt('receipts', () => this.store.forgetExpiredReceipts(this.store.now()));
  }

  /** An outage is reported once for each chore, and not twice a second. */
  private async attempt<Result>(chore: string, work: () => Promise<Result>): Promise<Result | undefined> {
    if (this.isStopped) return undefined;
    try {
      const result = await work();
      this.failing.delete(chore);
      return result;
    } catch (error) {
      if (!this.failing.has(chore) && !(this.isStopped as boolean)) this.onError(error);
      this.failing.add(chore);
      return undefined;
    }
  }
}
