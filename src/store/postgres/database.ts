import type pg from 'pg';
import type { Watcher } from '../../service/store.js';
import type { Database, Params, Step } from '../database.js';
import { Batcher } from './batcher.js';
import { DatabaseClock } from './clock.js';
import { Connector } from './connector.js';
import { concernsOneStatement, isWorthRetrying, TRANSACTION_POOLING } from './errors.js';
import { explain } from './errors.js';
import { Listener } from './listener.js';
import { cannotUse, withMigratedDatabase } from './migrate.js';
import { execute, Pool } from './pool.js';
import { commitAll, Conflict, type Changes } from './transaction.js';

const MAX_TRIES = 5;
const READ_CLOCK = 'SELECT extract(epoch FROM clock_timestamp())::float * 1000 AS now';

/** Concurrent reads are pipelined on one connection, and concurrent writes share a commit. */
export class PostgresDatabase implements Database {
  readonly hasOneServer = false;

  private readonly pool: Pool;
  private readonly reads = new Batcher((queries: Step[]) => this.readTogether(queries));
  private readonly writes = new Batcher((writes: Step[][]) => this.writeTogether(writes));
  private readonly clock = new DatabaseClock(async () => {
    return (await this.pool.use((client) => client.query<{ now: number }>(READ_CLOCK))).rows[0].now;
  });
  private listener: Listener | undefined;

  private constructor(
    private readonly connector: Connector,
    schema: string,
  ) {
    this.pool = new Pool(connector, schema);
  }

  /** Checks and migrates the database. Throws `DatabaseRefused`. */
  static async open(url: string): Promise<PostgresDatabase> {
    let database: PostgresDatabase | undefined;
    try {
      const connector = new Connector(url);
      await refuseTransactionPooling(connector);
      database = new PostgresDatabase(connector, await withMigratedDatabase(url));
      await database.clock.start();
      return database;
    } catch (error) {
      await database?.close();
      throw cannotUse(url, error);
    }
  }

  now(): number {
    return this.clock.now();
  }

  read<Row>(sql: string, params: Params = {}): Promise<Row[]> {
    return this.reads.add({ sql: asJsonRows(sql), params }) as Promise<Row[]>;
  }

  write(steps: Step[]): Promise<Changes> {
    return this.writes.add(steps);
  }

  watch(watcher: Watcher): void {
    this.listener = new Listener(this.connector, watcher);
  }

  async close(): Promise<void> {
    this.clock.stop();
    this.connector.destroySoon();
    await Promise.all([this.listener?.close(), this.pool.close()]);
  }

  private async readTogether(queries: Step[]): Promise<(unknown[] | Promise<unknown[]>)[]> {
    const results = await this.run(
      (client) => Promise.all(queries.map((query) => execute(client, query))),
      queries.length,
    );
    return (
      results?.map(({ rows }) => rows.map(({ json }: { json: unknown }) => json)) ??
      queries.map(async (query) => (await this.readTogether([query]))[0])
    );
  }

  private async writeTogether(writes: Step[][]): Promise<(Changes | Promise<Changes>)[]> {
    const changes = await this.run((client) => commitAll(client, writes), writes.length);
    if (writes.length === 1) return changes ?? [null];
    return changes ?? writes.map(async (steps) => (await this.writeTogether([steps]))[0]);
  }

  /**
   * Runs a batch, with retries. Returns null if a single write met a conflict, or if a larger batch failed for what
   * may be one member's error. The caller then runs each member alone, so that only the faulty one fails.
   */
  private async run<Result>(work: (client: pg.Client) => Promise<Result>, size: number): Promise<Result | null> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.pool.use(work);
      } catch (error) {
        if (error instanceof Conflict || (size > 1 && concernsOneStatement(error))) return null;
        if (tries === MAX_TRIES || !isWorthRetrying(error)) throw explain(error);
      }
    }
  }
}

/** Makes a query return each row as one JSON value, which is cheaper to parse and survives a change of column types. */
function asJsonRows(sql: string): string {
  return `SELECT row_to_json(result) AS json FROM (${sql}) AS result`;
}

/** Without a pooler, or with session pooling, each connection has one backend process, and has it to itself. */
async function refuseTransactionPooling(connector: Connector): Promise<void> {
  const backendOf = async (client: pg.Client) =>
    (await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid')).rows[0].pid;
  const clients: pg.Client[] = [];
  try {
    while (clients.length < 2) clients.push(await connector.connect());
    const [one, other] = clients;
    const pids = [await backendOf(one), await backendOf(one), await backendOf(other), await backendOf(one)];
    if (pids[1] !== pids[0] || pids[2] === pids[0] || pids[3] !== pids[0]) throw new Error(TRANSACTION_POOLING);
  } finally {
    await Promise.all(clients.map((client) => client.end()));
  }
}
