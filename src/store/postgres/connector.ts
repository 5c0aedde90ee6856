import { existsSync } from 'node:fs';
import { Socket } from 'node:net';
import { userInfo } from 'node:os';
import pg from 'pg';
import { tlsAttempts } from './tls.js';
import { readUrl, type UrlSettings } from './url.js';

/** Short, so that a database that is down is reported rather than waited for. */
const CONNECT_SECONDS = 2;
/** The client's limit is for a server that hangs. A server that works gives up on a statement before it. */
export const QUERY_TIMEOUT_MS = 4000;
/** How long a closing connection waits for a server that does not answer its goodbye. */
const GOODBYE_MS = 1000;
/** Where a server on this machine usually has its socket. */
const SOCKET_FOLDERS = ['/var/run/postgresql', '/tmp'];

/** Opens connections to the database that a URL names, and knows of them all. */
export class Connector {
  /** For each host of the URL, the ways to try it. */
  private readonly hosts: pg.ClientConfig[][];
  private readonly needsPrimary: boolean;
  private readonly sockets = new Set<Socket>();

  constructor(url: string) {
    const settings = readUrl(url);
    const common = { ...loginOf(settings), stream: () => this.openSocket() };
    this.hosts = placesOf(settings).map((attempts) => attempts.map((attempt) => ({ ...common, ...attempt })));
    this.needsPrimary = ['read-write', 'primary'].includes(settings.target_session_attrs ?? '');
  }

  /** Takes the first host, and the first way to it, that works. */
  async connect(): Promise<pg.Client> {
    const faults: NodeJS.ErrnoException[] = [];
    for (const attempts of this.hosts) {
      for (const config of attempts) {
        try {
          return await this.connectBy(config);
        } catch (error) {
          faults.push(error as Error);
          if (isOutOfReach(error as Error)) break;
        }
      }
    }
    // That a server has no TLS is no news if a plain connection was tried as well.
    const news = faults.filter(({ message }) => faults.length === 1 || !message.includes('does not support SSL'));
    const causes = new Set((news.length > 0 ? news : faults).map(({ message, code }) => message || code));
    throw new Error([...causes].join('; '));
  }

  /** Ends whatever connections are still open a moment from now. */
  hangUpSoon(): void {
    setTimeout(() => this.sockets.forEach((socket) => socket.destroy()), GOODBYE_MS).unref();
  }

  private async connectBy(config: pg.ClientConfig): Promise<pg.Client> {
    const client = new pg.Client(config);
    // A lost connection fails the query that uses it. Unheard, it would also end the process.
    client.on('error', () => undefined);
    try {
      await client.connect();
      if (this.needsPrimary) {
        const { rows } = await queryInTime<{ transaction_read_only: string }>(client, 'SHOW transaction_read_only');
        if (rows[0].transaction_read_only === 'on') throw new Error(`${String(config.host)} is read-only`);
      }
      return client;
    } catch (error) {
      client.connection.stream.destroy();
      throw error;
    }
  }

  private openSocket(): Socket {
    const socket = new Socket();
    this.sockets.add(socket);
    return socket.once('close', () => this.sockets.delete(socket));
  }
}

/** Runs `work`, and drops the connection under it if it takes too long, which makes it fail. */
export function inTime<Result>(client: pg.Client, work: Promise<Result>): Promise<Result> {
  const hangUp = () => client.connection.stream.destroy(new Error('The database did not answer in time.'));
  const timer = setTimeout(hangUp, QUERY_TIMEOUT_MS);
  return work.finally(() => clearTimeout(timer));
}

export function queryInTime<Row extends object>(client: pg.Client, sql: string): Promise<pg.QueryResult<Row>> {
  return inTime(client, client.query<Row>(sql));
}

function loginOf(settings: UrlSettings): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  // Every such number here is a time, a seed or a count, which a double holds exactly.
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  const seconds = Number(settings.connect_timeout);
  return {
    user: settings.user ?? userInfo().username,
    password: settings.password,
    database: settings.dbname,
    options: settings.options,
    application_name: settings.application_name ?? 'inarow',
    enableChannelBinding: settings.channel_binding === 'require',
    connectionTimeoutMillis: 1000 * (seconds > 0 ? seconds : CONNECT_SECONDS),
    keepAlive: true,
    types,
  };
}

/** A host is a name, an address, or the folder of a socket. With none, it is this machine. */
function placesOf(settings: UrlSettings): pg.ClientConfig[][] {
  const [addresses, ports] = [settings.hostaddr?.split(',') ?? [], settings.port?.split(',') ?? ['']];
  return (settings.host ?? settings.hostaddr ?? '').split(',').flatMap((name, index) => {
    const port = Number(ports[ports.length === 1 ? 0 : index] || 5432);
    if (!(Number.isInteger(port) && port > 0 && port < 65536)) throw new Error('its port must be from 1 to 65535');
    const sockets = SOCKET_FOLDERS.filter((folder) => existsSync(`${folder}/.s.PGSQL.${port}`));
    return (name === '' ? [...sockets, 'localhost'] : [name]).map((host) => {
      const attempts = host.startsWith('/') ? [false as const] : tlsAttempts(settings, host);
      return attempts.map((ssl) => ({
        host: addresses[index] || host,
        port,
        ssl,
        sslnegotiation: ssl && settings.sslnegotiation === 'direct' ? ('direct' as const) : ('postgres' as const),
      }));
    });
  });
}

/** Then another way to the same host would only wait as long again. */
function isOutOfReach(error: NodeJS.ErrnoException): boolean {
  return (
    error instanceof AggregateError ||
    /^(connect|getaddrinfo)$/.test(error.syscall ?? '') ||
    /timeout/.test(error.message)
  );
}
