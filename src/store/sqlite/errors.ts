import Sqlite from 'better-sqlite3';
import { DatabaseRefused, StorageUnavailable } from '../../service/store.js';

const CAUSES: Record<string, string> = {
  SQLITE_BUSY: 'is locked by another program',
  SQLITE_LOCKED: 'is locked by another program',
  SQLITE_PROTOCOL: 'is locked by another program',
  SQLITE_FULL: 'has no room left on its disk',
  SQLITE_READONLY: 'is read-only',
  SQLITE_IOERR: 'cannot use its disk, which may be full',
  SQLITE_CANTOPEN: 'cannot be opened',
};

/** Whether SQLite gave this code, or an extended one that starts with it. */
export function hasCode(error: unknown, code: string): boolean {
  return error instanceof Sqlite.SqliteError && error.code.startsWith(code);
}

/** Wraps a transient database error in `StorageUnavailable`, and returns any other error unchanged. */
export function explain(error: unknown): unknown {
  const code =
    error instanceof DatabaseRefused ? 'SQLITE_CANTOPEN' : Object.keys(CAUSES).find((code) => hasCode(error, code));
  if (code === undefined) return error;
  return new StorageUnavailable(`The database ${CAUSES[code]}, and nothing was changed; try again later.`, {
    cause: error,
  });
}

/**
 * The error for a commit that failed with an I/O error. Its pages may have reached the write-ahead log all the same,
 * and then SQLite recovers them at the next start.
 */
export function unconfirmed(cause: unknown): StorageUnavailable {
  return new StorageUnavailable(
    `The database ${CAUSES.SQLITE_IOERR}, so the change may or may not have been stored; try again later, with the same Idempotency-Key.`,
    { cause },
  );
}
