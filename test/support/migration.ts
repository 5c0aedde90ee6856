import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { ROOT } from './files.js';
import { copyOfRelease } from './releases.js';

const MIGRATIONS = join(ROOT, 'migrations/postgres');

/** Makes an empty PostgreSQL database what a release would have written: its schema, with its fixture's rows. */
export async function fillAsRelease(release, url) {
  const [source, target] = [new Sqlite(copyOfRelease(release)), new pg.Client(url)];
  await target.connect();
  await target.query('CREATE TABLE inarow_migrations (version INTEGER PRIMARY KEY)');
  const files = readdirSync(MIGRATIONS)
    .sort()
    .slice(0, source.pragma('user_version', { simple: true }));
  for (const [index, file] of files.entries()) {
    await target.query(readFileSync(join(MIGRATIONS, file), 'utf8'));
    await target.query('INSERT INTO inarow_migrations VALUES ($1)', [index + 1]);
  }
  const tables = source.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rowid").pluck().all();
  for (const table of tables) {
    const rows = source.prepare(`SELECT * FROM ${table}`).all();
    await target.query(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [
      JSON.stringify(rows),
    ]);
    if (rows[0]?.sequence)
      await target.query(`SELECT setval(pg_get_serial_sequence('${table}', 'sequence'), max(sequence)) FROM ${table}`);
  }
  source.close();
  await target.end();
  return url;
}
