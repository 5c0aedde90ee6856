import { expect, test } from 'vitest';
import { useApi } from '../support/api.js';
import { EVERY_IMPACT, expectAccessible, expectText, saveScreenshot, useBrowser } from './browser.js';
import { cellAt, expectAll, expectCell, fillIn, gameOf, PHONE, play, press, settle, tabTo } from './page.js';

const api = useApi();
const visit = useBrowser();

const local = (columns) =>
  api.create({ variant: 'connect4', opponent: 'local', moves: Array.from(columns, (col) => ({ col: Number(col) })) });
const ghostOf = (page) =>
  page.locator('.cell:has(.ghost)').evaluateAll((cells) => cells.map(({ dataset }) => dataset.cell));

test('a click anywhere in a column drops a disc, on the first screen too, and shows beforehand where it lands', async () => {
  const page = await visit(api.url);
  await fillIn(page.locator('#setup'), { Game: 'connect4', Opponent: 'local' });
  await expectText(page, '#status').toBe('Pick a column to start');
  await cellAt(page, [1, 4]).click();
  await expectCell(page, [6, 4]).toBe('red, last move');
  await expectText(page, '#status').toBe('Yellow to move');

  await cellAt(page, [6, 4]).hover();
  await expect.poll(() => ghostOf(page)).toEqual(['5 4']);
  await play(page, [6, 4], [2, 5], [1, 5], [3, 6], [3, 6], [1, 7]);
  await expectText(page, '#status').toBe('Red wins!');
  await expectAll(page, '#moves button').toEqual(['14', '24', '35', '45', '56', '66', '77']);
  expect(await ghostOf(page)).toEqual([]);
  await settle(page);
  await saveScreenshot(page, 'connect4-won');
  await expectAccessible(page, EVERY_IMPACT);
});

test('a double click drops one disc, however quick the server is', async () => {
  const page = await visit(`${api.url}/#${(await local('')).id}`);
  await play(page, [1, 5]);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await play(page, [1, 6]);
  await expectAll(page, '#moves button').toEqual(['15', '26']);
});

test('the arrow keys choose a column, and a full one takes no disc', async () => {
  const game = await local('333333');
  const page = await visit(`${api.url}/#${game.id}`);
  await tabTo(page, page.locator('#board [tabindex="0"]'));
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Enter');
  await expectText(page, '#notice').toBe('That column is full.');
  await page.keyboard.press('ArrowLeft');
  await expect.poll(() => ghostOf(page)).toEqual(['6 2']);
  await page.keyboard.press('Enter');
  await expectText(page, '#announcer').toBe('Red played column 2.');
});

test.each([
  ['no-preference', true],
  ['reduce', false],
])('with motion set to %s, whether a disc is seen to fall is %s', async (reducedMotion, falls) => {
  const page = await visit(`${api.url}/#${(await local('4')).id}`, { reducedMotion });
  const styleOf = (disc) =>
    ['animationName', 'animationDuration'].map((name) => globalThis.getComputedStyle(disc)[name]);
  const [name, duration] = await page.locator('#board .red').evaluate(styleOf);
  expect([name, parseFloat(duration) > 0.1]).toEqual(['fall', falls]);
});

test('on a phone, a hint says what each column leads to, and a tap plays one', async () => {
  const game = await local('444444333333555555');
  const page = await visit(`${api.url}/#${game.id}`, { ...PHONE, hasTouch: true });
  await press(page, 'Hint');
  await expectText(page, '#advice').toMatch(/^Best is column \d/);
  expect(await page.locator('.verdict:visible').count()).toBe(4);
  await settle(page);
  await saveScreenshot(page, 'connect4-hint');
  await cellAt(page, [1, 7]).tap();
  await expect.poll(async () => (await api.read(gameOf(page))).moves.at(-1)).toMatchObject({ row: 6, col: 7 });
  expect(await ghostOf(page)).toEqual([]);
});
