import { expect, test } from 'vitest';
import { FIRST_SIDE_WINS, points, useApi } from '../support/api.js';
import { expectText, saveScreenshot, useBrowser } from './browser.js';
import {
  button,
  enter,
  expectUsable,
  holding,
  isInView,
  play,
  pressByKeyboard,
  SMALL_DARK_PHONE,
  stones,
  tabTo,
} from './page.js';

const api = useApi();
const visit = useBrowser();

const visitLocal = async (settings, options) =>
  visit(`${api.url}/#${(await api.create({ opponent: 'local', ...settings })).id}`, options);

/** Collects the pitches of the notes that the page plays from now on. */
async function listen(page) {
  await page.evaluate(`window.notes = [];
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) { notes.push(this.frequency.value); start.call(this, when); };
    null`);
  return () => page.evaluate('notes');
}

test('a move has a sound and a line a chord, until they are switched off, which a reload keeps', async () => {
  const page = await visitLocal({ moves: points(FIRST_SIDE_WINS.slice(0, 3)) }, SMALL_DARK_PHONE);
  const notes = await listen(page);
  await play(page, FIRST_SIDE_WINS[3]);
  await expect.poll(notes).toHaveLength(1);
  await play(page, FIRST_SIDE_WINS[4]);
  await expect.poll(async () => (await notes()).length).toBeGreaterThanOrEqual(4);

  await pressByKeyboard(page, 'Sound');
  await page.reload();
  expect(await button(page, 'Sound').getAttribute('aria-pressed')).toBe('false');
  const later = await listen(page);
  await pressByKeyboard(page, 'Undo');
  await expectText(page, '#status').toBe('Crosses to move');
  await play(page, FIRST_SIDE_WINS[4]);
  await expectUsable(page, 'won-silently');
  expect(await later()).toEqual([]);
});

test.each([
  ['host', 1],
  ['guest', -1],
])('looking back at a line, the chord for the %s goes in direction %i', async (seat, direction) => {
  const { game, ...seats } = await api.online();
  await api.play(game, FIRST_SIDE_WINS, [seats.host, seats.guest]);
  const page = await visit(`${api.url}/#${game.id}/4`, holding(api.url, seats[seat]));
  const notes = await listen(page);
  await pressByKeyboard(page, 'To the end');
  await expect.poll(notes).toHaveLength(3);
  const [first, , last] = await notes();
  expect(Math.sign(last - first)).toBe(direction);
});

test.each([
  ['no-preference', true],
  ['reduce', false],
])('with motion set to %s, whether the winning line is seen to be drawn is %s', async (reducedMotion, isDrawn) => {
  const moves = stones('d4 d5 e5 d6 f6 d7 g7 a1');
  const page = await visitLocal({ variant: 'gomoku8', moves }, { ...SMALL_DARK_PHONE, reducedMotion });
  await enter(page, 'h8');
  const styleOf = (line) =>
    ['animationName', 'animationDuration'].map((name) => globalThis.getComputedStyle(line)[name]);
  const [name, duration] = await page.locator('#overlay line').evaluate(styleOf);
  expect([name, parseFloat(duration) > 0.1]).toEqual(['draw', isDrawn]);
  await expectUsable(page, 'won-gomoku');
});

test("the formats are behind Save, so that a laptop shows the review's graph", async () => {
  const { id } = await api.create({ opponent: 'local', moves: points(FIRST_SIDE_WINS) });
  const page = await visit(`${api.url}/#${id}/4`, { viewport: { width: 1280, height: 720 } });
  await page.locator('#graph').waitFor();
  await saveScreenshot(page, 'graph');
  expect(await isInView(page.locator('#graph'))).toBe(true);
  expect(await page.getByText('which keeps the rules').isVisible()).toBe(false);

  await page.setViewportSize(SMALL_DARK_PHONE.viewport);
  await page.emulateMedia({ colorScheme: 'dark' });
  await tabTo(page, page.getByText('Save', { exact: true }));
  await page.keyboard.press('Enter');
  await tabTo(page, page.getByRole('link', { name: 'SGF' }));
  await expectUsable(page, 'save');
});
