import pg from 'pg';
import type { Step } from '../database.js';
import { QUERY_TIMEOUT_MS, type Connector } from './connector.js';

const MAX_CONNECTIONS = 10;
const WAIT_FOR_CONNECTION_MS = 2000;
const STATEMENT_TIMEOUT_MS = 3000;

/** The session settings that the code relies on. They are set after connecting, as PgBouncer refuses them at login. */
function settingsFor(schema: string): string {
  return `
    SET search_path = ${pg.escapeIdentifier(schema)};
    SET default_transaction_isolation = 'read committed';
    SET statement_timeout = ${STATEMENT_TIMEOUT_MS};
    -- A server that stalls in mid-commit must not keep a game locked against the others.
    SET idle_in_transaction_session_timeout = ${2 * QUERY_TIMEOUT_MS};
    -- A rating must read back as it was written.
    SET extra_float_digits = 3;
    -- An answered move must be on the disk. Any value but "off" sees to that.
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`;
}

/** A `pg.Pool` whose connections go to the host that the connector last reached. */
export class Pool {
  private readonly pool: pg.Pool;
  private hostSearch: Promise<void> | undefined;

  constructor(
    private readonly connector: Connector,
    schema: string,
  ) {
    this.pool = new pg.Pool({
      max: MAX_CONNECTIONS,
      connectionTimeoutMillis: Math.max(WAIT_FOR_CONNECTION_MS, connector.lastWorking.connectionTimeoutMillis ?? 0),
      Client: class extends pg.Client {
        constructor() {
          super(connector.lastWorking);
          this.on('error', () => undefined);
        }
      },
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The pool awaits this, though its type says void.
      onConnect: async (client) => {
        await connector.checkPrimary(client);
        await client.query(settingsFor(schema));
      },
    });
    // The pool drops an idle connection that is lost. Without a listener, the error would end the process.
    this.pool.on('error', () => undefined);
  }

  /** Lends a connection to `work`. If that fails the connection is closed, so that nobody inherits its transaction. */
  async use<Result>(work: (client: pg.Client) => Promise<Result>): Promise<Result> {
    const client = await this.pool.connect().catch(() => this.failOver());
    try {
      const result = await work(client);
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  async close(): Promise<void> {
    if (!this.pool.ending) await this.pool.end();
  }

  /** Has the connector look for a host that works, in one search for all who wait, and connects to that. */
  private async failOver(): Promise<pg.PoolClient> {
    if (this.pool.ending) throw new Error('The store is closed.');
    this.hostSearch ??= this.connector
      .connect()
      .then((client) => void client.end())
      .finally(() => (this.hostSearch = undefined));
    await this.hostSearch;
    return this.pool.connect();
  }
}

const statements = new Map<string, { name: string; text: string; paramNames: string[] }>();

/** Runs a query as a prepared statement, with its `@names` turned into PostgreSQL's numbered parameters. */
export function execute(client: pg.Client, { sql, params }: Step): Promise<pg.QueryResult> {
  let statement = statements.get(sql);
  if (!statement) {
    const paramNames = [...new Set(sql.match(/(?<=@)\w+/g))];
    const text = sql.replace(/@(\w+)/g, (_, name: string) => `$${paramNames.indexOf(name) + 1}`);
    statements.set(sql, (statement = { name: `inarow_${statements.size}`, text, paramNames }));
  }
  const { name, text, paramNames } = statement;
  return client.query({ name, text, values: paramNames.map((each) => params[each]) });
}
