import { Socket } from 'node:net';
import pg from 'pg';
import { DatabaseRefused, StorageUnavailable, type Watcher } from '../../service/store.js';
import type { Database, Params, Step } from '../database.js';
import { clientConfig } from './connect.js';
import { Listener } from './listener.js';

const CONNECTIONS = 10;
/** The server gives up on a statement first, and so rolls it back. The client's limit is for a server that hangs. */
const STATEMENT_TIMEOUT_MS = 3000;
const QUERY_TIMEOUT_MS = 4000;
/** How long a closing connection waits for a server that does not answer its goodbye. */
const GOODBYE_MS = 1000;

const FOREIGN_KEY_VIOLATION = '23503';
const DEADLOCK = '40P01';
/** The classes of SQLSTATE that can pass: connection, read-only, login, no such database, resources, lock, shutdown, disk. */
const PASSING_FAULTS = /^(08|25|28|3D|53|55|57|58)/;

interface Statement {
  name: string;
  text: string;
  paramNames: string[];
}

export class PostgresDatabase implements Database {
  private readonly config: pg.ClientConfig;
  private readonly pool: pg.Pool;
  private readonly statements = new Map<string, Statement>();
  private readonly sockets = new Set<Socket>();
  private listener: Listener | undefined;

  constructor(url: string) {
    this.config = { ...clientConfig(url), query_timeout: QUERY_TIMEOUT_MS, stream: () => this.openSocket() };
    this.pool = new pg.Pool({
      ...this.config,
      max: CONNECTIONS,
      statement_timeout: STATEMENT_TIMEOUT_MS,
      // A server that stalls in mid-commit must not keep a game locked against the others.
      idle_in_transaction_session_timeout: 2 * QUERY_TIMEOUT_MS,
    });
    // A lost connection fails the query that uses it. Unheard, it would also end the process.
    this.pool.on('error', () => undefined);
    this.pool.on('connect', (client) => client.on('error', () => undefined));
  }

  now(): number {
    return Date.now();
  }

  async read<Row>(sql: string, params: Params = {}): Promise<Row[]> {
    try {
      return (await this.pool.query(this.bind(sql, params))).rows as Row[];
    } catch (error) {
      throw explain(error);
    }
  }

  async write(steps: Step[]): Promise<number[] | null> {
    let client: pg.PoolClient | undefined;
    try {
      client = await this.pool.connect();
      const results = await this.transact(client, steps);
      client.release();
      return results;
    } catch (error) {
      // Dropping the connection also rolls back whatever it had begun.
      client?.release(true);
      const code = error instanceof pg.DatabaseError ? error.code : undefined;
      if (code === DEADLOCK) return this.write(steps);
      if (code === FOREIGN_KEY_VIOLATION) return null;
      throw explain(error);
    }
  }

  watch(watcher: Watcher): void {
    this.listener = new Listener(this.config, watcher);
  }

  backUp(): Promise<void> {
    return Promise.reject(
      new DatabaseRefused('backup is for SQLite. For PostgreSQL, run: pg_dump --format=custom --file=FILE URL'),
    );
  }

  async close(): Promise<void> {
    setTimeout(() => this.sockets.forEach((socket) => socket.destroy()), GOODBYE_MS).unref();
    await Promise.all([this.listener?.close(), this.pool.end()]);
  }

  private openSocket(): Socket {
    const socket = new Socket();
    this.sockets.add(socket);
    return socket.once('close', () => this.sockets.delete(socket));
  }

  /** A single statement is a transaction by itself, which saves two round trips on nearly every move. */
  private async transact(client: pg.PoolClient, steps: Step[]): Promise<number[] | null> {
    const isSingle = steps.length === 1;
    if (!isSingle) await client.query('BEGIN');
    const results: number[] = [];
    for (const { sql, params, mustChange } of steps) {
      const { rowCount } = await client.query(this.bind(sql, params));
      if (mustChange && !rowCount) break;
      results.push(rowCount ?? 0);
    }
    const isWhole = results.length === steps.length;
    if (!isSingle) await client.query(isWhole ? 'COMMIT' : 'ROLLBACK');
    return isWhole ? results : null;
  }

  /** PostgreSQL numbers its parameters, and prepares a statement that has a name only once. */
  private bind(sql: string, params: Params): pg.QueryConfig {
    let statement = this.statements.get(sql);
    if (!statement) {
      const paramNames = [...new Set(sql.match(/(?<=@)\w+/g))];
      const text = sql.replace(/@(\w+)/g, (_, name: string) => `$${paramNames.indexOf(name) + 1}`);
      this.statements.set(sql, (statement = { name: `inarow_${this.statements.size}`, text, paramNames }));
    }
    return { name: statement.name, text: statement.text, values: statement.paramNames.map((name) => params[name]) };
  }
}

/** An error without an SQLSTATE comes from the network. */
function explain(error: unknown): unknown {
  if (error instanceof pg.DatabaseError && !PASSING_FAULTS.test(error.code ?? '')) return error;
  return new StorageUnavailable('The database is not available; try again later.', { cause: error });
}
