import { existsSync } from 'node:fs';
import { Socket } from 'node:net';
import { userInfo } from 'node:os';
import pg from 'pg';
import { tlsAttempts } from './tls.js';
import { readUrl, type UrlSettings } from './url.js';

/** The connect timeout. It is short, so that a database that is down is reported rather than waited for. */
const CONNECT_SECONDS = 2;
/** The driver's timeout, for a database that hangs. A healthy one reaches its own `statement_timeout` first. */
export const QUERY_TIMEOUT_MS = 4000;
/** How long connections may take to close gracefully before their sockets are destroyed. */
const CLOSE_TIMEOUT_MS = 1000;
/** Where a server on this machine usually has its socket. */
const SOCKET_FOLDERS = ['/var/run/postgresql', '/tmp'];

const NO_PASSWORD =
  "it wants a password. Put it in the URL or PGPASSWORD, or in a line of .pgpass whose host is * or the URL's own, which for a socket is its folder";

/** Does what the driver cannot: it tries each host of a URL in turn, with and without TLS. */
export class Connector {
  /** The settings of the last connection that succeeded. */
  lastWorking: pg.ClientConfig;

  /** For each host of the URL, the settings to try, in order. */
  private readonly hosts: pg.ClientConfig[][];
  private readonly needsPrimary: boolean;
  private readonly sockets = new Set<Socket>();

  constructor(url: string) {
    const settings = readUrl(url);
    // With `pipeline`, the driver sends queries without waiting for earlier ones, and closes a connection that times out.
    const common = { ...loginOf(settings), pipeline: true, query_timeout: QUERY_TIMEOUT_MS, stream: this.openSocket };
    this.hosts = hostsOf(settings).map((attempts) => attempts.map((attempt) => ({ ...common, ...attempt })));
    this.lastWorking = this.hosts[0][0];
    this.needsPrimary = ['read-write', 'primary'].includes(settings.target_session_attrs ?? '');
  }

  async connect(overrides: pg.ClientConfig = {}): Promise<pg.Client> {
    const errors: NodeJS.ErrnoException[] = [];
    for (const attempts of this.hosts) {
      for (const config of attempts) {
        const socket = this.openSocket();
        // A lost connection fails the query that uses it. Without a listener, it would also end the process.
        const client = new pg.Client({ ...config, ...overrides, stream: () => socket }).on('error', () => undefined);
        try {
          await this.checkPrimary(await client.connect());
          this.lastWorking = config;
          return client;
        } catch (error) {
          socket.destroy();
          errors.push(error as Error);
          if (isUnreachable(error as Error)) break;
        }
      }
    }
    // A server's lack of TLS is not the cause if a plain connection was tried as well.
    const causes = errors.filter(({ message }) => !message.includes('does not support SSL'));
    const messages = new Set((causes.length > 0 ? causes : errors).map(({ message, code }) => message || code));
    throw new Error([...messages].join('; ').replace(/SASL:[^;]*password must be a [\w -]*string/, NO_PASSWORD));
  }

  /** Throws if the URL asks for a writable host, and this one is read-only. */
  async checkPrimary(client: pg.ClientBase): Promise<void> {
    if (!this.needsPrimary) return;
    const { rows } = await client.query<{ transaction_read_only: string }>('SHOW transaction_read_only');
    if (rows[0].transaction_read_only === 'on') throw new Error('the host is read-only');
  }

  /** Destroys the connections that are still open a moment from now, so that a hung database cannot block an exit. */
  destroySoon(): void {
    setTimeout(() => this.sockets.forEach((socket) => socket.destroy()), CLOSE_TIMEOUT_MS).unref();
  }

  private readonly openSocket = (): Socket => {
    const socket = new Socket();
    this.sockets.add(socket);
    return socket.once('close', () => this.sockets.delete(socket));
  };
}

function loginOf(settings: UrlSettings): pg.ClientConfig {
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
  };
}

/** A host is a name, an address, or the folder of a socket. With none, it is this machine. */
function hostsOf(settings: UrlSettings): pg.ClientConfig[][] {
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

/** Whether the host could not be reached at all. Trying it again with other TLS settings would be useless. */
function isUnreachable(error: NodeJS.ErrnoException): boolean {
  return (
    error instanceof AggregateError ||
    /^(connect|getaddrinfo)$/.test(error.syscall ?? '') ||
    /timeout/.test(error.message)
  );
}
