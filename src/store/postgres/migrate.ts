import pg from 'pg';
import { DatabaseRefused } from '../../service/store.js';
import { migrationsAfter } from '../migrations.js';
import { Connector } from './connector.js';
import { describeUrl } from './url.js';

/** The advisory lock that migrations take. Other programs are unlikely to use this number: "INRW" in ASCII. */
const MIGRATION_LOCK = 0x494e5257;
/** The database encodings that can hold any Unicode text. SQL_ASCII stores whatever bytes it is given. */
const ENCODINGS_FOR_ANY_NAME = ['UTF8', 'SQL_ASCII'];

/** The first schema on the search path that has our tables, or else the one in which new tables are made. */
const FIND_SCHEMA = `
  SELECT coalesce(
    (SELECT nspname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
     WHERE pg_class.oid = to_regclass('inarow_migrations')),
    current_schema()
  ) AS schema, current_setting('server_encoding') AS encoding`;

/**
 * Runs `work` in one transaction on a migrated database, while no other Inarow can start on it.
 * Returns the schema that holds the tables.
 */
export async function withMigratedDatabase(url: string, work?: (client: pg.Client) => Promise<void>): Promise<string> {
  const name = describeUrl(url);
  let client: pg.Client | undefined;
  try {
    client = await new Connector(url).connect({ query_timeout: 0 });
    // Under a stricter isolation, whoever waited for the lock would not see the tables made meanwhile.
    await client.query(`
      BEGIN ISOLATION LEVEL READ COMMITTED;
      SET LOCAL statement_timeout = 0;
      SET LOCAL lock_timeout = 0;
      SET LOCAL idle_in_transaction_session_timeout = 0;
      SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const schema = await migrate(client, name);
    await work?.(client);
    await client.query('COMMIT');
    return schema;
  } catch (error) {
    throw cannotUse(url, error);
  } finally {
    await client?.end();
  }
}

export function cannotUse(url: string, error: unknown): DatabaseRefused {
  if (error instanceof DatabaseRefused) return error;
  return new DatabaseRefused(`Cannot use the database ${describeUrl(url)}: ${(error as Error).message}.`);
}

async function migrate(client: pg.Client, name: string): Promise<string> {
  const [{ schema, encoding }] = (await client.query<{ schema: string | null; encoding: string }>(FIND_SCHEMA)).rows;
  if (schema === null) throw new Error('its search_path names no schema that this user may use');
  await client.query(`SET LOCAL search_path = ${pg.escapeIdentifier(schema)}`);

  const { rows: tables } = await client.query<{ tablename: string }>(
    'SELECT tablename FROM pg_tables WHERE schemaname = current_schema()',
  );
  if (tables.length === 0) {
    if (!ENCODINGS_FOR_ANY_NAME.includes(encoding)) {
      throw new Error(`its encoding, ${encoding}, cannot hold every name. Create it with ENCODING 'UTF8'`);
    }
    await client.query('CREATE TABLE inarow_migrations (version INTEGER PRIMARY KEY)');
  } else if (!tables.some(({ tablename }) => tablename === 'inarow_migrations')) {
    throw new Error(
      `its schema ${schema} has tables of another program. Give Inarow a schema of its own: run CREATE SCHEMA inarow, and add the parameter options=-c%20search_path%3Dinarow to the URL`,
    );
  }

  const { rows } = await client.query<{ version: number | null }>(
    'SELECT max(version) AS version FROM inarow_migrations',
  );
  for (const { version, sql } of migrationsAfter(rows[0].version ?? 0, 'postgres', name)) {
    await client.query(sql);
    await client.query('INSERT INTO inarow_migrations (version) VALUES ($1)', [version]);
  }
  return schema;
}
