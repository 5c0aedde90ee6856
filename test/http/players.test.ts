import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { bodyOf, codeOf, DRAWN, FIRST_SIDE_WINS, startApi, useApi } from '../support/api.js';
import { listen } from '../support/events.js';
import { tempPath } from '../support/files.js';

const api = useApi();
const me = async (player) => bodyOf(await api.get('/v1/me', player), 200);

describe('a name', () => {
  test.each([
    '五子棋',
    'لاعب',
    '👩‍👩‍👧'.repeat(2),
    '😀'.repeat(40),
    '<img src=x onerror=alert(1)>',
    "'; DROP TABLE players; --",
  ])('%s is kept as it is', async (name) => {
    expect((await me(await api.player(name))).name).toBe(name);
  });

  test.each(['', '  ', '\u200b', 'x'.repeat(41), 'a\nb', 'a\0', '\u001b[31m', '\ud800', 'a\u202eb', 7])(
    '%j is refused',
    async (name) => {
      expect((await api.post('/v1/players', { name })).body.errors).toEqual([
        { pointer: '#/name', detail: expect.any(String) },
      ]);
    },
  );
});

test('a token is in no file, log, list, event or error', async () => {
  const database = tempPath();
  const server = await startApi({ database });
  const { game, host } = await server.online();
  const stream = await listen(server, game);
  const answers = [
    await server.move(game, 1, 1, { ...host, headers: { 'Idempotency-Key': crypto.randomUUID() } }),
    await server.get(`/v1/me/games?access_token=${host.token}`, host),
    await server.get('/v1/me', { token: `${host.token}x` }),
    await server.get(`/v1/games/${host.token}`),
    await server.get(`/${host.token}`),
  ];
  await stream.version(3);
  await server.stop();
  const everything = [
    readFileSync(database, 'latin1'),
    server.logLines,
    stream.text,
    answers.map(({ text }) => text),
  ].join();
  expect(everything).toContain(host.id);
  expect(everything).not.toContain(host.token);
});

test('a chosen token and the sign-up key are in no file, log or error', async () => {
  const [database, secret] = [tempPath(), 'Obscured'];
  const [token, signupKey] = [secret.repeat(6), `${secret} key`];
  const server = await startApi({ database, signupKey });
  const signUp = (fields) => server.post('/v1/players', { name: 'Player', token, signupKey, ...fields });
  const refused = [
    await signUp({ signupKey: `${signupKey}!` }),
    ...(await Promise.all(
      [secret, secret.repeat(22), `${token} `, `=${token}`, `${token}é`, [token]].map((bad) => signUp({ token: bad })),
    )),
    await signUp({ signupKey: { signupKey } }),
    await server.post('/v1/players', `name=Player&token:${token}`),
    await server.post('/v1/players', JSON.stringify(JSON.stringify({ signupKey }))),
    await server.post('/v1/players', `{"name": "Player", "token": ${token}}`),
  ];
  expect(refused.map(codeOf)).toEqual(['forbidden', ...Array(9).fill('invalid-request'), 'malformed-request']);
  const { id } = bodyOf(await signUp(), 201);
  await server.stop();
  const everything = [readFileSync(database, 'latin1'), server.logLines, refused.map(({ text }) => text)].join();
  expect([everything.includes(id), everything.includes(secret)]).toEqual([true, false]);
});

test('a server without a sign-up key ignores one, and browsers may rename', async () => {
  expect(codeOf(await api.post('/v1/players', { name: 'Player', signupKey: 'any' }))).toBe(201);
  const headers = { Origin: 'https://example.org', 'Access-Control-Request-Method': 'PATCH' };
  expect((await api.send('options', '/v1/me', { headers })).headers['access-control-allow-methods']).toContain('PATCH');
});

test('the old token works until the new one is first used', async () => {
  const old = await api.player();
  const replace = async () => (await api.post('/v1/me/token', undefined, old)).body;
  const [lost, fresh] = [await replace(), await replace()];
  const codes = [];
  for (const caller of [lost, old, fresh, old, fresh]) codes.push(codeOf(await api.get('/v1/me', caller)));
  expect(codes).toEqual(['unauthorized', 200, 200, 'unauthorized', 200]);
});

