import { expect, test } from 'vitest';
import { FIRST_SIDE_WINS, points, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import { button, gameOf, play, press, pressByKeyboard, tabTo } from './page.js';

const api = useApi();
const visit = useBrowser();

test('the first game is against the random computer, and the slider chooses a strength by keyboard', async () => {
  const page = await visit(api.url);
  await play(page, [1, 1]);
  expect(await api.read(gameOf(page))).toMatchObject({ level: 'random', strength: null });

  await tabTo(page, page.getByRole('slider', { name: 'Strength' }));
  for (const key of ['End', 'ArrowLeft']) await page.keyboard.press(key);
  await pressByKeyboard(page, 'New game');
  await expectText(page, '#guest-name').toBe('Computer (strength 19)');
});

test('a win offers the next strength, up to the last', async () => {
  const won = async (strength) => `${api.url}/#${(await api.create({ strength, moves: points(FIRST_SIDE_WINS) })).id}`;
  const page = await visit(await won(19));
  await press(page, 'Try strength 20');
  await expectText(page, '#status').toBe('Your turn');
  expect(await api.read(gameOf(page))).toMatchObject({ variant: 'classic', strength: 20, moves: [] });
  expect(await page.getByRole('slider').inputValue()).toBe('20');

  await page.goto(await won(20));
  await button(page, 'Play again').waitFor();
  expect(await page.getByRole('button', { name: 'Try strength' }).count()).toBe(0);
});
