import { expect, test } from 'vitest';
import { bodyOf, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import {
  button,
  enter,
  expectAll,
  expectBoard,
  expectTold,
  expectUsable,
  follow,
  holding,
  press,
  pressByKeyboard,
  resign,
  SMALL_DARK_PHONE,
  storedPlayers,
} from './page.js';
import { startRelay } from './relay.js';

const api = useApi();
const visit = useBrowser();

/* A browser may hold several players, but shows and acts for one at a time. */

async function switchInAnotherTab(page, name) {
  const tab = await page.context().newPage();
  await tab.goto(new URL('#/me', page.url()).href);
  await press(tab, `Play as ${name}`);
}

test("the next player is not offered the first one's game or tournament, and can do nothing in them", async () => {
  const { game, host } = await api.online({ rated: true, moveSeconds: 600 });
  const cup = bodyOf(await api.post('/v1/tournaments', { name: 'Cup', moveSeconds: 30 }, host), 201);
  const bob = await api.player('Bob');
  const page = await visit(`${api.url}/#/me`, { ...SMALL_DARK_PHONE, ...holding(api.url, host, bob) });
  await expectText(page, '#running-clock').toContain('Your turn against Guest');
  const otherTab = await page.context().newPage();
  await otherTab.goto(`${api.url}/#${game.id}`);
  await button(otherTab, 'Resign').waitFor();

  await pressByKeyboard(page, 'Play as Bob');
  await expectAll(page, '#running-clock, nav .badge').toEqual([]);
  await expectText(otherTab, '#status').toBe('Host is to move. You are watching.');
  expect(await button(otherTab, 'Resign').count()).toBe(0);
  await enter(otherTab, [1, 1]);
  await follow(page, 'Tournaments');
  await expectText(page, '#own-tournaments').toContain('None yet.');
  await page.goto(`${api.url}/#/tournaments/${cup.id}`);
  await expectText(page, '#join').toContain('You play as Bob.');
  await expectAll(page, '#organiser').toEqual([]);
  expect((await api.read(game)).moves).toEqual([]);

  await follow(page, 'Be someone else');
  await pressByKeyboard(page, 'Play as Host');
  await expectText(otherTab, '#status').toBe('Your turn');
});

test('signing out offers the link first, forgets the player in every tab, and signs nobody else in', async () => {
  const { host } = await api.online();
  const bob = await api.player('Bob');
  const page = await visit(`${api.url}/#/me`, { ...SMALL_DARK_PHONE, ...holding(api.url, host, bob) });
  const otherTab = await page.context().newPage();
  await otherTab.goto(api.url);
  await expectAll(otherTab, '#own .title').toEqual(['Your turn against Guest']);

  await pressByKeyboard(page, 'Sign out');
  await page.keyboard.press('Escape');
  await expectAll(page, '.question').toEqual([]);
  await page.keyboard.press('Enter');
  await expectText(page, '.question > p').toMatch(/forget Host, .* Your running games go on without you\.$/);
  const link = await page.getByLabel('Keep this secret link').inputValue();
  await button(page, 'Yes, sign out').scrollIntoViewIfNeeded();
  await expectUsable(page, 'sign-out');
  await pressByKeyboard(page, 'Yes, sign out');
  await expectAll(otherTab, '#own .title').toEqual([]);
  await page.reload();
  await expectText(page, '#me [role=status]').toContain('Nobody is signed in.');
  expect(await page.evaluate('JSON.stringify([localStorage, sessionStorage])')).not.toContain(host.token);
  await button(page, 'Play as Bob').waitFor();

  const visited = [];
  page.on('framenavigated', (frame) => visited.push(frame.url()));
  await page.getByLabel('Your secret link').fill(` ${link} `);
  await expectUsable(page, 'paste-link');
  await page.keyboard.press('Enter');
  await expect.poll(() => storedPlayers(page)).toEqual([host, bob]);
  expect(visited.join()).not.toContain(host.token);
  expect(await page.getByLabel('Your secret link').inputValue()).toBe('');
});

test("on a small phone, a pasted link's question is in view", async () => {
  const [ann, bob] = [await api.player('Ann'), await api.player('Bob')];
  const page = await visit(`${api.url}/#/me`, { ...SMALL_DARK_PHONE, ...holding(api.url, ann) });
  await page.getByLabel('Your secret link').fill(`${api.url}/#/sign-in/${bob.token}`);
  await press(page, 'Use the link');
  await expectTold(page, '#sign-in [role=status]', 'This link signs you in as Bob.');
});

test('a link that was left unanswered signs nobody in when the player signs out', async () => {
  const [ann, bob] = [await api.player('Ann'), await api.player('Bob')];
  const page = await visit(`${api.url}/#/sign-in/${bob.token}`, holding(api.url, ann));
  await button(page, 'Not now').waitFor();
  await press(page, 'Sign out');
  await press(page, 'Yes, sign out');
  await expectAll(page, '#sign-in').toEqual([]);
  await expectText(page, '#me [role=status]').toContain('Nobody is signed in.');
  expect(await storedPlayers(page)).toEqual([null]);
});

test('a handover that cuts a resignation short says so', async () => {
  const { game, host } = await api.online();
  const relay = await startRelay(api.url);
  const page = await visit(`${relay.url}/#${game.id}`, holding(relay.url, host, await api.player('Bob')));
  relay.hold(/POST .*resign/);
  await resign(page);
  await switchInAnotherTab(page, 'Bob');
  await expectText(page, '#news').toContain('The last action had no answer from the server');
});

test("a player's unsent change waits for them, and is not sent as the next player's", async () => {
  const { game, host, guest } = await api.online();
  const relay = await startRelay(api.url);
  const page = await visit(`${relay.url}/#${game.id}`, { expected: /net::ERR_/, ...holding(relay.url, host, guest) });
  await expectText(page, '#status').toBe('Your turn');
  relay.cut();
  await enter(page, [1, 1]);
  await follow(page, 'Your player');
  await press(page, 'Play as Guest');
  await page.goto('about:blank');
  relay.mend();
  const tries = relay.sent(/POST/).length;
  await page.goto(`${relay.url}/#${game.id}`);
  await expectText(page, '#status').toBe('Host is to move');
  await expectBoard(page).toEqual(['...', '...', '...']);
  expect(relay.sent(/POST/)).toHaveLength(tries);

  await follow(page, 'Your player');
  await press(page, 'Play as Host');
  await expect.poll(async () => (await api.read(game)).board).toEqual(['*..', '...', '...']);
});

test('a question that one player left open is not put to the next', async () => {
  const { game, host, guest } = await api.online();
  const page = await visit(`${api.url}/#${game.id}`, holding(api.url, host, guest));
  await press(page, 'Resign');
  await switchInAnotherTab(page, 'Guest');
  await expectAll(page, '#status, #question').toEqual(['Host is to move', '']);
});

test("a search whose first call is slow is withdrawn, and does not go on as the next player's", async () => {
  const [ann, bob] = [await api.player('Ann'), await api.player('Bob')];
  const relay = await startRelay(api.url);
  const page = await visit(`${relay.url}/#/online`, holding(relay.url, ann, bob));
  const release = relay.hold(/POST .*matches/);
  await press(page, 'Find an opponent');
  await switchInAnotherTab(page, 'Bob');
  await expectText(page, '#match').toContain('Stopping…');
  release();
  await button(page, 'Find an opponent').waitFor();
  for (const player of [ann, bob]) expect((await api.get('/v1/me/games', player)).body.items).toEqual([]);
});

test('signing out leaves no unsent move behind, and no resignation is ever kept for later', async () => {
  const { game, host } = await api.online();
  const relay = await startRelay(api.url);
  const page = await visit(`${relay.url}/#${game.id}`, { expected: /net::ERR_/, ...holding(relay.url, host) });
  const unsent = () => page.evaluate(`JSON.parse(localStorage.getItem('inarow.orders')).length`);
  await expectText(page, '#status').toBe('Your turn');
  relay.hold(/POST .*resign/);
  await resign(page);
  await expectText(page, '#status').toBe('Resigning…');
  expect(await unsent()).toBe(0);

  await page.reload();
  await expectText(page, '#status').toBe('Your turn');
  relay.cut();
  await enter(page, [1, 1]);
  await expect.poll(unsent).toBe(1);
  await follow(page, 'Your player');
  await press(page, 'Sign out');
  await press(page, 'Yes, sign out');
  await expect.poll(unsent).toBe(0);
});
