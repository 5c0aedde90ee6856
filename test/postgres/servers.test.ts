import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  expectToGoOn,
  liveThrough,
  OUTAGE_MS,
  startClockedGames,
  startWithClock,
  testOutages,
} from '../suites/outages.js';
import { codeOf, FIRST_SIDE_WINS, startApi } from '../support/api.js';
import { inarow, serve } from '../support/command.js';
import { listen } from '../support/events.js';
import { tempPath } from '../support/files.js';
import { copyOfRelease, expectWhole, RELEASES } from '../support/releases.js';
import { PASSWORD, query, startCluster } from './cluster.js';

const cluster = await startCluster();
afterAll(cluster.remove);

/** Two server processes, started at the same moment on a new database. */
async function twoServers() {
  const url = await cluster.newDatabase();
  const [a, b] = await Promise.all([1, 2].map(() => serve(['--database', url, '--rate-limit', '0'])));
  return { url, a, b, either: (index) => (index % 2 === 0 ? a : b) };
}

test('a game is played alternately through both, and each hears the moves of the other', async () => {
  const { a, b, either } = await twoServers();
  const { game, host, guest } = await a.online();
  const streams = [await listen(a, game), await listen(b, game)];
  for (const [index, move] of FIRST_SIDE_WINS.entries()) {
    const moved = await either(index).play(game, [move], [index % 2 === 0 ? host : guest]);
    for (const stream of streams) expect(await stream.version(moved.version)).toEqual(moved);
  }
  for (const stream of streams) expect(stream.versions()).toEqual([2, 3, 4, 5, 6, 7]);
  expect((await b.get('/v1/me', host)).body.record.wins).toBe(1);
});

test('a long poll on one is answered by a move, and a deletion, on the other', async () => {
  const url = await cluster.newDatabase();
  const [a, b] = [await startApi({ database: url }), await serve(['--database', url])];
  const game = await b.create();
  const path = `/v1/games/${game.id}`;
  for (const [after, change] of [() => b.move(game, 2, 2), () => b.delete(path)].entries()) {
    await expect.poll(() => a.streams.count).toBe(0);
    const answer = a.get(`${path}?after=${after + 1}&wait=50`);
    await expect.poll(() => a.streams.count).toBe(1);
    const { status, body } = await change();
    expect((await answer).body).toMatchObject(status === 200 ? body : { code: 'game-not-found' });
  }
});

test('a game too large for a notification, and its deletion, cross too', async () => {
  const { a, b } = await twoServers();
  const moves = Array.from({ length: 400 }, (_, cell) => ({ row: 1 + Math.floor(cell / 25), col: 1 + (cell % 25) }));
  const game = await a.create({ opponent: 'local', rules: { rows: 26, cols: 26, winLength: 26 }, moves });
  const stream = await listen(b, game);
  const moved = await a.play(game, [[26, 26]]);
  expect(await stream.version(2)).toEqual(moved);
  await a.delete(`/v1/games/${game.id}`);
  await expect.poll(() => stream.events.at(-1).event).toBe('deleted');
});

test('races across them have one winner', async () => {
  const { a, b, either } = await twoServers();
  const race = async (call) => Promise.all(Array.from({ length: 10 }, (_, index) => call(either(index), index)));
  const [host, rivals] = [await a.player(), await race((server) => server.player())];
  const game = await a.create({ opponent: 'online', variant: 'gomoku' }, host);

  const joins = await race((server, index) => server.act(game, 'join', rivals[index]));
  expect(joins.map(codeOf).sort()).toEqual([200, ...Array(9).fill('seat-taken')]);
  const moves = await race((server, index) => server.move(game, 1, index + 1, host));
  expect(moves.map(codeOf).sort()).toEqual([200, ...Array(9).fill('not-your-turn')]);
  await b.act(game, 'resign', host);
  const rematches = await race((server) => server.act(game, 'rematch', host));
  expect(rematches.map(codeOf).sort()).toEqual([...Array(9).fill(200), 201]);

  const local = await a.create({ opponent: 'local', variant: 'gomoku' });
  await race((server, index) => server.move(local, 1 + index, 1 + ((index * 4) % 15)));
  expect(await b.read(local)).toMatchObject({ version: 11, moves: { length: 10 } });
});

test('an idempotency key and a replaced token hold across them', async () => {
  const { a, b } = await twoServers();
  const onBoth = async (path, body) => {
    const headers = { 'Idempotency-Key': crypto.randomUUID() };
    return (await Promise.all([a, b].map((server) => server.post(path, body, { headers })))).map(
      (response) => response.body,
    );
  };
  for (let round = 0; round < 5; round++) {
    const [game, again] = await onBoth('/v1/games', {});
    expect(again).toEqual(game);
    expect(await onBoth(`/v1/games/${game.id}/moves`, { row: 1, col: 1 })).toEqual(Array(2).fill(await a.read(game)));
  }

  const old = await a.player();
  await b.get('/v1/me', (await a.post('/v1/me/token', undefined, old)).body);
  expect(codeOf(await a.get('/v1/me', old))).toBe('unauthorized');
});

test('a timeout is decided once, also when the server that set the clock is gone', async () => {
  const { url, a, b } = await twoServers();
  const c = await serve(['--database', url]);
  const { game, host, guest } = await c.online({ moveSeconds: 3600 });
  await c.play(
    game,
    [
      [1, 1],
      [2, 2],
    ],
    [host, guest],
  );
  c.child.kill('SIGKILL');
  const streams = [await listen(a, game), await listen(b, game)];
  await query(url, `UPDATE games SET deadline = ${Date.now() + 1000}`);
  for (const stream of streams)
    expect(await stream.version(5)).toMatchObject({ status: '#', outcome: { reason: 'timeout' } });
  expect([(await a.read(game)).version, (await b.get('/v1/me', guest)).body.record.wins]).toEqual([5, 1]);
});

