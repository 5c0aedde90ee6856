import { StorageUnavailable } from './store.js';

interface Waiter {
  owner: string | null;
  start: () => void;
  fail: (error: unknown) => void;
}

/** Runs the jobs that share a key one after the other, in the order they came. */
export class OneAtATime {
  /** For each key with a job running, the jobs behind it. */
  private readonly waiting = new Map<string, Waiter[]>();

  get isBusy(): boolean {
    return this.waiting.size > 0;
  }

  isTaken(key: string): boolean {
    return this.waiting.has(key);
  }

  countWaiting(key: string, owner: string): number {
    return this.waiting.get(key)?.filter((waiter) => waiter.owner === owner).length ?? 0;
  }

  /** Fails every job that has not started. */
  abandonWaiting(error: unknown): void {
    for (const queue of this.waiting.values()) for (const { fail } of queue.splice(0)) fail(error);
  }

  async run<Result>(key: string, job: () => Promise<Result>, owner: string | null = null): Promise<Result> {
    const isTaken = this.isTaken(key);
    const queue = this.waiting.get(key) ?? [];
    if (isTaken) await new Promise<void>((start, fail) => queue.push({ owner, start, fail }));
    else this.waiting.set(key, queue);
    try {
      return await job();
    } catch (error) {
      // In an outage a queue fails together, or each job would wait out the timeouts of all before it.
      if (error instanceof StorageUnavailable) for (const { fail } of queue.splice(0)) fail(error);
      throw error;
    } finally {
      const next = queue.shift();
      if (next) next.start();
      else this.waiting.delete(key);
    }
  }
}
