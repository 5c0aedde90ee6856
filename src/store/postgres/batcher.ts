const MAX_BATCH = 128;
/** While the database works on one batch, or waits for its disk, the next is already on its way. */
const MAX_UNDER_WAY = 2;
/** A batch that takes longer is waiting for something, such as a lock, and the next goes ahead without it. */
const PATIENCE_MS = 25;

interface Entry<Item, Result> {
  item: Item;
  resolve: (result: Result | Promise<Result>) => void;
  reject: (error: unknown) => void;
}

/**
 * Gathers what is asked while batches are under way into the next. A round trip costs much the same for many as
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

  /** At the end of the event loop's turn, when all its requests have come in. */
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
    await Promise.race([answered, new Promise((resolve) => (timer = setTimeout(resolve, PATIENCE_MS)))]);
    clearTimeout(timer);
    this.underWay--;
    this.scheduleNext();
  }
}
