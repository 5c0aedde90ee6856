import { expect, test } from 'vitest';
import { FIRST_SIDE_WINS, points, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import {
  button,
  expectAll,
  expectUsable,
  fillIn,
  follow,
  gameOf,
  play,
  press,
  pressByKeyboard,
  SMALL_DARK_PHONE,
  tabTo,
} from './page.js';

const api = useApi();
const visit = useBrowser();

/** A game that `[1, 3]` wins. */
const nearlyWon = (skill) => api.create({ ...skill, moves: points(FIRST_SIDE_WINS.slice(0, -1)) });
const chosenStep = (page) => page.locator('#ladder label:has(:checked)');

test('the first game is against the random computer, and one control leads from there to the expert', async () => {
  const page = await visit(api.url, SMALL_DARK_PHONE);
  await play(page, [1, 1]);
  expect(await api.read(gameOf(page))).toMatchObject({ level: 'random', strength: null });

  for (const [keys, name] of [
    [['ArrowRight', 'ArrowRight'], 'strength 2'],
    [['ArrowLeft', 'ArrowLeft', 'ArrowLeft'], 'expert'],
  ]) {
    await tabTo(page, page.getByRole('radio', { checked: true }));
    for (const key of keys) await page.keyboard.press(key);
    await pressByKeyboard(page, 'New game');
    await expectText(page, '#guest-name').toBe(`Computer (${name})`);
  }
});

test('a win climbs the ladder of its game, which a reload keeps, and offers the next step', async () => {
  const page = await visit(`${api.url}/#${(await nearlyWon({ strength: 3 })).id}`, SMALL_DARK_PHONE);
  await play(page, [1, 3]);
  await pressByKeyboard(page, 'Try strength 4');
  await expectText(page, '#guest-name').toBe('Computer (strength 4)');
  await page.reload();
  await expectAll(page, '#ladder .beaten').toEqual(['Random', '1', '2', '3']);
  await expectAll(page, '#climbed').toEqual(['You have beaten strength 3 at this game.']);
  expect(await chosenStep(page).textContent()).toBe('4');
  await page.locator('#ladder').scrollIntoViewIfNeeded();
  await expectUsable(page, 'ladder');

  await fillIn(page.locator('#setup'), { Game: 'infinite' });
  await expectAll(page, '#ladder .beaten').toEqual([]);
  await page.goto(`${api.url}/#${(await nearlyWon({ strength: 1 })).id}`);
  await expectText(page, '#guest-name').toBe('Computer (strength 1)');
  await play(page, [1, 3]);
  await fillIn(page.locator('#setup'), { Game: 'classic' });
  await expectAll(page, '#ladder .beaten').toHaveLength(4);
});

test('a win that was only opened, or that began in the middle of a game, climbs nothing', async () => {
  const { id } = await api.create({ strength: 9, moves: points(FIRST_SIDE_WINS) });
  const page = await visit(`${api.url}/#${id}/5`);
  await press(page, 'Try this move again');
  await expectText(page, '#status').toBe('Your turn');
  await play(page, [1, 3]);
  await expectText(page, '#status').toBe('You win!');
  expect(await page.getByRole('button', { name: /^Try/ }).count()).toBe(0);
  await page.goto(`${api.url}/#${id}`);
  await follow(page, 'Play');
  await expectText(page, '#climbed').toContain('Win to climb.');
});

test('after the last strength comes the expert, and after that nobody', async () => {
  const page = await visit(`${api.url}/#${(await nearlyWon({ strength: 20 })).id}`);
  await play(page, [1, 3]);
  await press(page, 'Try the expert');
  await expectText(page, '#guest-name').toBe('Computer (expert)');

  await page.goto(`${api.url}/#${(await api.create({ level: 'expert', moves: points(FIRST_SIDE_WINS) })).id}`);
  await button(page, 'Play again').waitFor();
  expect(await page.getByRole('button', { name: /^Try/ }).count()).toBe(0);
});

test('a finger that scrolls over the ladder chooses nothing', async () => {
  const page = await visit(api.url, { ...SMALL_DARK_PHONE, hasTouch: true, isMobile: true });
  const step = page.getByRole('radio', { name: '14' });
  await step.scrollIntoViewIfNeeded();
  const [{ x, y }, scrolled] = [await step.boundingBox(), await page.evaluate('scrollY')];
  const device = await page.context().newCDPSession(page);
  for (const [type, down] of [['touchStart', 10], ['touchMove', 40], ['touchMove', 90], ['touchEnd']])
    await device.send('Input.dispatchTouchEvent', { type, touchPoints: down ? [{ x: x + 10, y: y + down }] : [] });
  await expect.poll(() => page.evaluate('scrollY')).toBeLessThan(scrolled);
  expect(await chosenStep(page).textContent()).toBe('Random');
});
