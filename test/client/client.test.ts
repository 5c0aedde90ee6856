import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createClient, InarowError } from '../../src/client/index.js';
import { startApi } from '../support/api.js';
import { startProgram } from '../support/command.js';
import { ROOT, tempPath } from '../support/files.js';

function follow(client, id) {
  const heard = { versions: [], connections: [], onDeleted: vi.fn(), onError: vi.fn() };
  heard.stop = client.follow(id, {
    ...heard,
    onGame: (game) => heard.versions.push(game.version),
    onConnection: (isOpen) => heard.connections.push(isOpen),
  });
  onTestFinished(heard.stop);
  return heard;
}

test('it plays, draws, analyses, exports and imports', async () => {
  const client = createClient({ baseUrl: `${(await startApi()).url}/` });
  const { id } = await client.createGame({ opponent: 'local' });
  expect(await client.exportGame(id)).toBe('');
  const { best } = await client.analyseGame(id);
  expect((await client.move(id, best)).board[0]).toBe('*..');
  expect(await client.boardText(id, 'numbered')).toContain('1 * . .');
  expect((await client.importGame(new Blob([await client.exportGame(id)]), { variant: 'classic' })).board[0]).toBe(
    '*..',
  );
  expect((await client.undo(id)).moves).toEqual([]);
  expect((await client.resign(id)).status).toBe('#');
  expect((await client.rematch(id)).first).toBe('#');
  expect((await client.analysePosition({ variant: (await client.variants()).items[1].name })).value).toBe('win');
  await client.deleteGame(id);
  await expect(client.getGame(id)).rejects.toMatchObject({ code: 'game-not-found', status: 404 });
});

test('it acts as a player', async () => {
  const { url: baseUrl } = await startApi();
  const signUp = async (name) =>
    createClient({ baseUrl, token: (await createClient({ baseUrl }).createPlayer(name)).token });
  const [host, guest] = [await signUp('Host'), await signUp('Guest')];
  await host.createGame({ opponent: 'online', listed: true });
  const { id } = await guest.join((await guest.lobby()).items[0].id);
  expect((await host.myGames({ myTurn: true })).items).toMatchObject([{ id }]);
  const renewed = createClient({ baseUrl, ...(await host.replaceToken()) });
  expect((await renewed.me()).name).toBe('Host');
  await renewed.deleteMe();
  await expect(renewed.me()).rejects.toBeInstanceOf(InarowError);
});

async function twoPlayers(baseUrl) {
  const signUp = async (name) => {
    const { id, token } = await createClient({ baseUrl }).createPlayer(name);
    return { id, ...createClient({ baseUrl, token }) };
  };
  return [await signUp('Host'), await signUp('Guest')];
}

test('it finds a match, and makes choices and offers', async () => {
  const players = await twoPlayers((await startApi()).url);
  const terms = { variant: 'renju', openingRule: 'swap2' };
  await players[0].findMatch(terms);
  const { id, opener } = await players[1].findMatch(terms);
  const [one, other] = opener === '*' ? players : players.toReversed();
  for (const col of [1, 2, 3]) await one.move(id, { row: 1, col });
  expect([(await one.takeback(id)).offer.kind, (await other.dismissTakeback(id)).offer]).toEqual(['takeback', null]);
  expect((await other.choose(id, 'white')).taken).toEqual(['white']);
  expect([(await one.draw(id)).offer.kind, (await one.dismissDraw(id)).offer]).toEqual(['draw', null]);
  expect(await one.boardText(id, 'numbered', 1)).not.toContain(opener === '*' ? '#' : '*');
  expect(await (await fetch(one.boardSvgUrl(id, { ply: 2 }))).text()).toContain('after 2 moves');
});

test('it follows a player through a challenge and a tournament, until their token dies', async () => {
  const [host, guest] = await twoPlayers((await startApi()).url);
  const heard = Object.fromEntries(
    ['onGame', 'onDeleted', 'onReady', 'onTournament', 'onError'].map((name) => [name, vi.fn()]),
  );
  onTestFinished(guest.followMe(heard));
  await expect.poll(() => heard.onReady).toHaveBeenCalledOnce();
  const challenge = await host.createGame({ opponent: 'online', reservedFor: guest.id });
  const declined = await guest.decline((await guest.challenges()).items[0].id);
  await host.deleteGame(challenge.id);
  await expect.poll(() => heard.onDeleted).toHaveBeenCalledWith(challenge.id);
  expect(heard.onGame.mock.calls).toEqual([[challenge], [declined]]);

  const { id } = await host.createTournament({ name: 'Cup', moveSeconds: 3600, rated: true, gamesPerPair: 5 });
  await host.joinTournament(id);
  expect((await host.leaveTournament(id)).standings).toEqual([]);
  await Promise.all([host.joinTournament(id), guest.joinTournament(id)]);
  await host.startTournament(id);
  for (let game = 0; game < 5; game++) await guest.resign((await guest.tournamentGames(id, { limit: 1 })).items[0].id);
  await expect.poll(() => heard.onTournament).toHaveBeenCalledWith({ id, state: 'finished' });
  expect(await guest.getTournament(id)).toMatchObject((await guest.myTournaments()).items[0]);
  expect((await guest.leaderboard()).items[0].rating).toBe((await guest.getPlayer(host.id)).ratings[0].rating);
  await host.deleteTournament(id);

  await guest.deleteMe();
  await expect.poll(() => heard.onError).toHaveBeenCalledWith(expect.objectContaining({ code: 'unauthorized' }));
});

