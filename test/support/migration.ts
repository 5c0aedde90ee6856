import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { ROOT } from './files.js';
import { copyOfRelease } from './releases.js';

/** Makes an empty PostgreSQL database what release 0.1.0 would have written: its schema, with its fixture's rows. */
export async function fillAsFirstRelease(url) {
  const [source, target] = [new Sqlite(copyOfRelease('0.1.0')), new pg.Client(url)];
  await target.connect();
  await target.query(readFileSync(join(ROOT, 'migrations/postgres/001-create.sql'), 'utf8'));
  await target.query(
    'CREATE TABLE inarow_migrations (version INTEGER PRIMARY KEY); INSERT INTO inarow_migrations VALUES (1)',
  );
  for (const table of ['players', 'games', 'receipts']) {
    const rows = JSON.stringify(source.prepare(`SELECT * FROM ${table}`).all());
    await target.query(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [rows]);
  }
  await target.query("SELECT setval(pg_get_serial_sequence('games', 'sequence'), max(sequence)) FROM games");
  source.close();
  await target.end();
  return url;
}
