import { existsSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import Sqlite from 'better-sqlite3';
import { DatabaseRefused } from '../../service/store.js';
import { migrationsAfter, type Migration } from '../migrations.js';

const IN_MEMORY = ':memory:';

/** Marks a file as ours: "INRW" in ASCII. */
const APPLICATION_ID = 0x494e5257;

/** Opens a database, creating and migrating it as needed. One that is not ours to change is left untouched. */
export function connect(file: string, { mustExist }: { mustExist: boolean }): Sqlite.Database {
  requireDriver();
  const exists = file !== IN_MEMORY && existsSync(file);
  if (mustExist || exists) inspect(file);
  let connection: Sqlite.Database | undefined;
  try {
    connection = new Sqlite(file);
    connection.pragma('journal_mode = WAL');
    connection.pragma('synchronous = FULL');
    // On macOS a plain fsync leaves the data in the drive's own cache. Elsewhere this changes nothing.
    connection.pragma('fullfsync = ON');
    connection.pragma('foreign_keys = ON');
    migrate(connection);
    // SQLite's own wait for a lock would block the event loop, so `GroupCommit` retries on a timer instead.
    connection.pragma('busy_timeout = 0');
    return connection;
  } catch (error) {
    connection?.close();
    throw cannotOpen(file, error);
  }
}

/** Throws unless the file is a database of ours. Even opening it for writing could change it, so this only reads. */
export function inspect(file: string): void {
  requireDriver();
  if (file === IN_MEMORY || !existsSync(file))
    throw new DatabaseRefused(`There is no database at ${file}. Check the path.`);
  if (statSync(file).isDirectory()) throw new DatabaseRefused(`${file} is a folder. Name a file for the database.`);
  let connection: Sqlite.Database | undefined;
  try {
    connection = new Sqlite(file, { readonly: true });
    connection.transaction(neededMigrations)(connection);
  } catch (error) {
    throw cannotOpen(file, error);
  } finally {
    connection?.close();
  }
}

/** The driver loads its native addon on first use, which fails if it was not built, or was built for another Node. */
function requireDriver(): void {
  // From version 13 the addon needs Node-API 10. An older Node would crash in loading it, with no error to catch.
  const { version } = createRequire(import.meta.url)('better-sqlite3/package.json') as { version: string };
  if (parseInt(version) >= 13 && Number(process.versions.napi) < 10) {
    throw new DatabaseRefused(
      `The SQLite driver, better-sqlite3 ${version}, needs Node 22.14 or later, and this is ${process.versions.node}. Upgrade Node, or install better-sqlite3@12 beside Inarow.`,
    );
  }
  try {
    new Sqlite(IN_MEMORY).close();
  } catch (cause) {
    throw new DatabaseRefused(
      `The SQLite driver, better-sqlite3, cannot load in Node ${process.versions.node}. Install Inarow again with this Node (in a checkout, delete node_modules and run npm start); on Node 22 or later that needs no build. On Node 20, run "npm rebuild better-sqlite3" where Inarow is installed, with install scripts allowed.`,
      { cause },
    );
  }
}

function cannotOpen(file: string, error: unknown): unknown {
  if (error instanceof DatabaseRefused || !(error instanceof Error)) return error;
  return new DatabaseRefused(`Cannot open the database ${file}: ${error.message}.`, { cause: error });
}

function neededMigrations(connection: Sqlite.Database): Migration[] {
  const owner = connection.pragma('application_id', { simple: true });
  const version = connection.pragma('user_version', { simple: true }) as number;
  const isBlank = owner === 0 && version === 0 && !connection.prepare('SELECT 1 FROM sqlite_schema').get();
  if (owner !== APPLICATION_ID && !isBlank) {
    throw new DatabaseRefused(
      `${connection.name} belongs to another program. Give --database a new or an Inarow database.`,
    );
  }
  return migrationsAfter(version, 'sqlite', connection.name);
}

function migrate(connection: Sqlite.Database): void {
  if (connection.transaction(() => neededMigrations(connection))().length === 0) return;
  // The needed migrations are looked up again under the write lock, in case another process is starting too.
  const apply = connection.transaction(() => {
    for (const { version, sql } of neededMigrations(connection)) {
      connection.exec(sql);
      connection.pragma(`user_version = ${version}`);
    }
    connection.pragma(`application_id = ${APPLICATION_ID}`);
  });
  apply.immediate();
}
