import { readdirSync, readFileSync } from 'node:fs';
import { DatabaseRefused } from '../service/store.js';

export interface Migration {
  version: number;
  sql: string;
}

const MIGRATIONS = { sqlite: readMigrations('sqlite'), postgres: readMigrations('postgres') };

function readMigrations(kind: string): Migration[] {
  const folder = new URL(`../../migrations/${kind}/`, import.meta.url);
  return readdirSync(folder)
    .filter((file) => file.endsWith('.sql'))
    .sort()
    .map((file) => ({ version: parseInt(file, 10), sql: readFileSync(new URL(file, folder), 'utf8') }));
}

/** The migrations that a database at `version` still needs, in order. */
export function migrationsAfter(version: number, kind: keyof typeof MIGRATIONS, databaseName: string): Migration[] {
  const all = MIGRATIONS[kind];
  const latest = all[all.length - 1].version;
  if (version > latest) {
    throw new DatabaseRefused(
      `${databaseName} was written by a newer release of Inarow (format ${version}; this one reads up to ${latest}). Upgrade Inarow to open it.`,
    );
  }
  return all.filter((migration) => migration.version > version);
}
