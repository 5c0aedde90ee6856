import { existsSync, statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { DatabaseRefused } from '../../service/store.js';
import { foreignDatabase, migrationsAfter, type Migration } from '../migrations.js';

const IN_MEMORY = ':memory:';

/** Marks a file as ours: "INRW" in ASCII. */
const APPLICATION_ID = 0x494e5257;

/** Opens a database, creating and migrating it as needed. One that is not ours to change is left untouched. */
export function connect(file: string, { mustExist }: { mustExist: boolean }): Sqlite.Database {
  const exists = file !== IN_MEMORY && existsSync(file);
  if (mustExist && !exists) throw new DatabaseRefused(`There is no database at ${file}. Check the path.`);
  let connection: Sqlite.Database | undefined;
  try {
    if (exists) inspect(file);
    connection = new Sqlite(file);
    connection.pragma('journal_mode = WAL');
    connection.pragma('synchronous = FULL');
    connection.pragma('foreign_keys = ON');
    migrate(connection);
    // Waiting for a lock here would stop the whole process. Writes wait between turns of the event loop.
    connection.pragma('busy_timeout = 0');
    return connection;
  } catch (error) {
    connection?.close();
    if (error instanceof DatabaseRefused || !(error instanceof Error)) throw error;
    throw new DatabaseRefused(`Cannot open the database ${file}: ${error.message}.`, { cause: error });
  }
}

/** Even opening a file for writing can change it, so the first look is read-only. */
function inspect(file: string): void {
  if (statSync(file).isDirectory()) throw new DatabaseRefused(`${file} is a folder. Name a file for the database.`);
  const connection = new Sqlite(file, { readonly: true });
  try {
    connection.transaction(() => neededMigrations(connection))();
  } finally {
    connection.close();
  }
}

function neededMigrations(connection: Sqlite.Database): Migration[] {
  const owner = connection.pragma('application_id', { simple: true });
  const version = connection.pragma('user_version', { simple: true }) as number;
  const isBlank = owner === 0 && version === 0 && !connection.prepare('SELECT 1 FROM sqlite_schema').get();
  if (owner !== APPLICATION_ID && !isBlank) throw foreignDatabase(connection.name);
  return migrationsAfter(version, 'sqlite', connection.name);
}

function migrate(connection: Sqlite.Database): void {
  if (connection.transaction(() => neededMigrations(connection))().length === 0) return;
  // Asked again under the write lock, in case another process is starting too.
  const apply = connection.transaction(() => {
    for (const { version, sql } of neededMigrations(connection)) {
      connection.exec(sql);
      connection.pragma(`user_version = ${version}`);
    }
    connection.pragma(`application_id = ${APPLICATION_ID}`);
  });
  apply.immediate();
}
