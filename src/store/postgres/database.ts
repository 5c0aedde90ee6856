import type { Watcher } from '../../service/store.js';
import type { Database, Params, Step } from '../database.js';
import { Batcher } from './batcher.js';
import { DatabaseClock } from './clock.js';
import { cannotUse, withMigratedDatabase } from './connect.js';
import { Connector } from './connector.js';
import { concernsOneStatement, explain, isWorthRetrying, STALE_STATEMENT, stateOf } from './faults.js';
import { Listener } from './listener.js';
import type { Query } from './pipeline.js';
import { Sessions, type Session } from './sessions.js';
import { commitAll, Conflict, type Changes } from './transaction.js';

const TRIES = 5;
const READ_CLOCK = { sql: 'SELECT extract(epoch FROM clock_timestamp()) * 1000 AS now', params: {} };

/**
 * The reads of concurrent requests share a round trip, and their writes share a commit. If a batch fails for what
 * may be one member's fault, each is tried alone, so that it does not take its neighbours with it.
 */
export class PostgresDatabase implements Database {
  private readonly sessions: Sessions;
  private readonly reads = new Batcher((queries: Query[]) => this.readTogether(queries));
  private readonly writes = new Batcher((writes: Step[][]) => this.writeTogether(writes));
  private readonly clock = new DatabaseClock(async () => {
    const [[row]] = await this.sessions.use((session) => readAll(session, [READ_CLOCK]));
    return (row as { now: number }).now;
  });
  private listener: Listener | undefined;

  private constructor(
    private readonly connector: Connector,
    schema: string,
  ) {
    this.sessions = new Sessions(connector, schema);
  }

  /** Migrates the database, and proves that a session works as the server will use it. Throws `DatabaseRefused`. */
  static async open(url: string): Promise<PostgresDatabase> {
    const schema = await withMigratedDatabase(url);
    const database = new PostgresDatabase(new Connector(url), schema);
    try {
      await database.clock.start();
      return database;
    } catch (error) {
      await database.close();
      throw cannotUse(url, error);
    }
  }

  now(): number {
    return this.clock.now();
  }

  read<Row>(sql: string, params: Params = {}): Promise<Row[]> {
    return this.reads.add({ sql, params }) as Promise<Row[]>;
  }

  write(steps: Step[]): Promise<Changes> {
    return this.writes.add(steps);
  }

  watch(watcher: Watcher): void {
    this.listener = new Listener(this.connector, watcher);
  }

  async close(): Promise<void> {
    this.clock.stop();
    this.connector.hangUpSoon();
    await Promise.all([this.listener?.close(), this.sessions.close()]);
  }

  private async readTogether(queries: Query[]): Promise<(unknown[] | Promise<unknown[]>)[]> {
    const rows = await this.run((session) => readAll(session, queries), queries.length);
    return rows ?? queries.map(async (query) => (await this.readTogether([query]))[0]);
  }

  private async writeTogether(writes: Step[][]): Promise<(Changes | Promise<Changes>)[]> {
    const changes = await this.run((session) => commitAll(session, writes), writes.length);
    if (writes.length === 1) return changes ?? [null];
    return changes ?? writes.map(async (steps) => (await this.writeTogether([steps]))[0]);
  }

  /** Null if a batch of several members has to be split, or if a write of its own met a conflict. */
  private async run<Result>(work: (session: Session) => Promise<Result>, members: number): Promise<Result | null> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.sessions.use(work);
      } catch (error) {
        // The other sessions have prepared the same statement.
        if (stateOf(error) === STALE_STATEMENT) void this.sessions.closeIdle();
        if (error instanceof Conflict || (members > 1 && concernsOneStatement(error))) return null;
        if (tries === TRIES || !isWorthRetrying(error)) throw explain(error);
      }
    }
  }
}

async function readAll(session: Session, queries: Query[]): Promise<unknown[][]> {
  const { outcomes, done } = session.send(queries);
  await done;
  return outcomes.map(({ rows }) => rows);
}
