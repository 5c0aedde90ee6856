import { connect } from 'node:net';
import { afterEach, expect, test, vi } from 'vitest';
import { StorageUnavailable } from '../../src/service/store.js';
import { codeOf, startApi } from '../support/api.js';
import { listen } from '../support/events.js';

afterEach(() => vi.useRealTimers());

test('a stream has the game at once and after every kind of change, and closes when it is deleted', async () => {
  const api = await startApi();
  const game = await api.create();
  const stream = await listen(api, game);
  expect(stream.response.headers).toMatchObject({
    'content-type': expect.stringContaining('text/event-stream'),
    'x-accel-buffering': 'no',
  });

  const expected = [
    game,
    await api.play(game, [[2, 2]]),
    (await api.act(game, 'undo')).body,
    (await api.act(game, 'resign')).body,
  ];
  const { body: rematch } = await api.act(game, 'rematch');
  expected.push(await api.read(game));
  await api.delete(`/v1/games/${rematch.id}`);
  expected.push(await api.read(game));
  await api.delete(`/v1/games/${game.id}`);

  await expect.poll(() => stream.isClosed).toBe(true);
  expect(stream.events).toEqual([
    ...expected.map((data, index) => ({ event: 'game', id: String(index + 1), data })),
    { event: 'deleted', id: undefined, data: { id: game.id } },
  ]);
});

test('a join is announced, and a change that is refused or not committed is not', async () => {
  const api = await startApi();
  const [host, guest] = [await api.player(), await api.player()];
  const game = await api.create({ opponent: 'online' }, host);
  const stream = await listen(api, game);
  await api.act(game, 'join', guest);
  await api.move(game, 1, 1, guest);
  vi.spyOn(api.store, 'commit').mockRejectedValueOnce(new StorageUnavailable('No room.'));
  expect(codeOf(await api.move(game, 1, 1, host))).toBe('storage-unavailable');
  await api.move(game, 3, 3, host);
  expect((await stream.version(3)).board).toEqual(['...', '...', '..*']);
  expect(stream.versions()).toEqual([1, 2, 3]);
});

test('a change while the first snapshot is being read is not lost, nor followed by that older snapshot', async () => {
  const api = await startApi();
  const game = await api.create({ opponent: 'local' });
  const findGame = api.store.games.find.bind(api.store);
  vi.spyOn(api.store.games, 'find').mockImplementationOnce(async (id) => {
    const snapshot = await findGame(id);
    await api.move(game, 1, 1);
    return snapshot;
  });
  const stream = await listen(api, game);
  await api.move(game, 2, 2);
  await stream.version(3);
  expect(stream.versions()).toEqual([2, 3]);
});

test.each([
  ['1', [3, 4]],
  ['3', [4]],
  ['99', [3, 4]],
  ['nonsense', [3, 4]],
])('a reconnect with Last-Event-ID %s at version 3 gets %j', async (lastEventId, versions) => {
  const api = await startApi();
  const game = await api.play(await api.create({ opponent: 'local' }), [
    [1, 1],
    [2, 2],
  ]);
  const stream = await listen(api, game, { 'Last-Event-ID': lastEventId });
  const current = await api.play(game, [[3, 3]]);
  expect(await stream.version(4)).toEqual(current);
  expect(stream.versions()).toEqual(versions);
});

test("it pings with the server's time, and closed streams leave no listener or timer", async () => {
  const api = await startApi();
  const game = await api.create();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const streams = [await listen(api, game), await listen(api, game)];
  expect(codeOf(await api.get('/v1/games/nope/events'))).toBe('game-not-found');
  vi.advanceTimersByTime(15_000);
  await vi.waitFor(() =>
    expect(streams[0].events.at(-1)).toEqual({
      event: 'ping',
      id: undefined,
      data: { now: expect.stringMatching(/^\d{4}-.*Z$/) },
    }),
  );
  expect([api.streams.count, api.feed.followedGames, vi.getTimerCount()]).toEqual([2, 1, 2]);

  for (const stream of streams) stream.close();
  await expect.poll(() => [api.streams.count, api.feed.followedGames, vi.getTimerCount()]).toEqual([0, 0, 0]);
});

test('streams asked for one behind the other on a connection all go when it closes', async () => {
  const api = await startApi();
  const { id } = await api.create();
  const socket = connect(new URL(api.url).port, '127.0.0.1').resume();
  socket.write(`GET /v1/games/${id}/events HTTP/1.1\r\nHost: a\r\n\r\n`.repeat(3));
  await expect.poll(() => api.streams.count).toBe(1);
  socket.destroy();
  await expect.poll(() => [api.streams.count, api.feed.followedGames]).toEqual([0, 0]);
});

test('a reader that stops reading is dropped', async () => {
  const api = await startApi();
  const game = await api.create({ rules: { rows: 26, cols: 26 } });
  const stream = await listen(api, game);
  stream.response.pause();
  const record = await api.store.games.find(game.id);
  // The system's own buffers take some megabytes first.
  for (let version = 2; api.streams.count > 0 && version < 100_000; version++) {
    api.feed.sendToFollowers({ ...record, version });
    await new Promise(setImmediate);
  }
  expect(api.streams.count).toBe(0);
});

test('past the limit a stream is refused, until one closes', async () => {
  const api = await startApi({ maxStreams: 2 });
  const game = await api.create();
  const [first] = [await listen(api, game), await listen(api, game)];
  expect((await api.get(`/v1/games/${game.id}/events`)).body).toMatchObject({
    code: 'too-many-streams',
    detail: expect.stringContaining('2'),
  });
  first.close();
  await expect.poll(() => api.streams.count).toBe(1);
  expect((await listen(api, game)).response.statusCode).toBe(200);
});

test("one client's share of the streams leaves room for another's", async () => {
  const api = await startApi({ rateLimit: 1000, trustProxy: 1 });
  const game = await api.create();
  const from = (address) => ({ 'X-Forwarded-For': address });
  await Promise.all(Array.from({ length: 100 }, () => listen(api, game, from('192.0.2.1'))));
  expect(codeOf(await api.get(`/v1/games/${game.id}/events`, { headers: from('192.0.2.1') }))).toBe('too-many-streams');
  expect((await listen(api, game, from('192.0.2.2'))).response.statusCode).toBe(200);
});
