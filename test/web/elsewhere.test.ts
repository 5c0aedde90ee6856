import { expect, test } from 'vitest';
import { bodyOf, useApi } from '../support/api.js';
import { EVERY_IMPACT, expectAccessible, expectText, useBrowser } from './browser.js';
import { button, expectAll, fillIn, follow, gameOf, holding, press, startGame } from './page.js';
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
  await expectText(page, '#news').toContain('Guest declined your offer of a draw.');
});

async function startSearch(url) {
  const player = await api.player();
  const page = await visit(`${url}/#/online`, { expected: /net::ERR_|status of 404/, ...holding(url, player) });
  await press(page, 'Find an opponent');
  await expectAll(page, '#running .title').toEqual(['Waiting for an opponent']);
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
