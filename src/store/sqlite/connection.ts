import type Sqlite from 'better-sqlite3';
import type { Params } from '../database.js';
import { connect } from './connect.js';
import { hasCode } from './errors.js';
import { Statement } from './statement.js';

/** An SQLite connection that caches its prepared statements, and reopens a file that was read-only. */
export class Connection {
  private readonly statements = new Map<string, Statement>();
  private isClosed = false;

  constructor(private handle: Sqlite.Database) {}

  all(sql: string, params: Params = {}): unknown[] {
    return this.prepare(sql).all(params);
  }

  run(sql: string, params: Params = {}): number {
    return this.prepare(sql).run(params);
  }

  /** Runs reads in one transaction. Otherwise each would lock and unlock the file, which costs more than finding a row. */
  readTogether(reads: () => void): void {
    this.run('BEGIN');
    try {
      reads();
    } finally {
      if (this.handle.inTransaction) this.run('COMMIT');
    }
  }

  transact<Result>(work: () => Result): Result {
    try {
      return this.transactOnce(work);
    } catch (error) {
      if (!hasCode(error, 'SQLITE_READONLY') || this.handle.memory) throw error;
      // A connection that opened a read-only file stays read-only, so reopen in case the file is writable now.
      this.handle.close();
      return this.transactOnce(work);
    }
  }

  close(): void {
    this.isClosed = true;
    this.handle.close();
  }

  private transactOnce<Result>(work: () => Result): Result {
    try {
      this.run('BEGIN IMMEDIATE');
      const result = work();
      this.run('COMMIT');
      return result;
    } finally {
      if (this.handle.inTransaction) this.run('ROLLBACK');
    }
  }

  private prepare(sql: string): Statement {
    if (!this.handle.open && !this.isClosed) {
      this.statements.clear();
      this.handle = connect(this.handle.name, { mustExist: true });
    }
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, (statement = new Statement(this.handle, sql)));
    return statement;
  }
}
