import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Command } from 'commander';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addServeCommand } from '../../src/cli/serve-command.js';
import { apiAt, codeOf, startApi } from '../support/api.js';
import { inarow, INAROW, serve, startProgram } from '../support/command.js';
import { listen } from '../support/events.js';
import { tempPath } from '../support/files.js';
import { startLoad } from '../support/load.js';
import { freePort } from '../support/free-port.js';
import { openRaw } from '../support/raw.js';
import { rawRequest } from '../support/wire.js';

test('it serves from any folder, keeps its games there, and says where its docs are', async () => {
  const database = tempPath('inarow.db');
  const server = await serve([], { cwd: dirname(database) });
  expect(server.output.stdout).toContain(`${server.url}/docs`);
  expect((await server.create({ level: 'expert', first: '#' })).moves).toHaveLength(1);
  expect([codeOf(await server.get('/')), existsSync(database)]).toEqual([200, true]);
  await expect.poll(() => server.output.stdout).toMatch(/^\{"level":"info".*"route":"\/v1\/games","status":201/m);
});

test('variables set the options, and a flag beats its variable', async () => {
  const env = {
    INAROW_DATABASE: ':memory:',
    INAROW_METRICS: 'true',
    INAROW_RATE_LIMIT: '5',
    INAROW_CORS_ORIGINS: 'https://a.example/, https://b.example',
    PORT: 'unread',
  };
  const server = await serve(['--rate-limit', '7'], { env });
  const { status, headers } = await server.get('/metrics', { headers: { Origin: 'https://a.example' } });
  expect([status, headers['ratelimit-policy'], headers['access-control-allow-origin']]).toEqual([
    200,
    '7;w=60',
    'https://a.example',
  ]);
  expect(codeOf(await (await serve([], { env: { ...env, INAROW_METRICS: 'false' } })).get('/metrics'))).toBe(
    'route-not-found',
  );
});

test.each([
  [['--port', '70000'], {}, /--port.*0 to 65535/],
  [[], { PORT: 'abc' }, /PORT.*0 to 65535/],
  [['--rate-limit', '-1'], {}, /--rate-limit/],
  [['--log-level', 'loud'], {}, /--log-level.*info/],
  [[], { INAROW_METRICS: 'maybe' }, /INAROW_METRICS.*true or false/],
  [['--cors-origins', 'a.example'], {}, /--cors-origins/],
  [['--database', '/no/such/folder/games.db'], {}, /\/no\/such\/folder\/games.db.*does not exist/],
  [['--database', '.'], {}, /is a folder/],
  [['--database', 'mysql://me:secret@127.0.0.1/games'], {}, /postgres:\/\//],
  [['--database', 'postgres://me:secret/more@127.0.0.1/games'], {}, /percent-encoded/],
  [['--databse=postgres://me:secret@127.0.0.1/games'], {}, /unknown option/],
])('serve %j with %j ends with one clear line', async (args, env, message) => {
  const { status, stdout, stderr } = await inarow(['serve', ...args], {
    env: { INAROW_DATABASE: ':memory:', PORT: '0', ...env },
  });
  expect({ status, stdout, lines: stderr.trim().split('\n') }).toEqual({
    status: 1,
    stdout: '',
    lines: [expect.stringMatching(message)],
  });
  expect(stderr).not.toContain('secret');
});

test('a port in use and an unreadable database each end with one clear line', async () => {
  const { port } = new URL((await startApi()).url);
  const notes = tempPath('notes.txt');
  writeFileSync(notes, 'Not a database.\n'.repeat(50));
  const unmade = tempPath();
  expect(await inarow(['serve', '--port', port, '--database', unmade])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: Port \d+ is in use.*\n$/),
  });
  expect(existsSync(unmade)).toBe(false);
  expect(await inarow(['serve', '--port', '0', '--database', notes])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: .*notes.txt.*not a database.*\n$/),
  });
});

test('an empty variable is one that is not set', async () => {
  const names = ['HOST', 'DATABASE', 'RATE_LIMIT', 'MAX_STREAMS', 'CORS_ORIGINS', 'TRUST_PROXY', 'LOG_LEVEL'];
  const env = Object.fromEntries(['PORT', ...names.map((name) => `INAROW_${name}`)].map((name) => [name, '']));
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const program = new Command();
  addServeCommand(program);
  const command = program.commands[0].action(() => undefined).parse([], { from: 'user' });
  expect(command.opts()).toMatchObject({ port: 3000, database: 'inarow.db', rateLimit: 6000, logLevel: 'info' });
});

test.runIf(existsSync('/dev/full'))('a log on a full disk stops neither the games nor the exit', async () => {
  const port = await freePort();
  const args = [process.execPath, INAROW, 'serve', '--port', port, '--database', ':memory:'];
  const { child, ended } = startProgram('sh', ['-c', 'exec "$@" >/dev/full', 'sh', ...args]);
  const api = apiAt(`http://127.0.0.1:${port}`);
  await expect.poll(async () => codeOf(await api.post('/v1/games'))).toBe(201);
  child.kill('SIGTERM');
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});

test('nor does a log that nobody reads', async () => {
  const server = await serve(['--database', ':memory:']);
  server.child.stdout.pause();
  const raw = await openRaw(server);
  for (let sent = 200; sent <= 3000; sent += 200) {
    raw.send(rawRequest('GET', '/healthz', { headers: { 'X-Request-Id': 'x'.repeat(64) } }).repeat(200));
    await raw.codes(sent);
  }
  server.child.kill('SIGTERM');
  expect(await once(server.child, 'exit')).toEqual([0, null]);
  server.child.stdout.resume();
});

test('SIGTERM under load ends the streams, keeps what was answered, and exits with 0', async () => {
  const database = tempPath();
  const server = await serve(['--database', database, '--rate-limit', '0']);
  const stream = await listen(server, await server.create({ level: 'hard', first: '#' }));
  const load = startLoad(server.url);
  await expect.poll(() => load.answers).toBeGreaterThan(100);
  server.child.kill('SIGTERM');
  expect(await server.ended).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining('stopping') });
  await load.stop();
  expect(stream.response.complete).toBe(true);

  const again = await startApi({ database });
  for (const game of load.acknowledged.values()) expect(await again.read(game)).toEqual(game);
});

test('SIGKILL under load, repeated, loses no acknowledged move and keeps none without its reply', async () => {
  const args = ['--database', tempPath(), '--rate-limit', '0', '--log-level', 'warn'];
  let server = await serve(args);
  for (let round = 1; round <= 5; round++) {
    const load = startLoad(server.url);
    await expect.poll(() => load.answers).toBeGreaterThan(70 * round);
    server.child.kill('SIGKILL');
    await server.ended;
    await load.stop();

    server = await serve(args);
    for (const game of load.acknowledged.values()) {
      const stored = await server.read(game);
      expect(stored.moves.slice(0, game.moves.length)).toEqual(game.moves);
      expect(stored.turn).toBe(stored.status === 'C' ? '*' : null);
    }
    // Whether or not a request that was cut off had been committed, its retry makes it happen once.
    expect(load.unanswered.length).toBeGreaterThan(0);
    for (const { path, body, headers, before } of load.unanswered) {
      const { body: game } = await server.post(path, body, { headers });
      expect(game.version).toBe((before?.version ?? 0) + 1);
      expect(await server.read(game)).toEqual(game);
    }
  }
});
