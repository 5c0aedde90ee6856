/* eslint-disable @typescript-eslint/require-await -- better-sqlite3 is synchronous, and `async` turns its throws into rejections. */
import type Sqlite from 'better-sqlite3';
import type { Watcher } from '../../games/store.js';
import type { Database, Params, Step } from '../database.js';
import { backUp } from './backup.js';
import { explain } from './faults.js';
import { GroupCommit } from './group-commit.js';
import { Session } from './session.js';

const WATCH_EVERY_MS = 1000;

export class SqliteDatabase implements Database {
  private readonly session: Session;
  private readonly commits: GroupCommit;
  private watching: NodeJS.Timeout | undefined;

  constructor(connection: Sqlite.Database) {
    this.session = new Session(connection);
    this.commits = new GroupCommit(this.session);
  }

  async read<Row>(sql: string, params?: Params): Promise<Row[]> {
    // Back to back, reads take less than half as long as scattered between requests: the processor's caches stay warm.
    await this.commits.endOfTurn();
    try {
      return this.session.all(sql, params) as Row[];
    } catch (error) {
      throw explain(error);
    }
  }

  write(steps: Step[]): Promise<number[] | null> {
    return this.commits.write(steps);
  }

  /** SQLite tells only that another process, such as `inarow prune`, has written something. */
  watch(watcher: Watcher): void {
    let seen = this.dataVersion();
    this.watching = setInterval(() => {
      const version = this.dataVersion();
      if (version !== seen) watcher.lostTrack();
      seen = version;
    }, WATCH_EVERY_MS).unref();
  }

  async backUp(file: string): Promise<void> {
    backUp(this.session, file);
  }

  async close(): Promise<void> {
    clearInterval(this.watching);
    this.commits.flush();
    this.session.close();
  }

  private dataVersion(): number | null {
    try {
      return (this.session.all('PRAGMA data_version')[0] as { data_version: number }).data_version;
    } catch {
      return null;
    }
  }
}
