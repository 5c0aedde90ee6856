import { expect, test } from 'vitest';
import { bodyOf, startApi, useApi } from '../support/api.js';
import { EVERY_IMPACT, expectAccessible, expectText, saveScreenshot, useBrowser } from './browser.js';
import {
  button,
  expectAll,
  fillIn,
  follow,
  expectTold,
  expectUsable,
  holding,
  isInView,
  join,
  play,
  press,
  pressByKeyboard,
  SMALL_DARK_PHONE,
  storedPlayers,
  tabTo,
} from './page.js';
import { startRelay } from './relay.js';

const api = useApi();
const visit = useBrowser();

test('a renamed player keeps their games', async () => {
  const { game, host } = await api.online();
  const page = await visit(`${api.url}/#/me`, holding(api.url, host));
  await fillIn(page, { 'Your name': 'Anna' });
  await press(page, 'Rename');
  await expectText(page, '#who').toBe('You: Anna');
  expect((await api.read(game)).host).toEqual({ id: host.id, name: 'Anna' });
  expect(await storedPlayers(page)).toEqual([{ ...host, name: 'Anna' }]);
});

test('by keyboard, a player is renamed, becomes someone else, and switches back', async () => {
  const ann = await api.player('Ann');
  const page = await visit(`${api.url}/#/me`, holding(api.url, ann));
  const type = async (label, text) => {
    await tabTo(page, page.getByLabel(label));
    await page.keyboard.type(`${text}\n`);
  };
  await type('Your name', 'Anna');
  await expectText(page, '#me [role=status]').toBe('You play as Anna.');
  await type('The new player’s name', 'Bob');
  await expectText(page, '#me [role=status]').toBe('You play as Bob.');
  await pressByKeyboard(page, 'Play as Anna');
  await expectText(page, '#me [role=status]').toBe('You play as Anna.');
  expect(await storedPlayers(page)).toMatchObject([{ id: ann.id, name: 'Anna' }, { name: 'Bob' }]);
});

test('a name that was changed on another device is taken over, and not changed back', async () => {
  const ann = await api.player('Ann');
  await api.send('patch', '/v1/me', { body: { name: 'Anna' }, token: ann.token });
  const page = await visit(`${api.url}/#/online`, holding(api.url, ann));
  await expectText(page, '#match').toContain('You play as Anna.');
});

test('after a rename on another device, renaming back reaches the server', async () => {
  const ann = await api.player('Ann');
  const page = await visit(`${api.url}/#/me`, holding(api.url, ann));
  await fillIn(page, { 'Your name': 'Ann ' });
  await api.send('patch', '/v1/me', { body: { name: 'Anna' }, token: ann.token });
  await pressByKeyboard(page, 'Rename');
  await expect.poll(async () => (await api.get('/v1/me', ann)).body.name).toBe('Ann');
});

test('a deleted player is told so, and can make a new one', async () => {
  const ann = await api.player('Ann');
  const options = { expected: /status of 401/, ...SMALL_DARK_PHONE, ...holding(api.url, ann) };
  const page = await visit(`${api.url}/#/me`, options);
  await expectText(page, '#me [role=status]').toBe('You play as Ann.');
  await api.delete('/v1/me', ann);
  await expectTold(page, '#me [role=status]', 'The server does not know Ann.');
  await expectAll(page, '#who').toEqual([]);
  await expectUsable(page, 'unknown-player');
  await follow(page, 'Online');
  await expectText(page, '#match').toContain('The server does not know Ann, so this makes a new player.');
  await follow(page, 'Your player');
  await fillIn(page, { 'Your name': 'Anna' });
  await pressByKeyboard(page, 'Create the player');
  await expectText(page, '#me [role=status]').toBe('You play as Anna.');
});

test('a new player whose answer is lost is made once', async () => {
  const relay = await startRelay(api.url);
  const page = await visit(`${relay.url}/#/me`, { expected: /net::ERR_/ });
  const statuses = [];
  page.on('response', (response) => response.url().endsWith('/players') && statuses.push(response.status()));
  relay.spoil(/POST .*players/, 'dropAnswer');
  await fillIn(page, { 'Your name': 'Ann' });
  await press(page, 'Create the player');
  await expectText(page, '#me [role=status]').toBe('You play as Ann.');
  expect(statuses).toEqual([200]);
});

