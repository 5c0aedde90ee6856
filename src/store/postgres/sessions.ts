import pg from 'pg';
import { inTime, queryInTime, QUERY_TIMEOUT_MS, type Connector } from './connector.js';
import { Pipeline, type ParserOf, type Prepared, type Query } from './pipeline.js';

const MAX_SESSIONS = 10;
const WAIT_FOR_SESSION_MS = 2000;
/** Firewalls forget a silent connection without telling either end. */
const MAX_IDLE_MS = 10_000;
const STATEMENT_TIMEOUT_MS = 3000;

/**
 * What the code relies on, whatever the database's defaults are. They are set after connecting, since a pooler
 * such as PgBouncer refuses them as parameters of the connection.
 */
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

/** A connection, with the statements that it has prepared. */
export class Session {
  idleSince = 0;
  isLost = false;

  private readonly prepared = new Map<string, Prepared>();

  constructor(private readonly client: pg.Client) {
    client.on('error', () => (this.isLost = true));
  }

  send(queries: Query[]): Pick<Pipeline, 'outcomes' | 'done'> {
    const parserOf: ParserOf = (type) => this.client.getTypeParser(type) as ReturnType<ParserOf>;
    const { outcomes, done } = this.client.query(new Pipeline(queries, this.prepared, parserOf));
    return { outcomes, done: inTime(this.client, done) };
  }

  /** This also rolls back whatever it had begun. */
  async close(): Promise<void> {
    await inTime(this.client, this.client.end());
  }
}

/** Lends out sessions. The driver's own pool can try only one host, in only one way. */
export class Sessions {
  /** The last one used is at the end, and is used again first, so that the spare ones grow old and go. */
  private readonly idle: Session[] = [];
  private readonly waiting = new Set<() => void>();
  private inUse = 0;
  private isClosed = false;

  constructor(
    private readonly connector: Connector,
    private readonly schema: string,
  ) {}

  /** A session whose work fails is closed, so nobody inherits a transaction or a statement in doubt. */
  async use<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    if (this.inUse < MAX_SESSIONS) this.inUse++;
    else await this.waitForPlace();
    let session: Session | undefined;
    try {
      session = this.takeIdle() ?? (await this.open());
      const result = await work(session);
      session.idleSince = performance.now();
      if (!this.isClosed) this.idle.push(session);
      else void session.close();
      return result;
    } catch (error) {
      void session?.close();
      throw error;
    } finally {
      const [next = () => this.inUse--] = this.waiting;
      next();
    }
  }

  async closeIdle(): Promise<void> {
    await Promise.all(this.idle.splice(0).map((session) => session.close()));
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.closeIdle();
  }

  private waitForPlace(): Promise<void> {
    return new Promise((resolve, reject) => {
      const wake = () => {
        this.waiting.delete(wake);
        clearTimeout(timer);
        resolve();
      };
      const timer = setTimeout(() => {
        this.waiting.delete(wake);
        reject(new Error('All connections to the database are busy.'));
      }, WAIT_FOR_SESSION_MS);
      this.waiting.add(wake);
    });
  }

  private takeIdle(): Session | undefined {
    const oldestKept = performance.now() - MAX_IDLE_MS;
    for (const session of this.idle.splice(0)) {
      if (session.isLost || session.idleSince < oldestKept) void session.close();
      else this.idle.push(session);
    }
    return this.idle.pop();
  }

  private async open(): Promise<Session> {
    if (this.isClosed) throw new Error('The store is closed.');
    const client = await this.connector.connect();
    const session = new Session(client);
    await queryInTime(client, settingsFor(this.schema)).catch((error: unknown) => {
      void session.close();
      throw error;
    });
    return session;
  }
}
