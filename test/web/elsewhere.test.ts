import { expect, test } from 'vitest';
import { bodyOf, FIRST_SIDE_WINS, startApi, useApi } from '../support/api.js';
import { skipTime } from '../support/time.js';
import { EVERY_IMPACT, expectAccessible, expectText, useBrowser } from './browser.js';
import {
  button,
  expectAll,
  expectTold,
  expectUsable,
  fillIn,
  follow,
  gameOf,
  holding,
  isInView,
  press,
  pressByKeyboard,
  SMALL_DARK_PHONE,
  startGame,
  tabTo,
} from './page.js';
import { startRelay } from './relay.js';

const api = useApi();
const visit = useBrowser();

/* What goes on while the player is on another screen, or has left the page: clocks, and the search for an opponent. */

const waitingGames = async (player) => (await api.get('/v1/me/games?finished=false', player)).body.items;

test('a game that starts takes its host to it, and their clock then shows on other screens and in the title', async () => {
  const [ann, bob] = [await api.player('Ann'), await api.player('Bob')];
  const page = await visit(api.url, holding(api.url, ann));
  await startGame(page, { Opponent: 'online', 'Time for a move': '120' });
  const game = gameOf(page);
  await follow(page, 'Tournaments');
  await api.act(game, 'join', bob);
  await expectText(page, '#status').toBe('Your turn');
  await expect.poll(() => page.title()).toMatch(/^1:\d\d left · Your turn · Inarow$/);
  await expectText(page, '#banner').toBe('');

  await follow(page, 'Bob');
  await expectText(page, '#running-clock').toMatch(/^Your turn against Bob1:\d\d$/);
  await expect.poll(() => page.title()).toMatch(/^1:\d\d left · Bob · Inarow$/);
  await api.move(game, 1, 1, ann);
  await expectText(page, '#running-clock').toBe('Waiting for Bob');
  await expect.poll(() => page.title()).toBe('Bob · Inarow');
  await follow(page, 'Waiting for Bob');
  await expectText(page, '#status').toBe('Bob is to move');
});

test('a challenge that is declined while its sender is elsewhere is told', async () => {
  const [ann, bob] = [await api.player('Ann'), await api.player('Bob')];
  const game = await api.create({ opponent: 'online', reservedFor: bob.id }, ann);
  const page = await visit(`${api.url}/#/online`, holding(api.url, ann));
  await expectAll(page, '#running .title').toEqual(['Waiting for Bob to accept']);
  await api.act(game, 'decline', bob);
  await expectText(page, '#news').toContain('Bob declined your challenge.');
  await expectAccessible(page, EVERY_IMPACT);
  await follow(page, 'Play');
  await expectText(page, '#news').toBe('');
});

test('so is an offer', async () => {
  const { game, host, guest } = await api.online();
  await api.act(game, 'draw', host);
  const page = await visit(`${api.url}/#/online`, holding(api.url, host));
  await expectAll(page, '#running .title').toEqual(['Your turn against Guest']);
  await api.delete(`/v1/games/${game.id}/draw`, guest);
  await expectText(page, '#news').toContain('Your offer of a draw was not accepted.');
});

test('on another screen, an offer is told until it is withdrawn, and so is a resignation', async () => {
  const { game, host, guest } = await api.online();
  const page = await visit(`${api.url}/#/online`, { ...SMALL_DARK_PHONE, ...holding(api.url, host) });
  await expectAll(page, '#running .title').toEqual(['Your turn against Guest']);
  await page.locator('footer').scrollIntoViewIfNeeded();
  await api.act(game, 'draw', guest);
  await expectTold(page, '#news p', 'Guest offers a draw.');
  await api.delete(`/v1/games/${game.id}/draw`, guest);
  await expectText(page, '#news').toBe('');

  await api.act(game, 'resign', guest);
  await expectTold(page, '#news p', 'Your game against Guest is over. You win by resignation.');
  await expectUsable(page, 'news');
  await tabTo(page, page.getByRole('link', { name: 'See the game' }));
  await page.keyboard.press('Enter');
  await expectAll(page, '#status, #news').toEqual(['You win by resignation.', '']);
});

test('an open offer is told after a reload, and at every step of looking back', async () => {
  const { game, host, guest } = await api.online();
  await api.play(game, FIRST_SIDE_WINS.slice(0, 2), [host, guest]);
  await api.act(game, 'takeback', guest);
  const page = await visit(`${api.url}/#${game.id}/2`, holding(api.url, host));
  await expectTold(page, '#news p', 'Guest asks to take back a move.');
  await page.keyboard.press('ArrowLeft');
  await expectText(page, '#status').toBe('Move 1 of 2');
  await expectText(page, '#news').toContain('Guest asks to take back a move.');
});

