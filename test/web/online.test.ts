import { expect, test } from 'vitest';
import { FIRST_SIDE_WINS, startApi } from '../support/api.js';
import { tempPath } from '../support/files.js';
import { expectAccessible, expectText, useBrowser } from './browser.js';
import { cellAt, clickCell, expectCell, gameOf, press, startGame } from './page.js';

const MARKUP = '<img src=x onerror=alert(1)>';

const visit = useBrowser();

async function join(page, name) {
  await page.locator('#join').getByLabel('Your name').fill(name);
  await press(page, 'Join the game');
}

test('two people meet in the lobby and play while a third watches, and a name stays text', async () => {
  const api = await startApi();
  const host = await visit(api.url);
  await startGame(host, { Opponent: 'online', 'Your name': MARKUP, 'Time for a move': '120' });
  await expectText(host, '#status').toBe('Waiting for an opponent…');
  await expectAccessible(host);

  const guest = await visit(api.url);
  await guest.locator('#lobby').getByText(MARKUP).click();
  await expectText(guest, '#terms').toBe('3 × 3, 3 in a row, 2:00 a move');
  await join(guest, 'Guest');
  await expectText(host, '#status').toBe('Your turn');
  await expectText(guest, '#cross-name').toBe(MARKUP);
  await expectText(guest, '#clock').toMatch(/^1:\d\d$/);
  expect(await guest.locator('main img').count()).toBe(0);
  expect(await host.getByRole('button', { name: 'Hint' }).count()).toBe(0);

  const spectator = await visit(await host.locator('#link').inputValue());
  await expectText(spectator, '#status').toContain('You are watching.');
  expect(await cellAt(spectator, 1, 1).isEnabled()).toBe(false);

  await guest.reload();
  for (const [index, [row, col]] of FIRST_SIDE_WINS.entries()) await clickCell([host, guest][index % 2], row, col);
  await expectText(host, '#status').toBe('You win!');
  await expectText(guest, '#status').toContain(MARKUP);
  await expectCell(spectator, 1, 3).toBe('cross, last move, winning line');
  await expectAccessible(guest);

  await press(guest, 'Play again');
  await press(host, 'Play the rematch');
  await expectText(guest, '#status').toBe('Your turn');
  await expect.poll(() => gameOf(host)).toEqual(gameOf(guest));
});

test('a game that was left is found again, and a double click on Resign does not offer a rematch', async () => {
  const api = await startApi();
  const host = await api.player('W'.repeat(40));
  const game = await api.create({ opponent: 'online', first: '#' }, host);
  const page = await visit(`${api.url}/#${game.id}`, { viewport: { width: 360, height: 740 } });
  await join(page, 'Ann');
  await expectText(page, '#status').toBe('Your turn');
  await page.goto(api.url);
  await page.getByRole('link', { name: 'Your turn against WWW' }).click();
  await expectText(page, '#circle-name').toBe('Ann (you)');
  expect(await page.locator('#circle-name').evaluate((name) => name.scrollWidth - name.clientWidth)).toBe(0);

  await press(page, 'Resign');
  await page.getByRole('button', { name: 'Play again' }).dispatchEvent('click', { detail: 2 });
  await expectText(page, '#status').toContain('wins by resignation');
  await page.reload();
  await expectText(page, '#again').toBe('Play again');
  expect((await api.read(game)).rematchId).toBeNull();
});

test('a hidden tab gives up its stream, and its title still tells of a move', async () => {
  const api = await startApi();
  const host = await api.player();
  const game = await api.create({ opponent: 'online' }, host);
  const page = await visit(`${api.url}/#${game.id}`);
  await join(page, 'Guest');
  await expectText(page, '#status').toContain('is to move');
  await page.evaluate(`Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'))`);
  await expect.poll(() => api.streams.count).toBe(0);
  await api.move(game, 1, 1, host);
  await expect.poll(() => page.title()).toContain('Your turn');
});

test('a clock that runs out ends the game on the page', async () => {
  const api = await startApi();
  const { id } = await api.create({ opponent: 'online', moveSeconds: 1 }, await api.player());
  const page = await visit(`${api.url}/#${id}`);
  await join(page, 'Guest');
  await expectText(page, '#status').toBe('The game was abandoned.');
});

test('a lost connection is said in words, and a move made meanwhile is played once when it returns', async () => {
  const database = tempPath();
  const first = await startApi({ database });
  const page = await visit(first.url, { expected: /net::ERR_/ });
  await startGame(page, { Opponent: 'local' });
  await first.stop();
  await expectText(page, '#notice').toContain('The connection to the server is lost.');
  await cellAt(page, 1, 1).click();

  const second = await startApi({ database, port: Number(new URL(first.url).port) });
  await expectText(page, '#notice').toBe('');
  await expectText(page, '#status').toBe('Circles to move');
  expect((await second.move(gameOf(page), 3, 3)).body.moves).toHaveLength(2);
  await expectCell(page, 3, 3).toBe('circle, last move');
});
