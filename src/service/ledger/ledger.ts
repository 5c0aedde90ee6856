import { KeyedMutex } from '../../concurrency/keyed-mutex.js';
import { Refusal } from '../refusal.js';
import { StorageUnavailable, type Store } from '../store.js';
import type { Call } from './call.js';
import { keyReused, receiptFor, receiptKey, storedAnswer } from './receipts.js';
import { newGamesIn, type Answer, type Commit } from './store.js';

/** What a call wants written, and its answer once that is done. Without `commit`, nothing changes. */
export interface Plan<Result extends Answer> {
  commit?: Commit;
  answer: Result;
}

/** Asks the ledger to release the change's locks, await `waitFor`, and start the change again. */
export interface Postponement {
  waitFor: () => Promise<void>;
}

/** Takes an in-process lock, which is held until the change is done. */
export type Lock = (key: string) => Promise<void>;

export interface Change<Subject, Result extends Answer> {
  /** The key to lock first, such as a game's id. Creating a game needs no lock. */
  lock?: string;
  /** Reads what is to be changed, and throws if it is missing or the caller may not change it. */
  load: () => Subject | Promise<Subject>;
  plan: (subject: Subject, lock: Lock) => Plan<Result> | Postponement | Promise<Plan<Result> | Postponement>;
}

/**
 * The commit loop of games, matches and tournaments: lock, load, plan, commit, announce.
 *
 * Between servers it uses optimistic locking: a commit fails if what it was planned from has changed, and is planned
 * again. So no transaction is open while the computer thinks. Within a process a mutex prevents such conflicts, which
 * could repeat a long search.
 */
export class Ledger {
  /** Set when the server begins to shut down. */
  isStopping = false;

  private readonly mutex = new KeyedMutex();
  /** Maps the idempotency key of each running change without a lock to its request, to detect a reused key. */
  private readonly inFlight = new Map<string, string | undefined>();
  private readonly commits = new Set<Promise<boolean>>();
  private running = 0;

  constructor(
    private readonly store: Store,
    private readonly announce: (commit: Commit) => void,
  ) {}

  /** Whether a change is under way, even one whose client has left. */
  get isBusy(): boolean {
    return this.running > 0;
  }

  countWaiting(key: string, call: Call): number {
    return this.mutex.countWaiting(key, call.client);
  }

  /** Lets the running changes finish, and refuses those that wait for a lock. */
  stop(): void {
    this.isStopping = true;
    this.mutex.rejectWaiters(serverStopping());
  }

  /** `call` is null for a change that the server makes by itself, such as a timeout. */
  async run<Subject, Result extends Answer>(call: Call | null, change: Change<Subject, Result>): Promise<Result> {
    const held = new Set<string>();
    const lock: Lock = async (key) => {
      if (held.has(key)) return;
      if (this.isStopping && this.mutex.isLocked(key)) throw serverStopping();
      await this.mutex.lock(key, call?.client);
      held.add(key);
    };
    const unlockAll = () => held.forEach((key) => held.delete(key) && this.mutex.unlock(key));

    this.running++;
    try {
      for (;;) {
        if (change.lock !== undefined) await lock(change.lock);
        const subject = await change.load();
        const earlier = call?.idempotency && (await storedAnswer<Result>(this.store, call));
        if (earlier) return earlier;

        const release = call && change.lock === undefined ? this.markInFlight(call) : undefined;
        try {
          const plan = await change.plan(subject, lock);
          if ('waitFor' in plan) {
            unlockAll();
            await plan.waitFor();
            continue;
          }
          const receipt = call ? receiptFor(call, plan.answer, this.store.now()) : undefined;
          if ((!plan.commit && !receipt) || (await this.commit({ ...plan.commit, receipt }))) return plan.answer;
        } finally {
          release?.();
        }
      }
    } catch (error) {
      // In an outage the waiters fail at once, or each would sit out the timeouts of all before it.
      if (error instanceof StorageUnavailable) this.mutex.rejectWaiters(error, held);
      throw error;
    } finally {
      unlockAll();
      this.running--;
    }
  }

  /** Writes a commit, and announces it once it is durable. Returns false if a concurrent commit came first. */
  async commit(commit: Commit): Promise<boolean> {
    // A stopping server makes no game with a running clock, so it also refuses the result that would start one.
    if (this.isStopping && newGamesIn(commit).some(({ deadline }) => deadline !== null)) throw serverStopping();
    const writing = this.store.commit(commit);
    this.commits.add(writing);
    try {
      const isWritten = await writing;
      if (isWritten) this.announce(commit);
      return isWritten;
    } finally {
      this.commits.delete(writing);
    }
  }

  /** Resolves when the commits that are under way now have been written or have failed. */
  async commitsEnded(): Promise<void> {
    await Promise.allSettled(this.commits);
  }

  /** With no lock to wait for, a retry is refused while the first call with its idempotency key is running. */
  private markInFlight(call: Call): (() => void) | undefined {
    const key = receiptKey(call);
    if (key === null) return undefined;
    if (this.inFlight.has(key)) {
      if (this.inFlight.get(key) !== call.idempotency?.request) throw keyReused();
      throw new Refusal('request-in-flight', 'The first request with this key is still running; retry shortly.');
    }
    this.inFlight.set(key, call.idempotency?.request);
    return () => this.inFlight.delete(key);
  }
}

export function serverStopping(): StorageUnavailable {
  return new StorageUnavailable('The server is stopping, and nothing was changed; try again shortly.');
}
