import { expect, test } from 'vitest';
import { bodyOf, useApi } from '../support/api.js';
import { openTournament } from '../support/tournaments.js';
import { expectText, useBrowser } from './browser.js';
import {
  button,
  enter,
  expectTold,
  expectUsable,
  fillIn,
  follow,
  gameOf,
  holding,
  join,
  press,
  pressByKeyboard,
  SMALL_DARK_PHONE,
  storedPlayers,
} from './page.js';

const api = useApi();
const visit = useBrowser();

/* A choice serves only what it was made for. */

test('a half-typed name is saved by no later click, on the board or in another form', async () => {
  const page = await visit(api.url, SMALL_DARK_PHONE);
  await fillIn(page.locator('#setup'), { Opponent: 'online', 'Your name': 'An' });
  await enter(page, [1, 1]);
  await expectTold(page, '#notice', 'An online game needs an opponent first.');
  await expectUsable(page, 'no-opponent');
  await follow(page, 'Online');
  await expect.poll(() => page.locator('#match').getByLabel('Your name').inputValue()).toBe('');
  expect(await storedPlayers(page)).toBeNull();
});

test('only Rename renames: not a half-typed name, and not a join that fails', async () => {
  const ann = await api.player('Ann');
  const { id, path, organiser } = await openTournament(api, []);
  const page = await visit(`${api.url}/#/me`, { expected: /status of 404/, ...holding(api.url, ann) });
  await fillIn(page, { 'Your name': 'Annab' });
  await page.goto(`${api.url}/#/tournaments/${id}`);
  await expectText(page, '#join').toContain('You play as Ann.');
  expect(await page.getByLabel('Your name').count()).toBe(0);
  await page.route('**/join', async (route) => {
    await api.delete(path, organiser);
    await route.continue();
  });
  await press(page, 'Join the tournament');
  await page.locator('main').getByText('There is no tournament at this link.').waitFor();
  expect((await api.get('/v1/me', ann)).body.name).toBe('Ann');
});

test('a newcomer whose join fails has the player that they asked for, and is shown so', async () => {
  const game = await api.create({ opponent: 'online' }, await api.player());
  const page = await visit(`${api.url}/#${game.id}`, { expected: /status of 409/ });
  await page.route('**/join', async (route) => {
    await api.act(game, 'join', await api.player());
    await route.continue();
  });
  await join(page, 'Ann');
  await expectTold(page, '#notice', 'Someone else has joined first.');
  await expectText(page, '#who').toBe('You: Ann');
});

test('"Circles start" is not "Opponent starts", nor "Yellow starts"', async () => {
  const page = await visit(api.url);
  const starterAfter = async (choices) => {
    await fillIn(page.locator('#setup'), choices);
    return page.getByLabel('Who starts').locator('option:checked').textContent();
  };
  expect(await starterAfter({ Opponent: 'local', 'Who starts': '#' })).toBe('Circles');
  expect(await starterAfter({ Game: 'connect4' })).toBe('Red');
  expect(await starterAfter({ Game: 'classic', Opponent: 'computer' })).toBe('You');
  await pressByKeyboard(page, 'New game');
  await expectText(page, '#status').toBe('Your turn');
  expect(await api.read(gameOf(page))).toMatchObject({ first: '*', moves: [] });
});

test('"Find an opponent" seeks anew while the last match runs', async () => {
  const terms = { variant: 'gomoku', totalSeconds: 300, incrementSeconds: 3 };
  const ann = await api.player('Ann');
  const last = bodyOf(await api.post('/v1/matches', terms, ann), 201);
  bodyOf(await api.post('/v1/matches', terms, await api.player()), 200);
  const page = await visit(`${api.url}/#/online`, { expected: /status of 404/, ...holding(api.url, ann) });
  await pressByKeyboard(page, 'Find an opponent');
  const unfinished = async () => (await api.get('/v1/me/games?finished=false', ann)).body.items;
  await expect.poll(unfinished).toMatchObject([{ guest: null }, { id: last.id }]);
  expect(await button(page, 'Stop looking').count()).toBe(1);
});
