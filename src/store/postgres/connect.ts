import pg from 'pg';
import { DatabaseRefused } from '../../service/store.js';
import { foreignDatabase, migrationsAfter } from '../migrations.js';

/** Short, so that a database that is down is reported rather than waited for. */
const CONNECT_TIMEOUT_MS = 2000;
/** Any number that other programs are unlikely to lock: "INRW" in ASCII. */
const MIGRATION_LOCK = 0x494e5257;

export function isPostgresUrl(location: string): boolean {
  return /^postgres(ql)?:/i.test(location);
}

/** Names the database in messages, without the parts of its URL that can hold a password. */
export function describeUrl(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : null;
  // An unescaped "/", "?" or "#" in a password pushes the rest of it, and the "@", out of the authority.
  if (!parsed || /@/.test(parsed.pathname + parsed.hash) || /^\?[^=]*@/.test(parsed.search)) {
    throw new DatabaseRefused(
      'The PostgreSQL URL cannot be read. Write postgres://USER:PASSWORD@HOST:PORT/NAME, with punctuation in the password percent-encoded.',
    );
  }
  return `postgres://${parsed.host}${parsed.pathname}`;
}

export function clientConfig(url: string): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  // Every BIGINT here is a time, a seed or a count, which a double holds exactly.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  return {
    connectionString: url,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    fallback_application_name: 'inarow',
    types,
  };
}

/** Runs `work` in one transaction on a migrated database, while no other Inarow can start on it. */
export async function withMigratedDatabase(url: string, work?: (client: pg.Client) => Promise<void>): Promise<void> {
  const name = describeUrl(url);
  let client: pg.Client | undefined;
  try {
    client = new pg.Client(clientConfig(url));
    // The query under way reports it.
    client.on('error', () => undefined);
    await client.connect();
    await client.query('BEGIN');
    await client.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    await migrate(client, name);
    await work?.(client);
    await client.query('COMMIT');
  } catch (error) {
    if (error instanceof DatabaseRefused) throw error;
    const { message, code } = error as NodeJS.ErrnoException;
    throw new DatabaseRefused(`Cannot use the database ${name}: ${message || String(code)}.`);
  } finally {
    await client?.end();
  }
}

async function migrate(client: pg.Client, name: string): Promise<void> {
  const { rows: tables } = await client.query<{ tablename: string }>(
    'SELECT tablename FROM pg_tables WHERE schemaname = current_schema()',
  );
  if (tables.length === 0) await client.query('CREATE TABLE inarow_migrations (version INTEGER PRIMARY KEY)');
  else if (!tables.some(({ tablename }) => tablename === 'inarow_migrations')) throw foreignDatabase(name);

  const { rows } = await client.query<{ version: number | null }>(
    'SELECT max(version) AS version FROM inarow_migrations',
  );
  for (const { version, sql } of migrationsAfter(rows[0].version ?? 0, 'postgres', name)) {
    await client.query(sql);
    await client.query('INSERT INTO inarow_migrations (version) VALUES ($1)', [version]);
  }
}
