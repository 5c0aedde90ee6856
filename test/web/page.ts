import { expect } from 'vitest';
import { EVERY_IMPACT, expectAccessible, saveScreenshot } from './browser.js';

/* What a person does on the page, by the labels that they see or hear. */

export const PHONE = { viewport: { width: 390, height: 844 } };
export const SMALL_PHONE = { viewport: { width: 360, height: 560 } };
export const SMALL_DARK_PHONE = { ...SMALL_PHONE, colorScheme: 'dark' };

export const LOST = 'The connection to the server is lost. Trying again…';

/** A cell is `[row, col]`, or with stones a name such as `h8`. */
export function cellAt(page, cell) {
  const name = typeof cell === 'string' ? cell : `row ${cell[0]}, column ${cell[1]}`;
  return page.locator(`#board [aria-label^="${name}:"]`);
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** What has just appeared takes no click until its animation ends. */
export const settle = (page) =>
  page.evaluate('Promise.allSettled(document.getAnimations().map((each) => each.finished))');

/** It waits first, since Playwright scrolls the page about when a click does not get through. */
export async function press(page, name) {
  await button(page, name).waitFor();
  await settle(page);
  await button(page, name).click();
}

/** Plays a cell by keyboard, whether or not the board would take it. */
export const enter = (page, cell) => cellAt(page, cell).press('Enter');

/** Once the page is at rest: it fits the screen's width, and axe-core finds nothing. */
export async function expectUsable(page, name) {
  await settle(page);
  await saveScreenshot(page, name);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(page.viewportSize().width);
  await expectAccessible(page, EVERY_IMPACT);
}

/** Waits until a sentence is said, and is in view. */
export async function expectTold(page, selector, text) {
  const sentence = page.locator(selector).filter({ hasText: text });
  await expect.poll(() => page.locator(selector).allTextContents()).toContainEqual(expect.stringContaining(text));
  await expect.poll(() => isInView(sentence)).toBe(true);
}

export function expectCell(page, cell) {
  return expect.poll(async () => (await cellAt(page, cell).getAttribute('aria-label')).split(': ')[1]);
}

/** The board on the page, written as the API writes that of a game with crosses and circles. */
export function expectBoard(page) {
  const read = (rows) =>
    rows.map((row) =>
      [...row.querySelectorAll('button')]
        .map(({ ariaLabel }) => (/: cross/.test(ariaLabel) ? '*' : /: circle/.test(ariaLabel) ? '#' : '.'))
        .join(''),
    );
  return expect.poll(() => page.locator('#board [role=row]').evaluateAll(read));
}

export function gameOf(page) {
  return { id: new URL(page.url()).hash.slice(1).split('/')[0] };
}

export async function fillIn(form, choices) {
  for (const [label, value] of Object.entries(choices)) {
    const field = form.getByLabel(label, { exact: true });
    if (label === 'Strength') await form.getByRole('radio', { name: value, exact: true }).check();
    else if (typeof value === 'boolean') await field.setChecked(value);
    else if ((await field.evaluate(({ tagName }) => tagName)) === 'SELECT') await field.selectOption(value);
    else await field.fill(value);
  }
}

/** Fills in the form for a new game, and starts it. */
export async function startGame(page, choices) {
  const before = page.url();
  await fillIn(page.locator('#setup'), choices);
  await press(page, 'New game');
  await expect.poll(() => page.url()).not.toBe(before);
}

/** Clicks each cell once it may be played, and waits until the move is listed. */
export async function play(page, ...cells) {
  const moves = page.locator('#moves li');
  for (const cell of cells) {
    await page.locator('#board [aria-disabled=false]').first().waitFor();
    const before = await moves.count();
    await cellAt(page, cell).click();
    await expect.poll(() => moves.count()).toBeGreaterThan(before);
  }
}

export async function join(page, name) {
  await page.locator('#join').getByLabel('Your name').fill(name);
  await press(page, 'Join the game');
}

export async function resign(page) {
  await press(page, 'Resign');
  await press(page, 'Yes, resign');
}

export const follow = (page, name) => page.getByRole('link', { name, exact: true }).click();

export const expectAll = (page, selector) => expect.poll(() => page.locator(selector).allTextContents());

/** Tabs to a control and presses Enter, as someone without a pointer would. */
export async function pressByKeyboard(page, name) {
  await tabTo(page, button(page, name));
  await page.keyboard.press('Enter');
}

export async function tabTo(page, control) {
  await control.waitFor();
  for (let stops = 0; stops < 60; stops++) {
    if (await control.evaluate((element) => element.matches(':focus'))) return;
    await page.keyboard.press('Tab');
  }
  expect.fail('The Tab key does not reach this control.');
}

/** Whether all of an element is on the screen, with nothing over its corners. */
export function isInView(locator) {
  return locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const corners = [left + 14, right - 14].flatMap((x) => [top + 3, bottom - 3].map((y) => [x, y]));
    const isOnScreen = top >= -1 && bottom <= globalThis.innerHeight + 1;
    return isOnScreen && corners.every(([x, y]) => element.contains(globalThis.document.elementFromPoint(x, y)));
  });
}

/** Options for a visit by someone whose browser holds these players, stored as release 0.1.0 stored them. */
export function holding(url, ...players) {
  const localStorage = [{ name: 'inarow.players', value: JSON.stringify(players) }];
  return { storageState: { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] } };
}

export async function storedPlayers(page) {
  return JSON.parse(await page.evaluate(`localStorage.getItem('inarow.players')`));
}

/** Moves in the API's form, from names such as `h8`. */
export function stones(names) {
  return names.split(' ').map((name) => ({ row: Number(name.slice(1)), col: name.charCodeAt(0) - 96 }));
}
