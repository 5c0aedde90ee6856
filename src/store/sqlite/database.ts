/* eslint-disable @typescript-eslint/require-await -- better-sqlite3 is synchronous, and `async` turns its throws into rejections. */
import type Sqlite from 'better-sqlite3';
import type { Watcher } from '../../service/store.js';
import type { Database, Params, Step } from '../database.js';
import { explain } from './errors.js';
import { GroupCommit } from './group-commit.js';
import { Connection } from './connection.js';

const WATCH_EVERY_MS = 1000;
/** How long a chain of reads may hold one turn of the event loop. */
const READ_BUDGET_MS = 3;

interface Read {
  sql: string;
  params: Params | undefined;
  resolve: (rows: unknown[]) => void;
  reject: (error: unknown) => void;
}

export class SqliteDatabase implements Database {
  readonly hasOneServer = true;

  private readonly connection: Connection;
  private readonly commits: GroupCommit;
  private readonly reads: Read[] = [];
  private reading: { turn: Promise<void>; since: number } | undefined;
  private watching: NodeJS.Timeout | undefined;

  constructor(handle: Sqlite.Database) {
    this.connection = new Connection(handle);
    this.commits = new GroupCommit(this.connection);
  }

  now(): number {
    return Date.now();
  }

  /** Reads are batched for each turn of the event loop: back to back they are twice as fast, as CPU caches stay warm. */
  read<Row>(sql: string, params?: Params): Promise<Row[]> {
    return new Promise((resolve, reject) => {
      const isFirst = this.reads.push({ sql, params, resolve: resolve as Read['resolve'], reject }) === 1;
      if (isFirst) this.scheduleReads();
    });
  }

  write(steps: Step[]): Promise<number[] | null> {
    return this.commits.write(steps);
  }

  /** Polls for writes by other processes, such as `inarow prune`. SQLite cannot say what they changed. */
  watch(watcher: Watcher): void {
    let seen = this.dataVersion();
    this.watching = setInterval(() => {
      const version = this.dataVersion();
      if (version !== seen) watcher.missedChanges();
      seen = version;
    }, WATCH_EVERY_MS).unref();
  }

  async close(): Promise<void> {
    clearInterval(this.watching);
    this.commits.flush();
    this.connection.close();
  }

  /** Runs the queued reads in this turn of the event loop, or in the next if reads have already taken `READ_BUDGET_MS`. */
  private scheduleReads(): void {
    const turn = this.commits.endOfTurn();
    if (turn === this.reading?.turn && performance.now() - this.reading.since > READ_BUDGET_MS) {
      setImmediate(() => this.scheduleReads());
      return;
    }
    void turn.then(() => {
      if (turn !== this.reading?.turn) this.reading = { turn, since: performance.now() };
      this.runReads();
    });
  }

  private runReads(): void {
    const reads = this.reads.splice(0);
    const run = ({ sql, params, resolve, reject }: Read) => {
      try {
        resolve(this.connection.all(sql, params));
      } catch (error) {
        reject(explain(error));
      }
    };
    try {
      if (reads.length === 1) run(reads[0]);
      else this.connection.readTogether(() => reads.forEach(run));
    } catch (error) {
      for (const { reject } of reads) reject(explain(error));
    }
  }

  private dataVersion(): number | null {
    try {
      return (this.connection.all('PRAGMA data_version')[0] as { data_version: number }).data_version;
    } catch {
      return null;
    }
  }
}