test.each([SMALL_DARK_PHONE.viewport, { width: 640, height: 360 }])(
  'at $width x $height, news of another game moves no board and covers no question',
  async (viewport) => {
    const { game: other, host, guest } = await api.online({ moveSeconds: 600 });
    const game = await api.create({ opponent: 'online', variant: 'gomoku', moveSeconds: 600 }, host);
    await api.act(game, 'join', guest);
    const page = await visit(`${api.url}/#${game.id}`, { viewport, ...holding(api.url, host) });
    await expectText(page, '#running-clock').toContain('Your turn against Guest');
    const before = await page.locator('#board').boundingBox();
    await api.act(other, 'resign', guest);
    await api.act(game, 'draw', guest);
    await expectTold(page, '#news p', 'You win by resignation.');
    await expectTold(page, '#question p', 'Guest offers a draw.');
    await expectUsable(page, `news-over-game-${viewport.width}`);
    expect(await page.locator('#board').boundingBox()).toEqual(before);
    expect(await isInView(button(page, 'Accept'))).toBe(true);
  },
);

test('a loss on time is told to a player who is looking back at the game', async () => {
  const server = await startApi();
  const { game, host, guest } = await server.online({ moveSeconds: 600 });
  await server.play(game, FIRST_SIDE_WINS.slice(0, 2), [host, guest]);
  const page = await visit(`${server.url}/#${game.id}/1`, holding(server.url, host));
  await button(page, 'Your turn: back to the game').waitFor();
  skipTime(server, 601_000);
  await expectTold(page, '#news p', 'Your game against Guest is over. Guest wins on time.');
});

async function startSearch(url) {
  const player = await api.player();
  const page = await visit(`${url}/#/online`, { expected: /net::ERR_|status of 404/, ...holding(url, player) });
  await press(page, 'Find an opponent');
  await expect.poll(() => page.evaluate(`sessionStorage.getItem('inarow.seek')`)).toContain('gameId');
  return { page, player };
}

test.each([
  ['closing the tab', (page) => page.close({ runBeforeUnload: true })],
  ['a reload', (page) => page.reload()],
  ['another screen', (page) => follow(page, 'Play')],
])('%s ends the search', async (_, leave) => {
  const { page, player } = await startSearch(api.url);
  await leave(page);
  await expect.poll(() => waitingGames(player)).toEqual([]);
});

test('the search offers no link to its own game, and says so when another screen ends it', async () => {
  const { page, player } = await startSearch(api.url);
  // A later game shows that the list has caught up.
  await api.create({ opponent: 'online', reservedFor: (await api.player('Bob')).id }, player);
  await expectAll(page, '#running .title').toEqual(['Waiting for Bob to accept']);
  await follow(page, 'Play');
  await expectTold(page, '#news p', 'Your search for an opponent has stopped, since you left its screen.');
});

test('a search that is stopped during a network cut says so, and ends when the network is back', async () => {
  const relay = await startRelay(api.url);
  const { page, player } = await startSearch(relay.url);
  relay.cut();
  await press(page, 'Stop looking');
  await expectText(page, '#news').toContain('your search for an opponent has not stopped yet');
  relay.mend();
  await button(page, 'Find an opponent').waitFor();
  expect(await waitingGames(player)).toEqual([]);
  await expectText(page, '#news').toBe('');
});

test('a search that is stopped before it has had an answer says that it may go on', async () => {
  const relay = await startRelay(api.url);
  const page = await visit(`${relay.url}/#/online`, {
    expected: /net::ERR_/,
    ...holding(relay.url, await api.player()),
  });
  await button(page, 'Find an opponent').waitFor();
  relay.cut();
  await press(page, 'Find an opponent');
  await pressByKeyboard(page, 'Stop looking');
  await expectTold(page, '#news p', 'If it began, it ends within a minute.');
});

test('a second tab takes the search over, and the first says so', async () => {
  const { page, player } = await startSearch(api.url);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await fillIn(second.locator('#match'), { Game: 'caro' });
  await press(second, 'Find an opponent');
  await expectText(page, '#match .notice').toBe('The search goes on in another tab.');
  await expect.poll(() => waitingGames(player)).toMatchObject([{ variant: 'caro' }]);

  const terms = { variant: 'caro', totalSeconds: 300, incrementSeconds: 3 };
  const { id } = bodyOf(await api.post('/v1/matches', terms, await api.player()), 200);
  await expect.poll(() => gameOf(second).id).toBe(id);
});
