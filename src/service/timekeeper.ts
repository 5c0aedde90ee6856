import type { Ledger } from './ledger.js';
import type { Matches } from './matches.js';
import type { Store } from './store.js';

/** Less than the shortest clock, so that every deadline is seen before it falls due, whoever set it. */
const LOOK_EVERY_MS = 500;
const FORGET_EVERY_MS = 60_000;
const BATCH = 32;

/**
 * Does what falls due without a request: it ends games whose clock has run out, deletes the matches
 * that nobody waits for, and forgets expired receipts. It works from the store alone, so it survives a restart.
 */
export class Timekeeper {
  private timer: NodeJS.Timeout | undefined;
  private round: Promise<void> = Promise.resolve();
  private isStopped = false;
  private forgetAt = 0;
  private expiring: Promise<void> | null = null;
  private isFailing = false;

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
    await this.expiring;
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
    let next = Infinity;
    try {
      next = (await this.settleOverdue()) ?? Infinity;
      // Neither is awaited: a backlog of them must not make a clock late.
      this.expiring ??= this.matches
        .expire()
        .catch(this.onError)
        .finally(() => (this.expiring = null));
      this.forgetReceiptsIfDue();
      this.isFailing = false;
    } catch (error) {
      // One line for an outage, not two a second.
      if (!this.isFailing) this.onError(error);
      this.isFailing = true;
    }
    this.schedule(Math.max(0, Math.min(next - this.store.now(), LOOK_EVERY_MS)));
  }

  private forgetReceiptsIfDue(): void {
    if (this.store.now() < this.forgetAt) return;
    this.forgetAt = this.store.now() + FORGET_EVERY_MS;
    this.store.forgetExpiredReceipts(this.store.now()).catch((error: unknown) => {
      if (!this.isStopped) this.onError(error);
    });
  }
}
