interface Waiter {
  owner: string | undefined;
  resolve: () => void;
  reject: (error: unknown) => void;
}

/** A mutex for each key. Waiters get it in the order in which they came. */
export class KeyedMutex {
  /** A key is in this map while it is locked. */
  private readonly waiters = new Map<string, Waiter[]>();

  isLocked(key: string): boolean {
    return this.waiters.has(key);
  }

  countWaiting(key: string, owner: string): number {
    return this.waiters.get(key)?.filter((waiter) => waiter.owner === owner).length ?? 0;
  }

  async lock(key: string, owner?: string): Promise<void> {
    const waiters = this.waiters.get(key);
    if (waiters) await new Promise<void>((resolve, reject) => waiters.push({ owner, resolve, reject }));
    else this.waiters.set(key, []);
  }

  unlock(key: string): void {
    const next = this.waiters.get(key)?.shift();
    if (next) next.resolve();
    else this.waiters.delete(key);
  }

  /** Fails everyone who waits for one of these keys, or by default for any key. */
  rejectWaiters(error: unknown, keys: Iterable<string> = this.waiters.keys()): void {
    for (const key of keys) for (const { reject } of this.waiters.get(key)?.splice(0) ?? []) reject(error);
  }
}
