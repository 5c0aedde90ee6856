import { expect, test } from 'vitest';
import { useApi } from '../support/api.js';
import { expectText, saveScreenshot, useBrowser } from './browser.js';
import { button, holding, isInView, press, settle, SMALL_PHONE } from './page.js';

const api = useApi();
const visit = useBrowser();

const SIZES = [SMALL_PHONE.viewport, { width: 640, height: 360 }];

async function expectInView(page, name, ...locators) {
  await locators.at(-1).waitFor();
  await settle(page);
  await saveScreenshot(page, `short-${name}-${page.viewportSize().width}`);
  for (const locator of [page.locator('#board'), ...locators])
    expect(await isInView(locator), String(locator)).toBe(true);
  expect(await page.evaluate('scrollY')).toBe(0);
}

test.each(SIZES)(
  'at $width x $height, the board is in view with its buttons and with each question',
  async (viewport) => {
    const { game, host, guest } = await api.online({ variant: 'gomoku', openingRule: 'swap2', totalSeconds: 600 });
    for (const col of [7, 8, 9]) await api.move(game, 8, col, host);
    const page = await visit(`${api.url}/#${game.id}`, { viewport, ...holding(api.url, guest) });
    await expectInView(page, 'swap2', button(page, 'Take black'), button(page, 'Place two more'));
    await press(page, 'Take white');
    await expectText(page, '#status').toBe('Your turn');
    await expectInView(page, 'buttons', page.locator('#actions'));

    await press(page, 'Resign');
    await expectInView(page, 'resign', button(page, 'Yes, resign'));
    await press(page, 'Keep playing');
    await api.act(game, 'draw', host);
    await expectInView(page, 'offer', button(page, 'Accept'), button(page, 'Decline'));
  },
);

test('with large text, every link of the header is in view', async () => {
  const page = await visit(api.url, SMALL_PHONE);
  await page.evaluate(`document.documentElement.style.fontSize = '200%'`);
  await saveScreenshot(page, 'large-text');
  const links = await page.locator('header a').all();
  expect(await Promise.all(links.map(isInView))).toEqual(Array(5).fill(true));
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});