test('a stream catches up on what was missed while its server was not listening', async () => {
  const { url, a, b } = await twoServers();
  const game = await a.create();
  const stream = await listen(b, game);
  const listeners =
    "FROM pg_stat_activity WHERE datname = current_database() AND query IN ('LISTEN inarow_games', 'SELECT 1')";
  await expect.poll(() => query(url, `SELECT pid ${listeners}`)).toHaveLength(2);
  await query(url, `SELECT pg_terminate_backend(pid, 5000) ${listeners}`);
  const moved = await a.play(game, [[1, 1]]);
  expect(await stream.version(2)).toEqual(moved);
});

test('a database restart in mid-game is storage-unavailable, and then the game goes on', async () => {
  const { a, b } = await twoServers();
  const game = await a.play(await a.create({ opponent: 'local' }), [[1, 1]]);
  const stream = await listen(b, game);

  cluster.stop();
  const refusals = [await a.move(game, 2, 2), await b.get(`/v1/games/${game.id}`), await a.get('/healthz')];
  cluster.start();
  expect(refusals.map(codeOf)).toEqual(Array(3).fill('storage-unavailable'));

  await expect.poll(async () => codeOf(await a.get('/healthz'))).toBe(200);
  const moved = await a.play(game, [[2, 2]]);
  expect([moved.moves.length, await stream.version(3)]).toEqual([2, moved]);
  for (const server of [a, b]) {
    server.child.kill('SIGTERM');
    const { status, stdout, stderr } = await server.ended;
    expect([status, stdout]).toEqual([0, expect.stringContaining('storage-unavailable')]);
    expect(stdout + stderr + refusals.map(({ text }) => text)).not.toContain(PASSWORD);
  }
});

describe('clocks in an outage', () => {
  testOutages(cluster.newDatabase);

  test('games go on after a stop of the database', async () => {
    const { a, b } = await twoServers();
    const match = await startClockedGames(a);
    cluster.stop();
    await sleep(OUTAGE_MS);
    cluster.start();
    await expect.poll(async () => codeOf(await b.get('/healthz'))).toBe(200);
    await expectToGoOn(b, match, 2000);
  });

  test('two servers give the time back once, and one of two going down gives none', async () => {
    const [url, clock] = [await cluster.newDatabase(), { now: Date.now() }];
    const [a, b] = [await startWithClock(url, clock), await startWithClock(url, clock)];
    const { games } = await startClockedGames(a);
    const readAll = (server) => Promise.all(games.map((game) => server.read(game)));
    clock.now += 60_000;
    const [fromA, fromB] = await Promise.all([a, b].map(readAll));
    expect(fromA.map(({ deadline }) => Date.parse(deadline) - 70_000)).toEqual(
      games.map(({ deadline }) => Date.parse(deadline)),
    );
    expect(fromB).toEqual(fromA);

    await a.stop();
    await liveThrough(b, clock, 3);
    expect(await readAll(await startWithClock(url, clock))).toEqual(fromA);
  });
});

test('a database that falls silent is storage-unavailable, and does not keep a server from exiting', async () => {
  const url = new URL(await cluster.newDatabase());
  const { port } = url;
  const sockets = [];
  let isSilent = false;
  const proxy = createServer({ allowHalfOpen: true }, (near) => {
    const far = connect(port, '127.0.0.1');
    sockets.push(near, far);
    near.on('data', (bytes) => isSilent || far.write(bytes)).on('error', () => undefined);
    far.on('data', (bytes) => isSilent || near.write(bytes)).on('error', () => undefined);
    far.on('end', () => isSilent || near.end());
  }).listen(0, '127.0.0.1');
  onTestFinished(() => [proxy.close(), ...sockets.map((socket) => socket.destroy())]);
  await once(proxy, 'listening');
  url.port = proxy.address().port;
  const [a, b] = await Promise.all([1, 2].map(() => serve(['--database', url.href])));
  const game = await a.create();

  isSilent = true;
  b.child.kill('SIGTERM');
  const refusals = await Promise.all([a.move(game, 1, 1), a.move(game, 1, 2), a.get('/healthz')]);
  expect(refusals.map(codeOf)).toEqual(Array(3).fill('storage-unavailable'));
  expect((await b.ended).status).toBe(0);

  isSilent = false;
  await expect.poll(async () => codeOf(await a.get(`/v1/games/${game.id}`))).toBe(200);
});

test.each(RELEASES)(
  "a copy of release %s's database reads back equal, and a second copy is refused",
  async (release) => {
    const [file, url] = [copyOfRelease(release), await cluster.newDatabase()];
    const copied = await inarow(['copy', '--from', file, '--to', url]);
    expect(copied).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(
        /Copying games: 100%[^]*Copied: players \d+, games \d+, receipts \d+, .*members \d+\./,
      ),
    });
    const refused = await inarow(['copy', '--from', file, '--to', url]);
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('already holds') });
    expect(JSON.stringify([copied, refused])).not.toContain(PASSWORD);
    await expectWhole(release, url);
  },
);

test('prune works on it, and backup points to pg_dump', async () => {
  const { url, a } = await twoServers();
  const stream = await listen(a, await a.create());
  expect((await inarow(['prune', '--older-than', '0', '--database', url])).stdout).toContain('Deleted 1 game.');
  await expect.poll(() => stream.events.at(-1).event).toBe('deleted');
  expect(await inarow(['backup', tempPath(), '--database', url])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: .*pg_dump.*\n$/),
  });
});
