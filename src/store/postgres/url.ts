import { DatabaseRefused } from '../../service/store.js';

/* Reads a URL in psql's syntax. The driver's own reader differs on TLS, on sockets and on lists of hosts. */

const URL_PARTS = /^postgres(?:ql)?:\/\/(?:([^:/?]*)(?::([^/?]*))?@)?([^/?]*)(?:\/([^?@]*))?(?:\?(.*))?$/is;
const HOST_AND_PORT = /^(?:\[(.+)\]|([^:]*))(?::(\d*))?$/;

/** The settings that are understood, each with the variable that stands in for it. */
const VARIABLES = {
  host: 'PGHOST',
  hostaddr: 'PGHOSTADDR',
  port: 'PGPORT',
  dbname: 'PGDATABASE',
  user: 'PGUSER',
  password: 'PGPASSWORD',
  options: 'PGOPTIONS',
  application_name: 'PGAPPNAME',
  connect_timeout: 'PGCONNECT_TIMEOUT',
  target_session_attrs: 'PGTARGETSESSIONATTRS',
  channel_binding: 'PGCHANNELBINDING',
  sslmode: 'PGSSLMODE',
  sslnegotiation: 'PGSSLNEGOTIATION',
  sslrootcert: 'PGSSLROOTCERT',
  sslcrl: 'PGSSLCRL',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  sslpassword: null,
};
/** Settings that are refused, since ignoring one could reach or trust the wrong database. The driver reads `PGPASSFILE`. */
const UNSUPPORTED = {
  service: 'PGSERVICE',
  passfile: null,
  requirepeer: 'PGREQUIREPEER',
  require_auth: 'PGREQUIREAUTH',
  sslcrldir: 'PGSSLCRLDIR',
};
const SESSION_KINDS = ['any', 'read-write', 'primary'];
/** Maps the values of the older `ssl` parameter to `sslmode`. */
const SSL_FLAGS: Partial<Record<string, string>> = {
  true: 'require',
  1: 'require',
  'no-verify': 'require',
  false: 'disable',
  0: 'disable',
};

export type UrlSettings = Partial<Record<keyof typeof VARIABLES, string>>;

export function isPostgresUrl(location: string): boolean {
  return /^postgres(ql)?:/i.test(location);
}

/** A query parameter overrides the part of the URL before the `?`, which overrides a `PG*` environment variable. */
export function readUrl(url: string): UrlSettings {
  const parts: (string | undefined)[] = URL_PARTS.exec(url) ?? unreadable();
  const [, user, password, authority = '', dbname, query = ''] = parts;
  const hosts = authority.split(',').map((entry): (string | undefined)[] => HOST_AND_PORT.exec(entry) ?? unreadable());
  const host = hosts.map((match) => match[1] ?? match[2]).join();
  const port = hosts.map((match) => match[3]).join();
  const given = new Map(Object.entries({ user, password, host, port, dbname }));

  for (const parameter of query.split('&').filter(Boolean)) {
    // An unescaped "?" in a password pushes the rest of it, and the "@", into the query.
    const [, name, value] = /^([^=@]+)=(.*)$/s.exec(parameter) ?? unreadable();
    if (Object.hasOwn(UNSUPPORTED, name)) refuse(`The PostgreSQL URL has ${name}`, 'Leave it out');
    if (name === 'ssl') given.set('sslmode', given.get('sslmode') ?? SSL_FLAGS[value] ?? value);
    // A "+" is literal, except in `options`, whose spaces many tools encode that way.
    else given.set(name, name === 'options' ? value.replaceAll('+', ' ') : value);
  }

  const valueOf = (name: string, variable: string | null) =>
    decode(given.get(name) ?? '') || (variable && process.env[variable]) || undefined;
  for (const variable of Object.values(UNSUPPORTED)) {
    if (variable && process.env[variable]) refuse(`${variable} is set`, 'Unset it');
  }
  if (!SESSION_KINDS.includes(valueOf('target_session_attrs', VARIABLES.target_session_attrs) ?? 'any')) {
    refuse('target_session_attrs has a value', `Use one of ${SESSION_KINDS.join(', ')}`);
  }
  return Object.fromEntries(Object.entries(VARIABLES).map(([name, variable]) => [name, valueOf(name, variable)]));
}

function refuse(what: string, cure: string): never {
  throw new DatabaseRefused(`${what}, which Inarow does not support. ${cure}.`);
}

/** Names the database in messages, without the parts of its URL that can hold a password. */
export function describeUrl(url: string): string {
  const { host = '', port, dbname = '' } = readUrl(url);
  return `postgres://${host}${port?.match(/\d/) ? `:${port}` : ''}/${dbname}`;
}

/** Percent-decodes text, and leaves a "%" that starts no escape as it is. */
function decode(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString());
}

function unreadable(): never {
  throw new DatabaseRefused(
    'The PostgreSQL URL cannot be read. Write postgres://USER:PASSWORD@HOST:PORT/NAME, with punctuation in the password percent-encoded.',
  );
}
