const MAX_BATCH = 128;
/** Two batches may run at once, so that one can be sent while the database works on the other. */
const MAX_UNDER_WAY = 2;
/** A batch that takes longer than this, as when it waits for a lock, no longer holds up the next. */
const SLOW_BATCH_MS = 25;

interface Entry<Item, Result> {
  item: Item;
  resolve: (result: Result | Promise<Result>) => void;
  reject: (error: unknown) => void;
}

/**
 * Collects the items that are added while earlier batches run into the next batch. A round trip costs much the same for many as
 * for one, so a busy server gets large batches, and a quiet one waits for nothing.
 */
export class Batcher<Item, Result> {
  private readonly waiting: Entry<Item, Result>[] = [];
  private underWay = 0;
  private isScheduled = false;

  /** `run` gives a result for each item, in order. One that is still a promise does not hold the next batch up. */
  constructor(private readonly run: (items: Item[]) => Promise<(Result | Promise<Result>)[]>) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      this.scheduleNext();
    });
  }

  /** Starts the next batch at the end of this turn of the event loop, when all its requests have added their items. */
  private scheduleNext(): void {
    if (this.isScheduled || this.underWay === MAX_UNDER_WAY || this.waiting.length === 0) return;
    this.isScheduled = true;
    setImmediate(() => void this.runNext());
  }

  private async runNext(): Promise<void> {
    const batch = this.waiting.splice(0, MAX_BATCH);
    this.isScheduled = false;
    this.underWay++;
    this.scheduleNext();
    const answered = this.run(batch.map(({ item }) => item)).then(
      (results) => batch.forEach(({ resolve }, index) => resolve(results[index])),
      (error: unknown) => batch.forEach(({ reject }) => reject(error)),
    );
    let timer: NodeJS.Timeout | undefined;
    await Promise.race([answered, new Promise((resolve) => (timer = setTimeout(resolve, SLOW_BATCH_MS)))]);
    clearTimeout(timer);
    this.underWay--;
    this.scheduleNext();
  }
}