test('a new player gets the name that was typed last, also after a lost answer', async () => {
  const relay = await startRelay(api.url);
  const page = await visit(`${relay.url}/#/me`, { expected: /net::ERR_/ });
  const lost = page.waitForRequest(/players$/);
  relay.spoil(/POST .*players/, 'stallAnswer');
  await fillIn(page, { 'Your name': 'Dee' });
  await press(page, 'Create the player');
  const { token } = (await lost).postDataJSON();
  await expect.poll(async () => (await api.get('/v1/me', { token })).status).toBe(200);
  await follow(page, 'Play');
  await follow(page, 'Your player');
  await fillIn(page, { 'Your name': 'Eve' });
  await press(page, 'Create the player');
  await expect.poll(() => storedPlayers(page)).toMatchObject([{ name: 'Eve', token }]);
});

test('a secret link signs another device in, and leaves its address bar and the network', async () => {
  const { game, host } = await api.online();
  const relay = await startRelay(api.url);
  const first = await visit(`${relay.url}/#/me`, holding(relay.url, host));
  await expectText(first, '#device').toContain('Keep it secret');
  await pressByKeyboard(first, 'Show the link');

  const second = await visit(await first.locator('.link').inputValue());
  await expectText(second, '#me [role=status]').toBe('You play as Host.');
  expect(second.url()).toBe(`${relay.url}/#/me`);
  await second.goto(`${relay.url}/#${game.id}`);
  await play(second, [1, 1]);
  expect(relay.requests.filter(({ line }) => line.includes(host.token))).toEqual([]);
});

test('a link asks before it replaces the current player, and keeps that one', async () => {
  const [ann, bob] = [await api.player('Ann'), await api.player('Bob')];
  const link = `${api.url}/#/sign-in/${ann.token}`;
  const page = await visit(link, { expected: /status of 401/, ...holding(api.url, bob) });
  await button(page, 'Sign in').waitFor();
  expect(page.url()).toBe(`${api.url}/#/me`);
  await pressByKeyboard(page, 'Not now');
  await expectAll(page, '#sign-in').toEqual([]);
  expect(await storedPlayers(page)).toEqual([bob]);

  await page.goto(link);
  await pressByKeyboard(page, 'Sign in');
  await expect.poll(() => storedPlayers(page)).toEqual([ann, bob]);
  await page.goto(`${link}x`);
  await expectText(page, '#sign-in .notice').toContain('This link signs nobody in.');
});

test('a closed server asks for its key, and only when a player is needed', async () => {
  const server = await startApi({ signupKey: 'club-key' });
  const page = await visit(server.url, { expected: /status of 403/ });
  await play(page, [1, 1]);
  await follow(page, 'Online');
  await fillIn(page.locator('#match'), { 'Your name': 'Ann' });
  expect(await page.getByLabel('Sign-up key').count()).toBe(0);
  await press(page, 'Find an opponent');
  await expectText(page, '#match .notice').toContain('only with its sign-up key');

  await expect.poll(() => page.getByLabel('Sign-up key').evaluate((field) => field.matches(':focus'))).toBe(true);
  await page.keyboard.type('club-key\n');
  await expect.poll(() => storedPlayers(page)).toMatchObject([{ name: 'Ann' }]);
  expect(await page.getByLabel('Sign-up key').count()).toBe(0);
});

test('on a small phone, an invitation to a closed server has room for the key, and axe-core finds nothing', async () => {
  const server = await startApi({ signupKey: 'club-key' });
  const host = bodyOf(await server.post('/v1/players', { name: 'Host', signupKey: 'club-key' }), 201);
  const { id } = await server.create({ opponent: 'online', variant: 'gomoku', totalSeconds: 600 }, host);
  const page = await visit(`${server.url}/#${id}`, { ...SMALL_DARK_PHONE, expected: /status of 403/ });
  await join(page, 'Ann');
  await fillIn(page, { 'Sign-up key': 'wrong' });
  await press(page, 'Join the game');
  await expectText(page, '#notice').toContain('That sign-up key is wrong.');
  await saveScreenshot(page, 'signup-key');
  expect([await isInView(page.locator('#invitation')), await isInView(page.locator('#notice'))]).toEqual([true, true]);
  await expectAccessible(page, EVERY_IMPACT);

  await fillIn(page, { 'Sign-up key': 'club-key' });
  await press(page, 'Join the game');
  await expectText(page, '#status').toBe('Host is to move');
});
