import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { FIRST_SIDE_WINS, firstEmptyCell, points, useApi } from '../support/api.js';
import { expectAccessible, expectText, useBrowser } from './browser.js';
import { cellAt, clickCell, expectCell, gameOf, press, startGame } from './page.js';

const api = useApi();
const visit = useBrowser();

test('one click starts a game against the computer, and clicks in the corners of cells finish it', async () => {
  const page = await visit(api.url);
  await clickCell(page, 2, 2);
  let game = await api.read(gameOf(page));
  await expectCell(page, game.reply.row, game.reply.col).toBe('circle, last move');
  while (game.status === 'C') {
    await clickCell(page, ...firstEmptyCell(game), { position: { x: 8, y: 8 } });
    game = await api.read(game);
  }
  const words = { '*': 'You win!', '#': 'The computer wins!', Q: 'It is a draw.' };
  await expectText(page, '#status').toBe(words[game.status]);

  await press(page, 'Play again');
  await expectText(page, '#status').toBe('Your turn');
  expect(await api.read(gameOf(page))).toMatchObject({ first: '#', version: 1 });
});

test('a game is set up and won by keyboard alone, with its moves announced', async () => {
  const page = await visit(api.url);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const focused = () => page.evaluate('document.activeElement.id || document.activeElement.textContent');
  for (let stops = 0; (await focused()) !== 'opponent' && stops < 20; stops++) await keys('Tab');
  await keys('ArrowDown', 'Tab', 'Tab', 'Enter');
  await expectText(page, '#status').toBe('Crosses to move');

  const steps = [['ArrowUp', 'Home'], ['ArrowDown'], ['ArrowUp', 'ArrowRight'], ['ArrowDown'], ['PageUp', 'End']];
  for (const [index, [row, col]] of FIRST_SIDE_WINS.entries()) {
    await keys(...steps[index], index % 2 === 0 ? 'Enter' : 'Space');
    await expectText(page, '#announcer').toBe(`${['Crosses', 'Circles'][index % 2]} played row ${row}, column ${col}.`);
  }
  await expectText(page, '#status').toBe('Crosses win!');
  await expectCell(page, 1, 1).toBe('cross, winning line');
});

test('the mark that vanishes next is faded, goes, and returns on undo', async () => {
  const page = await visit(api.url);
  await startGame(page, { Game: 'infinite', Opponent: 'local' });
  for (const [row, col] of [
    [1, 1],
    [2, 1],
    [1, 2],
    [2, 2],
    [3, 3],
    [3, 1],
  ])
    await clickCell(page, row, col);
  await expectCell(page, 1, 1).toBe('cross, vanishes next');
  const opacity = () => cellAt(page, 1, 1).evaluate((cell) => globalThis.getComputedStyle(cell.firstChild).opacity);
  await expect.poll(opacity).toBe('0.35');

  await clickCell(page, 1, 3);
  await expectCell(page, 1, 1).toBe('empty');
  await expectText(page, '#announcer').toContain('The cross at row 1, column 1 vanished.');
  await press(page, 'Undo');
  await expectCell(page, 1, 1).toBe('cross, vanishes next');
});

test('a hint on a solved board judges every empty cell', async () => {
  const { id } = await api.create({
    opponent: 'local',
    moves: points([
      [2, 2],
      [1, 2],
      [1, 1],
    ]),
  });
  const page = await visit(`${api.url}/#${id}`);
  await expectText(page, '#status').toBe('Circles to move');
  await press(page, 'Hint');
  await expectCell(page, 3, 3).toBe('empty, best move, loss in 4');
  await expectCell(page, 3, 1).toBe('empty, loss in 2');
  expect(await page.locator('.verdict').count()).toBe(6);
  await expectAccessible(page);
});

test('it shows that the computer thinks, and a reload brings the game back', async () => {
  const page = await visit(api.url);
  await startGame(page, { Game: 'custom', Rows: '9', Columns: '12', 'In a row to win': '5', Level: 'expert' });
  let release;
  await page.route('**/moves', async (route) => route.continue(await new Promise((resolve) => (release = resolve))));
  await cellAt(page, 9, 12).click();
  await expectText(page, '#status').toBe('The computer is thinking…');
  await expect.poll(() => release).toBeDefined();
  release();
  await expectText(page, '#status').toBe('Your turn');

  await page.reload();
  await expectCell(page, 9, 12).toBe('cross');
  await press(page, 'Resign');
  await expectText(page, '#status').toBe('The computer wins by resignation.');
});

test('play goes on when the event of a move comes and its answer does not', async () => {
  const page = await visit(api.url);
  await startGame(page, { Opponent: 'local' });
  await page.route('**/moves', (route) => route.fetch(), { times: 1 });
  await clickCell(page, 1, 1);
  await clickCell(page, 2, 2);
  await expectCell(page, 2, 2).toBe('circle, last move');
});

test('a record opens from a file or as text, and a refusal is said in words', async () => {
  const page = await visit(api.url, { expected: /status of 422/ });
  await page.getByText('Open a record').click();
  const buffer = Buffer.from('Piskvorky 20x20, 11:11, 0\r\n20,19,5\r\n3,4,5\r\n');
  await page.getByLabel('A psq or pos file').setInputFiles({ name: 'game.psq', mimeType: 'text/plain', buffer });
  await expectCell(page, 19, 20).toBe('cross');

  await page.getByLabel('Or paste one').fill('h8h8');
  await press(page, 'Open');
  await expectText(page, '#notice').toMatch(/move 2.*occupied/i);
  await page.getByLabel('Or paste one').fill('h8i9');
  await press(page, 'Open');
  await expectCell(page, 9, 9).toBe('circle, last move');

  await page.getByLabel('Its rules').selectOption('classic');
  await page.getByLabel('Or paste one').fill('a1a2b1b2c1');
  await press(page, 'Open');
  await expectText(page, '#status').toBe('Crosses win!');
});

test('a dead link says so, and leaves a page that works', async () => {
  const page = await visit(`${api.url}/#nothing`, { expected: /status of 404/ });
  await expectText(page, '#notice').toBe('There is no game at this link.');
  await clickCell(page, 1, 1);
});

test.each(['light', 'dark'])(
  'the largest board fits a phone and is accessible, in the %s theme',
  async (colorScheme) => {
    const { id } = await api.create({ rules: { rows: 26, cols: 26, winLength: 5 }, moves: points([[26, 26]]) });
    const page = await visit(`${api.url}/#${id}`, { colorScheme, viewport: { width: 360, height: 740 } });
    const { x, width } = await cellAt(page, 26, 26).boundingBox();
    expect(x + width).toBeLessThanOrEqual(360);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    await expectAccessible(page);
  },
);

test('the page and all it loads are under 60 KB gzipped', async () => {
  const page = await visit(api.url);
  const urls = await page.evaluate(`performance.getEntriesByType('resource').map(({ name }) => name)`);
  const files = [api.url, ...urls.filter((url) => !url.includes('/v1/'))];
  const sizes = await Promise.all(files.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length));
  expect(files.join()).toMatch(/page\.js/);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(60_000);
});
