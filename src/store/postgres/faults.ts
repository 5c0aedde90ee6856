import pg from 'pg';
import { StorageUnavailable } from '../../service/store.js';

/* PostgreSQL names each error by an SQLSTATE, whose first two characters are its class. */

export const FOREIGN_KEY_VIOLATION = '23503';
/** The columns of a prepared statement's answer have changed, as in an upgrade. */
export const STALE_STATEMENT = '0A000';
const LOCK_TIMEOUT = '55P03';
const UNTRANSLATABLE_CHARACTER = '22P05';
/** A serialization failure and a deadlock, which a second try gets past. */
const COLLISIONS = ['40001', '40P01'];
/** The classes that can pass: connection, read-only, login, no such database, resources, lock, shutdown, disk. */
const OUTAGES = /^(08|25|28|3D|53|55|57|58)/;

/** An error without an SQLSTATE comes from the network. */
export function stateOf(error: unknown): string | undefined {
  return error instanceof pg.DatabaseError ? error.code : undefined;
}

export function isWorthRetrying(error: unknown): boolean {
  return [...COLLISIONS, STALE_STATEMENT].includes(stateOf(error) ?? '');
}

/** Whether it may be the fault of just one statement of a batch. Such a batch has certainly been rolled back. */
export function concernsOneStatement(error: unknown): boolean {
  const state = stateOf(error);
  return state !== undefined && (state === LOCK_TIMEOUT || !OUTAGES.test(state));
}

/** `StorageUnavailable` for a fault that can pass, or that the host can cure; any other error as it is. */
export function explain(error: unknown): unknown {
  const state = stateOf(error);
  if (state === UNTRANSLATABLE_CHARACTER) {
    const detail = "The database's encoding cannot hold this text; use other characters until it is converted to UTF8.";
    return new StorageUnavailable(detail, { cause: error });
  }
  if (state !== undefined && !OUTAGES.test(state) && !COLLISIONS.includes(state)) return error;
  return new StorageUnavailable('The database is not available; try again later.', { cause: error });
}
