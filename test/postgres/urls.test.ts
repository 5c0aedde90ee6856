import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { openStore } from '../../src/store/open.js';
import { Connector } from '../../src/store/postgres/connector.js';
import { describeUrl, readUrl } from '../../src/store/postgres/url.js';
import { codeOf, startApi } from '../support/api.js';
import { listen } from '../support/events.js';
import { freePort } from '../support/free-port.js';
import { findPostgres, PASSWORD, query, SERVER_USER, startCluster } from './cluster.js';

const cluster = await startCluster();
afterAll(cluster.remove);
afterEach(() => vi.unstubAllEnvs());

/** A private certificate for localhost, which is its own authority. */
function makeCertificate(name) {
  const args = [
    'req',
    '-x509',
    '-newkey',
    'ec',
    '-pkeyopt',
    'ec_paramgen_curve:P-256',
    '-nodes',
    '-subj',
    `/CN=${name}`,
  ];
  args.push('-addext', 'subjectAltName=DNS:localhost', '-keyout', `${name}.key`, '-out', `${name}.crt`);
  execFileSync('openssl', args, { cwd: join(cluster.folder, 'data'), stdio: 'pipe', ...SERVER_USER });
  return join(cluster.folder, 'data', `${name}.crt`);
}
const [OURS, OTHER] = ['server', 'other'].map(makeCertificate);
cluster.stop();
appendFileSync(join(cluster.folder, 'data/postgresql.conf'), 'ssl = on\n');
writeFileSync(
  join(cluster.folder, 'data/pg_hba.conf'),
  `hostssl template1 all all scram-sha-256
   host template1 all all reject
   host all all all scram-sha-256
   local all all scram-sha-256`,
);
cluster.start();

const { port, folder } = cluster;
const closedPort = await freePort();
const LOGIN = `postgres://inarow:${PASSWORD}@`;
const [BY_NAME, BY_ADDRESS] = ['localhost', '127.0.0.1'].map((host) => `${LOGIN}${host}:${port}/postgres`);
const HOW = `SELECT CASE WHEN ssl THEN 'tls' WHEN inet_server_addr() IS NULL THEN 'socket' ELSE 'plain' END AS how
  FROM pg_stat_ssl WHERE pid = pg_backend_pid()`;

async function howWeConnect(url) {
  const client = await new Connector(url).connect();
  onTestFinished(() => client.end());
  return (await client.query(HOW)).rows[0].how;
}

function howPsqlConnects(url) {
  try {
    return execFileSync(join(findPostgres(), 'psql'), ['-XAtwc', HOW, url], { stdio: 'pipe', encoding: 'utf8' }).trim();
  } catch {
    return 'refused';
  }
}

test.each([
  ['no sslmode', BY_ADDRESS, 'tls'],
  ['disable', `${BY_ADDRESS}?sslmode=disable`, 'plain'],
  ['allow', `${BY_ADDRESS}?sslmode=allow`, 'plain'],
  ['allow, where the server demands TLS', `${BY_ADDRESS}?sslmode=allow&dbname=template1`, 'tls'],
  ['prefer, with the wrong authority', `${BY_ADDRESS}?sslmode=prefer&sslrootcert=${OTHER}`, 'plain'],
  ['require, with a private certificate', `${BY_ADDRESS}?sslmode=require`, 'tls'],
  ['require, with the wrong authority', `${BY_ADDRESS}?sslmode=require&sslrootcert=${OTHER}`, 'refused'],
  ['ssl=true', `${BY_ADDRESS}?ssl=true`, 'tls'],
  ['channel binding', `${BY_ADDRESS}?sslmode=require&channel_binding=require`, 'tls'],
  ['verify-ca, under another name', `${BY_ADDRESS}?sslmode=verify-ca&sslrootcert=${OURS}`, 'tls'],
  ['verify-ca, with no authority', `${BY_NAME}?sslmode=verify-ca`, 'refused'],
  ['verify-full', `${BY_NAME}?sslmode=verify-full&sslrootcert=${OURS}`, 'tls'],
  ['verify-full, under another name', `${BY_ADDRESS}?sslmode=verify-full&sslrootcert=${OURS}`, 'refused'],
  ['hostaddr', `${BY_NAME}?hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert=${OURS}`, 'tls'],
  ['a mistyped sslmode', `${BY_ADDRESS}?sslmode=required`, 'refused'],
  ['a socket, with a user and no host', `${LOGIN}/postgres?host=${folder}&port=${port}&sslmode=require`, 'socket'],
  ['a socket as the host', `${LOGIN}${encodeURIComponent(folder)}:${port}/postgres`, 'socket'],
  [
    'a second host',
    `${LOGIN}127.0.0.1:${closedPort},127.0.0.1:${port}/postgres?target_session_attrs=read-write`,
    'tls',
  ],
  [
    'a read-only host where a primary is wanted',
    `${BY_ADDRESS}?target_session_attrs=read-write&options=-c%20default_transaction_read_only%3Don`,
    'refused',
  ],
  [
    'only parameters',
    `postgresql://?host=127.0.0.1&port=${port}&user=inarow&password=${PASSWORD}&dbname=postgres`,
    'tls',
  ],
])('a URL with %s means what it means to psql', async (_, url, how) => {
  expect([await howWeConnect(url).catch(() => 'refused'), howPsqlConnects(url)]).toEqual([how, how]);
});

