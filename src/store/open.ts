import { DatabaseRefused, type Store } from '../service/store.js';
import { PostgresDatabase } from './postgres/database.js';
import { isPostgresUrl } from './postgres/url.js';
import { SqlStore } from './sql-store.js';
import { connect } from './sqlite/connect.js';
import { SqliteDatabase } from './sqlite/database.js';

/** Opens and migrates a file, `:memory:` or a `postgres://` URL. Throws `DatabaseRefused`. */
export async function openStore(location: string, { mustExist = false } = {}): Promise<Store> {
  if (!isPostgresUrl(location)) return new SqlStore(new SqliteDatabase(connect(asFile(location), { mustExist })));
  return new SqlStore(await PostgresDatabase.open(location));
}

/** Throws if a location is a URL and not a file name. The error omits the URL, which may hold a password. */
export function asFile(location: string): string {
  if (!/:\/\/|:[^/\\]+@/.test(location)) return location;
  throw new DatabaseRefused(
    'That kind of URL does not work here. Give a file for SQLite, or postgres:// for PostgreSQL.',
  );
}