test('the record counts finished online games only', async () => {
  const { game, host, guest } = await api.online();
  const another = async () => (await api.act(await api.create({ opponent: 'online' }, host), 'join', guest)).body;
  await api.play(game, FIRST_SIDE_WINS, [host, guest]);
  await api.play(await another(), DRAWN, [host, guest]);
  await api.act(await another(), 'resign', guest);
  await api.act(game, 'rematch', host);
  await api.act(await api.create({}, host), 'resign', host);
  await another();
  expect((await me(host)).record).toEqual({ wins: 2, losses: 0, draws: 1 });
  expect((await me(guest)).record).toEqual({ wins: 0, losses: 2, draws: 1 });
});

test('a deleted player leaves no name in games, streams, remembered answers or the lobby', async () => {
  const { game, host, guest } = await api.online({ first: '#' });
  const listed = await api.create({ opponent: 'online', listed: true }, host);
  const retried = { ...guest, headers: { 'Idempotency-Key': crypto.randomUUID() } };
  await api.move(game, 1, 1, retried);
  const stream = await listen(api, game);

  expect(codeOf(await api.delete('/v1/me', host))).toBe(204);
  expect(codeOf(await api.get('/v1/me', host))).toBe('unauthorized');
  const seats = { host: { id: host.id, name: null }, guest: { id: guest.id, name: 'Guest' } };
  expect(await stream.version(4)).toMatchObject(seats);
  expect((await api.get(`/v1/games/${game.id}`, { headers: { 'If-None-Match': '"3"' } })).body).toMatchObject(seats);
  expect((await api.move(game, 1, 1, retried)).body).toMatchObject({ ...seats, version: 3 });
  expect((await api.get('/v1/lobby')).text).not.toContain(listed.id);
});

describe('lists', () => {
  const ids = async (server, path, options) => bodyOf(await server.get(path, options), 200).items.map(({ id }) => id);

  test('my games can be filtered by status and turn', async () => {
    const { game: running, host, guest } = await api.online();
    const waiting = await api.create({ opponent: 'online' }, host);
    const local = await api.create({ opponent: 'local', first: '#' }, host);
    const lost = (await api.act(await api.create({}, host), 'resign', host)).body;
    await api.create();
    const mine = (query, player = host) => ids(api, `/v1/me/games${query}`, player);
    expect(await mine('')).toEqual([lost.id, local.id, waiting.id, running.id]);
    expect(await mine('?status=%23')).toEqual([lost.id]);
    expect(await mine('?myTurn=true')).toEqual([local.id, running.id]);
    expect(await mine('?myTurn=false&status=C')).toEqual([waiting.id]);
    expect(await mine('?myTurn=true&status=Q')).toEqual([]);
    expect([await mine('?myTurn=true', guest), await mine('?myTurn=false', guest)]).toEqual([[], [running.id]]);
    const { moves, forbidden, legal, actionsFor, ...summary } = running;
    expect((await api.get('/v1/me/games', guest)).body).toEqual({ items: [summary], nextCursor: null });
  });

  test.each(['/v1/me/games', '/v1/lobby'])('%s pages do not shift as games come', async (path) => {
    const server = await startApi();
    const host = await server.player();
    const create = async () => (await server.create({ opponent: 'online', listed: true }, host)).id;
    const created = [];
    while (created.length < 24) created.unshift(await create());
    const { body: first } = await server.get(path, host);
    await create();
    const { body: second } = await server.get(`${path}?limit=4&cursor=${first.nextCursor}`, host);
    expect([first.items.length, second.nextCursor]).toEqual([20, null]);
    expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(created);
  });

  test('the lobby shows only listed, unreserved games of the last hour that wait', async ({ onTestFinished }) => {
    const server = await startApi();
    const { host, guest } = await server.online({ listed: true });
    await server.create({ opponent: 'online' }, host);
    await server.create({ opponent: 'online', listed: true, reservedFor: guest.id }, host);
    const open = await server.create({ opponent: 'online', listed: true }, host);
    expect(await ids(server, '/v1/lobby')).toEqual([open.id]);
    onTestFinished(() => vi.useRealTimers());
    vi.setSystemTime(Date.now() + 61 * 60_000);
    expect(await ids(server, '/v1/lobby')).toEqual([]);
  });
});

test('nobody is let into a game against a deleted player', async () => {
  const { game, host, guest } = await api.online();
  await api.act(game, 'resign', host);
  const waiting = await api.create({ opponent: 'online' }, host);
  await api.delete('/v1/me', host);
  expect(codeOf(await api.act(waiting, 'join', guest))).toBe('not-available');
  expect(codeOf(await api.act(game, 'rematch', guest))).toBe('not-available');
});
