import type Sqlite from 'better-sqlite3';
import type pg from 'pg';
import { DatabaseRefused } from '../service/store.js';
import { asFile } from './open.js';
import { withMigratedDatabase } from './postgres/migrate.js';
import { describeUrl, isPostgresUrl } from './postgres/url.js';
import { connect } from './sqlite/connect.js';

/** The tables to copy, in an order that satisfies their foreign keys. Both databases have the same columns. */
const TABLES = ['players', 'games', 'receipts', 'ratings', 'seeks', 'tournaments', 'members'];
const BATCH = 2000;

export interface CopyProgress {
  table: string;
  copied: number;
  total: number;
}

/** Copies one snapshot of an SQLite file to an empty PostgreSQL database, in one transaction: whole or not at all. */
export async function copyToPostgres(
  file: string,
  url: string,
  report: (progress: CopyProgress) => void,
): Promise<void> {
  if (isPostgresUrl(file)) throw new DatabaseRefused('--from must be an SQLite file.');
  if (!isPostgresUrl(url)) throw new DatabaseRefused('--to must be a postgres:// URL.');
  const source = connect(asFile(file), { mustExist: true });
  try {
    source.exec('BEGIN');
    await withMigratedDatabase(url, async (target) => {
      await target.query(`LOCK TABLE ${TABLES.join(', ')} IN EXCLUSIVE MODE`);
      for (const table of TABLES) {
        if ((await target.query(`SELECT 1 FROM ${table} LIMIT 1`)).rowCount) {
          throw new DatabaseRefused(`${describeUrl(url)} already holds ${table}. Copy to an empty database.`);
        }
      }
      for (const table of TABLES) await copyTable(source, target, table, report);
      const heartbeat = source.prepare('SELECT alive_at FROM heartbeat').pluck().get();
      await target.query('UPDATE heartbeat SET alive_at = $1', [heartbeat]);
      for (const table of ['games', 'tournaments']) {
        await target.query(
          `SELECT setval(pg_get_serial_sequence('${table}', 'sequence'), max(sequence)) FROM ${table}`,
        );
      }
      await target.query(`ANALYZE ${TABLES.join(', ')}`);
    });
  } finally {
    source.close();
  }
}

async function copyTable(
  source: Sqlite.Database,
  target: pg.Client,
  table: string,
  report: (progress: CopyProgress) => void,
): Promise<void> {
  const total = source.prepare(`SELECT count(*) FROM ${table}`).pluck().get() as number;
  const insert = `INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`;
  let copied = 0;
  const batch: unknown[] = [];
  report({ table, copied, total });
  for (const row of source.prepare(`SELECT * FROM ${table}`).iterate()) {
    batch.push(row);
    if (++copied < total && batch.length < BATCH) continue;
    await target.query(insert, [JSON.stringify(batch.splice(0))]);
    report({ table, copied, total });
  }
}
