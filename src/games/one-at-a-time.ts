/** Runs the jobs that share a key one after the other, in the order they came. */
export class OneAtATime {
  /** For each key with a job running, what starts each of the jobs behind it. */
  private readonly waiting = new Map<string, (() => void)[]>();

  async run<Result>(key: string, job: () => Promise<Result>): Promise<Result> {
    const queue = this.waiting.get(key);
    if (queue) await new Promise<void>((start) => queue.push(start));
    else this.waiting.set(key, []);
    try {
      return await job();
    } finally {
      const startNext = this.waiting.get(key)?.shift();
      if (startNext) startNext();
      else this.waiting.delete(key);
    }
  }
}
