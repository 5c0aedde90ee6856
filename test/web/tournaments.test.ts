import { expect, test } from 'vitest';
import { bodyOf, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import { button, expectAll, fillIn, follow, gameOf, holding, press, pressByKeyboard, resign } from './page.js';

const api = useApi();
const visit = useBrowser();

async function startTournament(settings, organiser, entrants) {
  const request = { name: 'Evening', totalSeconds: 600, dropIn: true, ...settings };
  const { id } = bodyOf(await api.post('/v1/tournaments', request, organiser), 201);
  for (const entrant of entrants) await api.post(`/v1/tournaments/${id}/join`, undefined, entrant);
  await api.post(`/v1/tournaments/${id}/start`, undefined, organiser);
  return id;
}

test('a tournament is made, joined by its link and started, and takes its players from game to game', async () => {
  const ann = await visit(`${api.url}/#/tournaments`);
  await fillIn(ann.locator('#new-tournament'), { 'Its name': '<b>Cup</b>', Game: 'classic', 'Your name': 'Ann' });
  await press(ann, 'Create the tournament');
  await expectText(ann, '#tournament h2').toBe('<b>Cup</b>');
  expect(await button(ann, 'Start the tournament').isEnabled()).toBe(false);
  const link = await ann.locator('#link').inputValue();

  const [bob, spectator] = [await visit(link), await visit(link)];
  await fillIn(bob.locator('#join'), { 'Your name': 'Bob' });
  await press(bob, 'Join the tournament');
  await expectText(ann, '#state').toBe('Open to join, with 2 players.');
  // Wherever on the site a player waits.
  await bob.getByRole('link', { name: 'Play', exact: true }).click();
  await press(ann, 'Start the tournament');

  const played = [];
  for (const points of ['1', '2']) {
    await expect.poll(() => played.includes(gameOf(bob).id) || gameOf(bob).id).toMatch(/^\w+$/);
    await expect.poll(() => gameOf(ann)).toEqual(gameOf(bob));
    played.push(gameOf(bob).id);
    await resign(bob);
    await expect
      .poll(() => spectator.locator('#standings tbody tr:first-child td').allTextContents())
      .toEqual(['1', 'Ann', points, '0', `${points}–0–0`]);
  }
  await expectText(bob, '#next p >> nth=0').toBe('The tournament is over. Ann wins.');
  await button(bob, 'Play again').waitFor();
  await follow(ann, 'The tournament');
  await expectText(ann, '#state').toBe('Finished. Ann wins.');
  await expectAll(ann, '#games .title').toEqual(Array(2).fill('You beat Bob without play'));
});

test('a player leaves, and the organiser deletes a tournament after being asked', async () => {
  const organiser = await api.player('Olga');
  const { id } = bodyOf(await api.post('/v1/tournaments', { name: 'Open', moveSeconds: 30 }, organiser), 201);
  const page = await visit(`${api.url}/#/tournaments`, { expected: /status of 404/, ...holding(api.url, organiser) });
  await page.getByRole('link', { name: 'Open to join' }).click();
  await button(page, 'Join the tournament').dblclick();
  await expectText(page, '#standings li').toBe('Olga');
  // However slow a second click on Join is, it lands on a button that only asks.
  await press(page, 'Leave the tournament');
  await press(page, 'No');
  expect((await api.get(`/v1/tournaments/${id}`)).body.standings).toHaveLength(1);
  await press(page, 'Leave the tournament');
  await press(page, 'Yes, leave');
  await expectText(page, '#state').toBe('Open to join, with 0 players.');

  await press(page, 'Delete the tournament');
  await press(page, 'Yes, delete it for everyone');
  await expectText(page, '#own-tournaments').toContain('None yet.');
  await page.goto(`${api.url}/#/tournaments/${id}`);
  await expectText(page, '#notice').toContain('There is no tournament at this link.');
});

test('a tournament is drop-in unless that is switched off, and a long name is told its own limit', async () => {
  const page = await visit(`${api.url}/#/tournaments`, { expected: /status of 422/ });
  const form = page.locator('#new-tournament');
  await fillIn(form, { 'Its name': 'x'.repeat(81), 'Your name': 'Olga' });
  await press(page, 'Create the tournament');
  await expectText(page, '#new-tournament .notice').toContain('80 for a tournament');
  await fillIn(form, { 'Its name': 'Club' });
  await expectText(page, '#new-tournament .notice').toBe('');
  await press(page, 'Create the tournament');
  await expectText(page, '#tournament').toContain('Players may join late');

  await follow(page, 'Tournaments');
  await fillIn(form, { 'Its name': 'Cup', 'Players may join late and take breaks': false });
  await press(page, 'Create the tournament');
  await expectText(page, '#tournament h2').toBe('Cup');
  await expectText(page, '#tournament').not.toContain('Players may join late');
});

test('by keyboard, a latecomer joins, takes a break and withdraws, and the organiser removes a player', async () => {
  const [olga, ann, bob, cleo] = await Promise.all(['Olga', 'Ann', 'Bob', 'Cleo'].map((name) => api.player(name)));
  const id = await startTournament({}, olga, [ann, bob]);
  const organiser = await visit(`${api.url}/#/tournaments/${id}`, holding(api.url, olga));
  const page = await visit(`${api.url}/#/tournaments/${id}`, holding(api.url, cleo));
  await pressByKeyboard(page, 'Join the tournament');
  await expectText(page, '#entered').toContain('You have 4 games left');
  await pressByKeyboard(page, 'Take a break');
  await expectText(page, '#entered').toContain('You are on a break');
  await expectAll(organiser, '#standings .who:has(.away)').toEqual(['Cleoon a break']);

  await fillIn(organiser, { 'Player to remove': bob.id });
  await pressByKeyboard(organiser, 'Remove the player');
  await pressByKeyboard(organiser, 'Yes, remove');
  await expectAll(organiser, '#standings .who:has(.away)').toContain('Bobremoved');
  await expectText(organiser, '#games .title').toMatch(/ without play$/);

  await pressByKeyboard(page, 'End the break');
  await expectText(page, '#next p >> nth=0').toBe('After this game you have 1 more.');
  await follow(page, 'The tournament');
  await pressByKeyboard(page, 'Withdraw');
  await pressByKeyboard(page, 'Yes, withdraw');
  await expectText(page, '#state').toBe('Finished. Ann wins.');
  await expectAll(page, '#standings tbody tr:first-child td').toEqual(['1', 'Ann', '4', '0', '4–0–0']);
});

test('a game of a running tournament offers a break and no rematch, and tells of a deletion', async () => {
  const [olga, ann] = [await api.player('Olga'), await api.player('Ann')];
  const id = await startTournament({}, olga, [olga, ann]);
  const page = await visit(api.url, { expected: /status of 404/, ...holding(api.url, ann) });
  await press(page, 'Take a break');
  await expectText(page, '#status').toBe('The game was put back, and does not count.');
  await expectText(page, '#next').toContain('You are on a break');
  expect(await button(page, 'Play again').count()).toBe(0);

  await api.delete(`/v1/tournaments/${id}`, olga);
  await expectText(page, '#next').toBe('The tournament was deleted, so no more games come.');
});

test('the organiser finishes it, and a leader who was removed has not won', async () => {
  const [olga, ann, bob, cleo] = await Promise.all(['Olga', 'Ann', 'Bob', 'Cleo'].map((name) => api.player(name)));
  const id = await startTournament({}, olga, [ann, bob, cleo]);
  const path = `/v1/tournaments/${id}`;
  await api.post(`${path}/pause`, undefined, cleo);
  const resignFor = async (player) => api.act((await api.get(`${path}/games`)).body.items[0], 'resign', player);
  await resignFor(bob);
  const page = await visit(`${api.url}/#/tournaments/${id}`, holding(api.url, olga));
  await press(page, 'Finish the tournament');
  await press(page, 'Yes, finish');
  await expectText(page, '#state').toBe('Finishing: the games that are running are the last.');
  await api.delete(`${path}/players/${ann.id}`, olga);
  await expectText(page, '#state').toBe('Finished. Bob wins.');
});

test('a second player of the browser joins for themselves, and "Leave?" does not turn into "Withdraw?"', async () => {
  const [olga, ann, bob] = await Promise.all(['Olga', 'Ann', 'Bob'].map((name) => api.player(name)));
  const { id } = bodyOf(await api.post('/v1/tournaments', { name: 'Club', moveSeconds: 600, dropIn: true }, olga), 201);
  const act = (action, player) => api.post(`/v1/tournaments/${id}/${action}`, undefined, player);
  await act('join', ann);
  const page = await visit(`${api.url}/#/tournaments/${id}`, holding(api.url, bob, ann));
  await press(page, 'Join the tournament');
  await press(page, 'Leave the tournament');
  await act('pause', bob);
  await act('start', olga);
  await button(page, 'Withdraw').waitFor();
  await expectAll(page, '#tournament .question').toEqual([]);
});
