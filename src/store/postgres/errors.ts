import pg from 'pg';
import { StorageUnavailable } from '../../service/store.js';

/* PostgreSQL names each error by an SQLSTATE, whose first two characters are its class. */

export const FOREIGN_KEY_VIOLATION = '23503';
const LOCK_TIMEOUT = '55P03';
const UNTRANSLATABLE_CHARACTER = '22P05';
/** The SQLSTATEs of a serialization failure and a deadlock, which a retry gets past. */
const COLLISIONS = ['40001', '40P01'];
/** The SQLSTATE classes of transient errors: connection, read-only, login, no such database, resources, lock, shutdown, disk. */
const OUTAGES = /^(08|25|28|3D|53|55|57|58)/;

/** The SQLSTATEs for a prepared statement that is missing or already exists: the connection has changed its backend. */
const BACKEND_CHANGED = ['26000', '42P05'];

export const TRANSACTION_POOLING =
  'it is behind a pooler in transaction mode, where LISTEN and prepared statements do not work. Set pool_mode = session in PgBouncer, or connect to PostgreSQL directly';

/** An error's SQLSTATE. Undefined for a network error. */
export function stateOf(error: unknown): string | undefined {
  return error instanceof pg.DatabaseError ? error.code : undefined;
}

export function isWorthRetrying(error: unknown): boolean {
  return COLLISIONS.includes(stateOf(error) ?? '');
}

/** Whether an error may be caused by just one statement of a batch. Such a batch has certainly been rolled back. */
export function concernsOneStatement(error: unknown): boolean {
  const state = stateOf(error);
  return state !== undefined && (state === LOCK_TIMEOUT || !OUTAGES.test(state));
}

/** Wraps a transient or configuration error in `StorageUnavailable`, and returns any other error unchanged. */
export function explain(error: unknown): unknown {
  const state = stateOf(error);
  if (state === UNTRANSLATABLE_CHARACTER) {
    const detail = "The database's encoding cannot hold this text; use other characters until it is converted to UTF8.";
    return new StorageUnavailable(detail, { cause: error });
  }
  const isPooled = BACKEND_CHANGED.includes(state ?? '');
  if (state !== undefined && !isPooled && !OUTAGES.test(state) && !COLLISIONS.includes(state)) return error;
  const cause = isPooled ? new Error(`Cannot use the database: ${TRANSACTION_POOLING}`, { cause: error }) : error;
  return new StorageUnavailable('The database is not available; try again later.', { cause });
}
