import { copyFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startApi, useApi } from '../support/api.js';
import { tempPath } from '../support/files.js';
import { expectText, useBrowser } from './browser.js';
import { cellAt, expectBoard, follow, gameOf, holding, LOST, play, press, startGame, storedPlayers } from './page.js';
import { startRelay } from './relay.js';

const api = useApi();
const visit = useBrowser();

async function visitThroughRelay(server, hash = '', ...players) {
  const relay = await startRelay(server.url);
  const expected = /net::ERR_|status of 4(01|12)/;
  const page = await visit(`${relay.url}/#${hash}`, { expected, ...holding(relay.url, ...players) });
  return { relay, page };
}

test('a move and the lobby, whose connections go silent, are asked again, the move with the same key', async () => {
  const game = await api.create({ opponent: 'local' });
  const { relay, page } = await visitThroughRelay(api, game.id);
  await expectText(page, '#lobby .note').toContain('Nobody else is waiting');
  relay.spoil(/GET .*lobby/, 'stall');
  relay.spoil(/POST .*moves/, 'stall');
  await play(page, [1, 1]);
  const [first, second] = relay.sent(/POST .*moves/);
  expect(second.key).toBe(first.key ?? expect.fail('The move had no key.'));

  await api.create({ opponent: 'online', listed: true }, await api.player('Latecomer'));
  await expectText(page, '#lobby').toContain('Latecomer');
});

test('a new game whose answer is lost is made once', async () => {
  const player = await api.player();
  const { relay, page } = await visitThroughRelay(api, '', player);
  relay.spoil(/POST .*games$/, 'dropAnswer');
  await startGame(page, { Opponent: 'online', 'Show it in the lobby': false });
  expect(relay.sent(/POST .*games$/)).toHaveLength(2);
  expect((await api.get('/v1/me/games', player)).body.items).toMatchObject([gameOf(page)]);
});

// A page that waits for its stream loses these games. How soon it returns is pinned in test/page/, without real time.
test.each([
  ['the network drops and returns', 'drop'],
  ['the network stalls and returns', 'stall'],
  ['the stream dies silently', null],
])('on a short clock, the player still moves in time when %s', async (_, outage) => {
  const [host, guest] = [await api.player(), await api.player()];
  const game = await api.create({ opponent: 'online', first: '#', moveSeconds: 20 }, host);
  const { relay, page } = await visitThroughRelay(api, game.id, host);
  await expectText(page, '#status').toBe('Waiting for an opponent…');
  await api.act(game, 'join', guest);
  await expectText(page, '#status').toContain('is to move');

  if (outage) {
    relay.cut(outage);
    await expectText(page, '#delay').toBe(LOST);
  } else relay.silenceStreams();
  await api.move(game, 1, 1, guest);
  relay.mend();
  await play(page, [2, 2]);
  expect(await api.read(game)).toMatchObject({ status: 'C', board: ['#..', '.*.', '...'] });
  await expectText(page, '#delay').toBe('');
});

test('while the server is down the heading says so, and the move is played once when it returns', async () => {
  const game = await api.create({});
  const { relay, page } = await visitThroughRelay(api, game.id);
  await expectText(page, '#status').toBe('Your turn');
  relay.cut();
  await cellAt(page, [1, 1]).click();
  await expectText(page, '#status').toBe('Waiting for the server…');
  await expectText(page, '#delay').toBe(LOST);

  relay.mend();
  await expectText(page, '#status').toBe('Your turn');
  await expectText(page, '#delay').toBe('');
  expect((await api.read(game)).moves).toHaveLength(2);
});

test('tokens outlast a server on the wrong database, also when the name is used there', async () => {
  const { game, host } = await api.online();
  const wrong = await startApi();
  const { relay, page } = await visitThroughRelay(wrong, '', host);
  await startGame(page, { Opponent: 'online', 'Your name': host.name });
  expect(await storedPlayers(page)).toEqual([expect.objectContaining({ name: host.name }), host]);

  relay.target = api.url;
  await follow(page, 'Your player');
  await page.getByRole('button', { name: 'Play as' }).click();
  await follow(page, 'Play');
  await page.getByRole('link', { name: 'Your turn against' }).click();
  await play(page, [1, 1]);
  expect(gameOf(page).id).toBe(game.id);
  await startGame(page, { Opponent: 'online', 'Show it in the lobby': false });
  expect((await api.read(gameOf(page))).host.id).toBe(host.id);
});

test.each([
  ['an earlier version', [], ['*..', '...', '...']],
  [
    'the same version of another game',
    [
      [3, 1],
      [3, 2],
    ],
    ['*..', '...', '#*.'],
  ],
])('the page takes the state of a server that is restored to %s', async (_, movesSince, board) => {
  const [database, backup] = [tempPath(), tempPath()];
  const early = await startApi({ database });
  const game = await early.create({ opponent: 'local' });
  await early.move(game, 1, 1);
  await early.stop();
  copyFileSync(database, backup);

  const { relay, page } = await visitThroughRelay(await startApi({ database }), game.id);
  await play(page, [2, 2], [1, 2]);
  const restored = await startApi({ database: backup });
  await restored.play(game, movesSince);
  relay.target = restored.url;
  relay.cut();
  relay.mend();

  await expectBoard(page).toEqual(board);
  await play(page, [2, 2]);
  await press(page, 'Undo');
  await expectBoard(page).toEqual(board);
});

test('a hidden tab gives up its streams, and its title still tells of a move', async () => {
  const server = await startApi();
  const { game, host, guest } = await server.online();
  const page = await visit(`${server.url}/#${game.id}`, holding(server.url, guest));
  await expect.poll(() => server.streams.count).toBe(2);
  await page.evaluate(`Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'))`);
  await expect.poll(() => server.streams.count).toBe(0);
  await server.move(game, 1, 1, host);
  await expect.poll(() => page.title()).toContain('Your turn');
});
