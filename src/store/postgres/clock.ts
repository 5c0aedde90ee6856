const COMPARE_EVERY_MS = 1000;

/**
 * The database's time, without a query for each reading: this process's monotonic clock, plus its offset from the
 * database's. This machine's own time of day plays no part, so all servers agree however theirs is set.
 */
export class DatabaseClock {
  private offset = -Infinity;
  private timer: NodeJS.Timeout | undefined;
  private isStopped = false;

  constructor(private readonly askDatabase: () => Promise<number>) {}

  now(): number {
    return Math.floor(performance.now() + this.offset);
  }

  async start(): Promise<void> {
    await this.compare();
    this.keepComparing();
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  /**
   * The database read its clock at some moment between the question and the answer. The offset moves only as far
   * as that proves it wrong, so a slow answer does no harm.
   */
  private async compare(): Promise<void> {
    const askedAt = performance.now();
    const time = await this.askDatabase();
    this.offset = Math.min(Math.max(this.offset, time - performance.now()), time - askedAt);
  }

  private keepComparing(): void {
    if (this.isStopped) return;
    // A failed comparison is ignored: in an outage the last offset stays in use.
    const again = () => this.keepComparing();
    this.timer = setTimeout(() => void this.compare().then(again, again), COMPARE_EVERY_MS).unref();
  }
}
