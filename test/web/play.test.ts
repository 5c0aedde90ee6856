import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { points, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import {
  button,
  cellAt,
  expectCell,
  fillIn,
  gameOf,
  isInView,
  PHONE,
  play,
  press,
  resign,
  startGame,
  stones,
} from './page.js';
import { startRelay } from './relay.js';

const api = useApi();
const visit = useBrowser();

const visitGame = async (settings, options) => visit(`${api.url}/#${(await api.create(settings)).id}`, options);

test('every preset without gravity starts from the form, gomoku and its kin with stones and letters', async () => {
  const page = await visit(api.url);
  for (const { name, rules } of (await api.get('/v1/variants')).body.items.filter(({ rules }) => !rules.gravity)) {
    await startGame(page, { Game: name, Opponent: 'local' });
    const [cell, figure] = rules.winLength === 5 ? ['c2', 'black'] : [[2, 3], 'cross'];
    await cellAt(page, cell).click({ position: { x: 8, y: 8 } });
    await expectCell(page, cell).toBe(`${figure}, last move`);
    await expect.poll(() => api.read(gameOf(page))).toMatchObject({ variant: name, moves: [{ row: 2, col: 3 }] });
  }
  await expectText(page, '#column-labels').toBe('abcdefghijklmno');
  await expectText(page, '#status').toBe('White to move');
});

test('the form keeps its settings, and the first click by keyboard keeps its place', async () => {
  const page = await visit(api.url);
  await fillIn(page.locator('#setup'), { Game: 'gomoku8', Opponent: 'local' });
  await page.reload();
  await cellAt(page, 'h8').press('Enter');
  await expectText(page, '#status').toBe('White to move');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Enter');
  await expectCell(page, 'g8').toBe('white, last move');

  await fillIn(page.locator('#setup'), { Game: 'classic' });
  expect(await page.getByLabel('Who starts').locator('option').allTextContents()).toEqual(['Crosses', 'Circles']);
});

test("settings that contradict each other are refused in the form's own words", async () => {
  const page = await visit(api.url, { expected: /status of 422/ });
  const custom = { Rows: '3', Columns: '3', 'Marks a side keeps': '9', 'A longer run wins too': false };
  await fillIn(page.locator('#setup'), { Game: 'custom', ...custom });
  await press(page, 'New game');
  await expectText(page, '#setup .notice').toBe(
    '“In a row to win” cannot be more than the longer side of the board. ' +
      '“Marks a side keeps” must be at least “In a row to win”, and less than half the cells. ' +
      'When marks vanish, tick “A longer run wins too”.',
  );
});

test('the mark that vanishes next is faded, goes, and returns on undo', async () => {
  const moves = points([
    [1, 1],
    [2, 1],
    [1, 2],
    [2, 2],
    [3, 3],
    [3, 1],
  ]);
  const page = await visitGame({ variant: 'infinite', opponent: 'local', moves });
  await expectCell(page, [1, 1]).toBe('cross, vanishes next');
  const opacity = () => cellAt(page, [1, 1]).evaluate((cell) => globalThis.getComputedStyle(cell.firstChild).opacity);
  await expect.poll(opacity).toBe('0.35');

  await play(page, [1, 3]);
  await expectCell(page, [1, 1]).toBe('empty');
  await expectText(page, '#announcer').toContain('The cross at row 1, column 1 vanished.');
  await press(page, 'Undo');
  await expectCell(page, [1, 1]).toBe('cross, vanishes next');
  await expectText(page, '#announcer').toBe('The move was taken back.');
});

test('a hint on a solved board judges every empty cell, and goes with the next move', async () => {
  const page = await visitGame({
    opponent: 'local',
    moves: points([
      [2, 2],
      [1, 2],
      [1, 1],
    ]),
  });
  await press(page, 'Hint');
  await expectCell(page, [3, 3]).toBe('empty, best move, loss in 4');
  await expectCell(page, [3, 1]).toBe('empty, loss in 2');
  expect(await page.locator('.verdict').count()).toBe(6);
  await play(page, [3, 3]);
  expect(await page.locator('.verdict').count()).toBe(0);
});

test('renju marks a forbidden cell, and says why', async () => {
  const page = await visitGame({ variant: 'renju', opponent: 'local', moves: stones('f8 a1 g8 c1 h6 e1 h7 g1') });
  await expectCell(page, 'h8').toBe('empty, forbidden, double three');
  await cellAt(page, 'h8').click({ force: true });
  await expectText(page, '#notice').toBe('Black may not play there: it would make a double three.');
  await play(page, 'o15');
  await expectCell(page, 'h8').toBe('empty');
  await expectText(page, '#notice').toBe('');
});

test('swap2 at one screen: three stones, two more, and the first player takes white', async () => {
  const page = await visit(api.url);
  await startGame(page, { Game: 'standard', 'Open by swap2': true, Opponent: 'local' });
  await play(page, 'h8');
  await expectText(page, '#status').toBe('First player: place a white stone');
  await play(page, 'i9', 'g7');
  await expectText(page, '#status').toBe('Second player: choose a colour');
  await press(page, 'Place two more');
  await play(page, 'a1', 'b2');
  await expectText(page, '#status').toBe('First player: choose a colour');
  expect(await button(page, 'Place two more').count()).toBe(0);
  await press(page, 'Take white');
  await expectText(page, '#status').toBe('White to move');
  await expectCell(page, 'h8').toBe('black');
  expect(await api.read(gameOf(page))).toMatchObject({ first: '#', taken: ['placeTwo', 'white'] });
});

test('swap2 against the computer: it opens, and answers as white when you take black', async () => {
  const page = await visitGame({ variant: 'gomoku', openingRule: 'swap2', first: '#' });
  await expectText(page, '#status').toBe('Your turn: choose a colour');
  await press(page, 'Take black');
  await expectText(page, '#status').toBe('Your turn');
  expect(await page.locator('#moves li').count()).toBe(4);
  expect(await page.locator('#sides .active').getByRole('img').getAttribute('aria-label')).toBe('black');
});

test('it shows that the computer thinks, and a reload brings the game back', async () => {
  const relay = await startRelay(api.url);
  const page = await visit(relay.url);
  await startGame(page, { Game: 'custom', Rows: '9', Columns: '12', 'In a row to win': '4' });
  const release = relay.hold(/POST .*moves/);
  await cellAt(page, [9, 12]).click();
  await expectText(page, '#status').toBe('The computer is thinking…');
  release();
  await expectText(page, '#status').toBe('Your turn');

  await page.reload();
  await expectCell(page, [9, 12]).toBe('cross');
  await resign(page);
  await expectText(page, '#status').toBe('The computer wins by resignation.');
});

test('a zoomed board on a phone follows the reply and the hint', async () => {
  const game = await api.create({ variant: 'gomoku', opponent: 'local', moves: stones('a1 h8 b1 h10 c1 f8') });
  const page = await visit(`${api.url}/#${game.id}`, PHONE);
  const isShown = (cell) => isInView(cellAt(page, cell));
  await press(page, 'Zoom');
  await api.move(game, 1, 4);
  await api.move(game, 15, 15);
  await expect.poll(() => isShown('o15')).toBe(true);
  expect(await isShown('e1')).toBe(false);

  await press(page, 'Hint');
  await expectCell(page, 'e1').toContain('best move');
  await expect.poll(() => isShown('e1')).toBe(true);
  await page.locator('#moves button').last().click();
  await expectText(page, '#status').toBe('Move 8 of 8');
  expect([await isShown('o15'), await isShown('a1')]).toEqual([true, false]);
});

test('a game that is saved and opened again has the same rules, sides and result', async () => {
  const page = await visitGame({ variant: 'caro', opponent: 'local', first: '#', moves: stones('h8 i9 g7') });
  await resign(page);
  await expectText(page, '#status').toBe('Black wins by resignation.');
  await expectText(page, '#save').toMatch(/without the computer, clocks or swap2.*psq keeps .* renju or caro/);
  const saved = await api.read(gameOf(page));
  await page.getByText('Save', { exact: true }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'SGF' }).click(),
  ]);

  await page.getByText('Open a record').click();
  const file = {
    name: download.suggestedFilename(),
    mimeType: 'text/plain',
    buffer: readFileSync(await download.path()),
  };
  await page.getByLabel('An SGF, psq or pos file').setInputFiles(file);
  await expect.poll(() => gameOf(page).id).not.toBe(saved.id);
  const { rules, first, moves, status, outcome } = saved;
  expect(await api.read(gameOf(page))).toMatchObject({ rules, first, moves, status, outcome });
  await expectText(page, '#status').toBe('Black wins by resignation.');
});

test("a pasted record opens under chosen rules, and a refusal names the move in a player's words", async () => {
  const page = await visit(api.url, { expected: /status of 422/ });
  const open = async (choices) => {
    await fillIn(page.locator('#record'), choices);
    await press(page, 'Open');
  };
  await page.getByText('Open a record').click();
  await open({ 'Or paste one': 'h8z9' });
  await expectText(page, '#record .notice').toMatch(
    /^Move 2 .* off the board .*; correct it, or choose rules with more rows and cols\.$/,
  );
  await open({ 'Or paste one': 'a1a2b1b2c1', 'Its rules': 'classic', 'Row 1 is at the bottom': true });
  await expectText(page, '#status').toBe('Crosses win!');
  await expectCell(page, [3, 1]).toBe('cross, winning line');
});

test('a dead link says so, and leaves a page that works', async () => {
  const page = await visit(`${api.url}/#nothing`, { expected: /status of 404/ });
  await expectText(page, '#notice').toBe('There is no game at this link.');
  await play(page, [1, 1]);
});
