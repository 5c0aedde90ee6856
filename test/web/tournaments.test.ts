import { expect, test } from 'vitest';
import { bodyOf, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import { button, fillIn, gameOf, holding, press, resign } from './page.js';

const api = useApi();
const visit = useBrowser();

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
      .toEqual(['1', 'Ann', points, `${points}–0–0`]);
  }
  await ann.getByRole('link', { name: 'The tournament' }).click();
  await expectText(ann, '#state').toBe('Finished. Ann wins.');
  await expect.poll(() => ann.locator('#games .title').allTextContents()).toEqual(['You beat Bob', 'You beat Bob']);
});

test('a player leaves, and the organiser deletes a tournament after being asked', async () => {
  const organiser = await api.player('Olga');
  const { id } = bodyOf(await api.post('/v1/tournaments', { name: 'Open', moveSeconds: 30 }, organiser), 201);
  const page = await visit(`${api.url}/#/tournaments`, { expected: /status of 404/, ...holding(api.url, organiser) });
  await page.getByRole('link', { name: 'Open to join' }).click();
  await press(page, 'Join the tournament');
  await expectText(page, '#standings li').toBe('Olga');
  await press(page, 'Leave the tournament');
  await expectText(page, '#state').toBe('Open to join, with 0 players.');

  await press(page, 'Delete the tournament');
  await press(page, 'Yes, delete it for everyone');
  await expectText(page, '#own-tournaments').toContain('None yet.');
  await page.goto(`${api.url}/#/tournaments/${id}`);
  await expectText(page, '#notice').toContain('There is no tournament at this link.');
});