test("psql's variables fill in what the URL leaves out", async () => {
  const variables = { PGHOST: '127.0.0.1', PGPORT: port, PGUSER: 'inarow', PGPASSWORD: PASSWORD, PGSSLMODE: 'disable' };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  expect(await howWeConnect('postgres:///postgres')).toBe('plain');
  expect(await howWeConnect('postgres:///postgres?sslmode=require')).toBe('tls');
});

test("sslrootcert=system trusts the system's authorities, and checks the name", async () => {
  await expect(howWeConnect(`${BY_NAME}?sslrootcert=system`)).rejects.toThrow(/self.signed/);
  vi.stubEnv('SSL_CERT_FILE', OURS);
  expect(await howWeConnect(`${BY_NAME}?sslrootcert=system`)).toBe('tls');
  await expect(howWeConnect(`${BY_ADDRESS}?sslrootcert=system`)).rejects.toThrow(/does not match/);
  await expect(howWeConnect(`${BY_NAME}?sslrootcert=system&sslmode=require`)).rejects.toThrow(/needs sslmode/);
});

test('a password may hold punctuation, and is never part of a message', () => {
  expect(readUrl('postgres://me:a+b%2F@c#%@[::1]:5/my%20db')).toMatchObject({
    password: 'a+b/@c#%',
    host: '::1',
    port: '5',
    dbname: 'my db',
  });
  expect(describeUrl('postgres://me:secret@host/db?password=secret')).toBe('postgres://host/db');
  for (const password of ['12/secret', '12?secret', 'secret?a=b']) {
    expect(() => describeUrl(`postgres://me:${password}@host/db`)).toThrow('cannot be read');
  }
});

const PGBOUNCER = ['/usr/sbin', '/usr/bin', '/usr/local/bin'].map((bin) => join(bin, 'pgbouncer')).find(existsSync);

/** Starts PgBouncer in front of a database, and returns the URL that leads through it. */
async function startPooler(database, ...extraSettings) {
  const url = Object.assign(new URL(database), { port: await freePort() });
  writeFileSync(join(folder, 'users'), `"inarow" "${PASSWORD}"`);
  const settings = ['[databases]', `* = host=127.0.0.1 port=${port}`, '[pgbouncer]', 'auth_file = users'];
  settings.push('listen_addr = 127.0.0.1', `listen_port = ${url.port}`, 'unix_socket_dir =', ...extraSettings);
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  const pooler = spawn(PGBOUNCER, ['pgbouncer.ini'], { cwd: folder, stdio: 'ignore', ...SERVER_USER });
  onTestFinished(() => pooler.kill('SIGKILL') && once(pooler, 'exit'));
  await expect.poll(() => query(url.href, 'SELECT 1')).toHaveLength(1);
  return url.href;
}