test("following a game outlives the follower's token", async () => {
  const api = await startApi();
  const heard = follow(createClient({ baseUrl: api.url, token: 'inarow_replaced' }), (await api.create()).id);
  await expect.poll(() => heard.versions).toEqual([1]);
});

test('it sends the version and the key', async () => {
  const client = createClient({ baseUrl: (await startApi()).url });
  const { id } = await client.createGame();
  const options = { ifVersion: 1, idempotencyKey: crypto.randomUUID() };
  expect(await client.move(id, { row: 1, col: 1 }, options)).toEqual(
    await client.move(id, { row: 1, col: 1 }, options),
  );
  await expect(client.resign(id, { ifVersion: 1 })).rejects.toMatchObject({ code: 'version-mismatch' });
});

test('following survives a restart, ends at the current state, and hears of the deletion', async () => {
  const database = tempPath();
  const first = await startApi({ database });
  const game = await first.create({ opponent: 'local' });
  const heard = follow(createClient({ baseUrl: first.url }), game.id);
  await expect.poll(() => heard.versions).toEqual([1]);
  await first.stop();

  const elsewhere = await startApi({ database });
  await elsewhere.play(game, [
    [1, 1],
    [2, 2],
  ]);
  const second = await startApi({ database, port: Number(new URL(first.url).port) });
  await expect.poll(() => heard.versions).toEqual([1, 3]);
  expect([heard.connections[0], heard.connections[1], heard.connections.at(-1)]).toEqual([true, false, true]);
  await second.delete(`/v1/games/${game.id}`);
  await expect.poll(() => heard.onDeleted).toHaveBeenCalledOnce();
});

test.each([429, 503])('following tries again after a %i', async (status) => {
  const api = await startApi();
  const busy = vi
    .fn(fetch)
    .mockResolvedValueOnce(new Response('<h1>Busy</h1>', { status, headers: { 'Retry-After': '0' } }));
  const heard = follow(createClient({ baseUrl: api.url, fetch: busy }), (await api.create()).id);
  await expect.poll(() => heard.versions).toEqual([1]);
  expect(heard.connections).toEqual([false, true]);
});

test('following gives up on a game that never was, and closes its stream when it is stopped', async () => {
  const api = await startApi();
  const client = createClient({ baseUrl: api.url });
  const lost = follow(client, 'nope');
  await expect.poll(() => lost.onError).toHaveBeenCalledWith(expect.objectContaining({ code: 'game-not-found' }));
  const heard = follow(client, (await api.create()).id);
  await expect.poll(() => heard.versions).toEqual([1]);
  heard.stop();
  await expect.poll(() => api.streams.count).toBe(0);
});

test("an error in a follower's listener is thrown, and not taken for a lost connection", async () => {
  const api = await startApi();
  const code = `import { createClient } from 'inarow/client';
    createClient({ baseUrl: '${api.url}' }).follow('${(await api.create()).id}', { onGame: () => mistyped() });`;
  const { ended } = startProgram(process.execPath, ['--input-type=module', '--eval', code], { cwd: ROOT });
  expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining('mistyped is not defined') });
});

test.each([
  ['stopping a stream', `const stop = client.follow('stalls', { onGame() {} }); await collect(); stop();`],
  [
    'the silence watchdog',
    `const stop = client.follow('stalls', { silenceMs: 1000, onConnection: (isOpen) => (isOpen ? collect() : stop()) });`,
  ],
  ...['stalls', 'silent'].map((id) => [
    `the signal of a call whose server ${id === 'silent' ? 'never answers' : 'stalls in the body'}`,
    `const call = new AbortController();
    client.getGame('${id}', call).catch(() => {}); await collect(); call.abort();`,
  ]),
])('%s survives a garbage collection, so the process ends', async (_, steps) => {
  const server = createServer(({ url }, response) => url.includes('stalls') && response.write(':\n'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const code = `import { setTimeout as sleep } from 'node:timers/promises';
    import { createClient } from 'inarow/client';
    const client = createClient({ baseUrl: 'http://127.0.0.1:${server.address().port}' });
    async function collect() { for (let round = 0; round < 5; round++) await sleep(60).then(() => gc()); }
    ${steps}`;
  const { ended } = startProgram(process.execPath, ['--expose-gc', '--input-type=module', '-e', code], { cwd: ROOT });
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});

test('it moves in text, waits for a move, and links a picture', async () => {
  const client = createClient({ baseUrl: (await startApi()).url });
  const { id, version } = await client.createGame({ opponent: 'local' });
  const next = client.waitForGame(id, { after: version });
  expect(await client.moveText(id, { row: 1, col: 1 }, 'numbered')).toContain('1 * . .');
  expect((await next).version).toBe(version + 1);
  expect((await fetch(client.boardPngUrl(id, { width: 120 }))).headers.get('Content-Type')).toBe('image/png');
});

test('it chooses a token, renames, takes a break and withdraws', async () => {
  const [{ url: baseUrl }, token] = [await startApi({ signupKey: 'key' }), crypto.randomUUID()];
  const player = await createClient({ baseUrl }).createPlayer({ name: 'Typo', token, signupKey: 'key' });
  const client = createClient({ baseUrl, token });
  expect((await client.rename('Mended')).name).toBe('Mended');
  const { id } = await client.createTournament({ name: 'Cup', moveSeconds: 60, dropIn: true });
  await client.joinTournament(id);
  expect((await client.pauseTournament(id)).standings).toMatchObject([{ state: 'paused' }]);
  expect((await client.resumeTournament(id)).standings).toMatchObject([{ state: 'active' }]);
  expect((await client.withdrawPlayer(id, player.id)).standings).toEqual([]);
});
