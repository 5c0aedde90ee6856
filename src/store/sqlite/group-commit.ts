import type { Step } from '../database.js';
import type { Connection } from './connection.js';
import { hasCode, unconfirmed } from './errors.js';
import { explain } from './errors.js';

/** How long a write waits for another program's lock on the file, and how often it retries. */
const LOCK_TIMEOUT_MS = 2000;
const LOCK_RETRY_MS = 5;
/**
 * A commit is delayed while each turn of the event loop brings more writes, up to this many turns and milliseconds.
 * On a quiet server a turn takes microseconds.
 */
const GATHERING_TURNS = 9;
const GATHERING_MS = 20;

interface Write {
  steps: Step[];
  queuedAt: number;
  resolve: (results: number[] | null) => void;
  reject: (error: unknown) => void;
}

/**
 * Group commit. Flushing to disk takes as long for many writes as for one, so the writes that arrive together
 * share a transaction. Each resolves only after that has been committed.
 */
export class GroupCommit {
  private pending: Write[] = [];
  private turn: Promise<void> | null = null;
  /** How many writes were pending at the end of each turn since the last commit. */
  private gathered: number[] = [];
  private lockRetry: NodeJS.Timeout | undefined;

  constructor(private readonly connection: Connection) {}

  write(steps: Step[]): Promise<number[] | null> {
    return new Promise((resolve, reject) => {
      this.pending.push({ steps, queuedAt: performance.now(), resolve, reject });
      void this.endOfTurn();
    });
  }

  /** Resolves late in this turn of the event loop: after its incoming requests, and before its commit. */
  endOfTurn(): Promise<void> {
    return (this.turn ??= new Promise((resolve) => {
      setImmediate(resolve);
      setImmediate(() => this.gatherOrFlush());
    }));
  }

  readonly flush = (): void => {
    const writes = this.pending;
    this.pending = [];
    this.gathered = [];
    clearTimeout(this.lockRetry);
    if (writes.length > 0) this.commit(writes);
    if (this.pending.length > 0) this.lockRetry = setTimeout(this.flush, LOCK_RETRY_MS);
  };

  private gatherOrFlush(): void {
    this.turn = null;
    const isGrowing = this.pending.length > (this.gathered.at(-1) ?? 0);
    const mayWait = isGrowing && performance.now() - this.pending[0].queuedAt < GATHERING_MS;
    if (mayWait && this.gathered.push(this.pending.length) <= GATHERING_TURNS) void this.endOfTurn();
    else this.flush();
  }

  private commit(writes: Write[]): void {
    let outcomes: (number[] | null)[];
    try {
      outcomes = this.connection.transact(() => writes.map(({ steps }) => this.apply(steps)));
    } catch (error) {
      this.recover(writes, error);
      return;
    }
    writes.forEach((write, index) => {
      write.resolve(outcomes[index]);
    });
  }

  /** Handles a failed group transaction: retries its writes, or rejects them. */
  private recover(writes: Write[], error: unknown): void {
    if (hasCode(error, 'SQLITE_BUSY')) {
      for (const write of writes) {
        if (performance.now() - write.queuedAt < LOCK_TIMEOUT_MS) this.pending.push(write);
        else write.reject(explain(error));
      }
    } else if (hasCode(error, 'SQLITE_IOERR')) {
      for (const write of writes) write.reject(unconfirmed(error));
    } else if (writes.length > 1) {
      // Retry each write alone, so that only the faulty one fails.
      for (const write of writes) this.commit([write]);
    } else if (hasCode(error, 'SQLITE_CONSTRAINT_FOREIGNKEY')) {
      writes[0].resolve(null);
    } else {
      writes[0].reject(explain(error));
    }
  }

  /** Runs one write of the group. On a conflict, a savepoint rolls back that write's earlier steps and no others. */
  private apply(steps: Step[]): number[] | null {
    const { connection } = this;
    const needsSavepoint = steps.length > 1;
    if (needsSavepoint) connection.run('SAVEPOINT write');
    const results: number[] = [];
    for (const { sql, params, mustChange } of steps) {
      const changes = connection.run(sql, params);
      if (mustChange && changes === 0) break;
      results.push(changes);
    }
    const isWhole = results.length === steps.length;
    if (needsSavepoint && !isWhole) connection.run('ROLLBACK TO write');
    if (needsSavepoint) connection.run('RELEASE write');
    return isWhole ? results : null;
  }
}