test.runIf(PGBOUNCER).each([
  ['its latest connection', 1, 0],
  ['two connections in turn', 2, 1],
  ['five connections in turn', 5, 1],
])('PgBouncer in transaction mode, which uses %s, is refused with the cure', async (_, connections, roundRobin) => {
  const database = await cluster.newDatabase();
  const url = await startPooler(database, 'pool_mode = transaction', `server_round_robin = ${roundRobin}`);
  await Promise.all(Array.from({ length: connections }, () => query(url, 'SELECT pg_sleep(0.3)')));
  await expect(openStore(url)).rejects.toThrow('pool_mode = session');
  expect(await query(database, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
});

test.runIf(PGBOUNCER)(
  'a pooler that turns to transaction mode later gives storage-unavailable, and the log has the cure',
  async () => {
    const url = await startPooler(await cluster.newDatabase(), 'admin_users = inarow', 'server_round_robin = 1');
    const api = await startApi({ database: url });
    await query(url.replace(/\w+$/, 'pgbouncer'), "SET pool_mode = 'transaction'");
    await Promise.all([1, 2, 3].map(() => query(url, 'SELECT pg_sleep(0.3)')));
    const codes = new Set();
    for (let call = 0; call < 20; call++) codes.add(codeOf(await api.post('/v1/games')));
    expect([...codes].filter((code) => code !== 201)).toEqual(['storage-unavailable']);
    expect(api.logLines.join()).toContain('pool_mode = session');
  },
);

test('a running server moves to the second host when the first goes away', async () => {
  const database = await cluster.newDatabase();
  const sockets = [];
  const relay = createServer((socket) => {
    const onward = connect(port, '127.0.0.1');
    for (const each of [socket, onward]) sockets.push(each.on('error', () => undefined));
    socket.pipe(onward).pipe(socket);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const api = await startApi({ database: database.replace('@', `@127.0.0.1:${relay.address().port},`) });
  const game = await api.create();
  relay.close();
  await Promise.all(sockets.filter(({ closed }) => !closed).map((socket) => once(socket.destroy(), 'close')));
  // A call that needs no database lets the server notice that its connections have closed.
  await api.get('/v1/variants');
  expect(await api.read(game)).toEqual(game);
});

test.runIf(PGBOUNCER)('games and events pass through PgBouncer with its default settings', async () => {
  const database = await cluster.newDatabase();
  const [direct, url] = [await startApi({ database }), await startPooler(database)];

  // The second server inherits the pooler's connections from the first.
  for (let server = 0; server < 2; server++) {
    const pooled = await startApi({ database: url });
    const game = await pooled.play(await pooled.create({ opponent: 'local' }), [[1, 1]]);
    const stream = await listen(pooled, game);
    const moved = await direct.play(game, [[2, 2]]);
    expect(await stream.version(3)).toEqual(moved);
    await pooled.stop();
  }
});

test.each([
  ['?target_session_attrs=read_write', {}, 'Use one of any, read-write, primary'],
  ['', { PGTARGETSESSIONATTRS: 'standby' }, 'target_session_attrs'],
  ['', { PGSERVICE: 'other' }, 'PGSERVICE is set'],
  ['?service=other', {}, 'has service'],
])('a setting that would be ignored is refused: %s %j', (query, variables, reason) => {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  expect(() => readUrl(`postgres://localhost/games${query}`)).toThrow(reason);
});

test('a password in .pgpass that does not fit a socket gets the cure, and the cure works', async () => {
  const file = join(folder, 'pgpass');
  const url = `postgres://inarow@/postgres?host=${folder}&port=${port}`;
  vi.stubEnv('PGPASSFILE', file);
  writeFileSync(file, `localhost:*:*:inarow:${PASSWORD}\n`, { mode: 0o600 });
  await expect(howWeConnect(url)).rejects.toThrow('it wants a password');
  writeFileSync(file, `${folder}:*:*:inarow:${PASSWORD}\n`);
  expect(await howWeConnect(url)).toBe('socket');
});
