import { expect, test } from 'vitest';
import { points, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import { button, expectBoard, expectCell, gameOf, holding, press } from './page.js';

const api = useApi();
const visit = useBrowser();

/** Circles lose at move 2, crosses let the win go at move 3, and circles lose again at move 4. */
const MOVES = points([
  [2, 2],
  [1, 2],
  [3, 2],
  [2, 1],
  [3, 3],
  [1, 1],
  [3, 1],
]);

test('a game is stepped through by list, buttons and keys, and Back leaves it in one step', async () => {
  const { id } = await api.create({ opponent: 'local', moves: MOVES });
  const page = await visit(`${api.url}/#${id}`);
  await page.locator('#moves button').nth(2).click();
  await expectText(page, '#status').toBe('Move 3 of 7');
  await expectBoard(page).toEqual(['.#.', '.*.', '.*.']);
  await button(page, 'One move back').dblclick();
  await expectBoard(page).toEqual(['...', '.*.', '...']);
  await page.keyboard.press('ArrowLeft');
  await expectText(page, '#status').toBe('Before the first move');
  await press(page, 'To the end');
  await expectCell(page, [3, 1]).toBe('cross, last move, winning line');
  expect(await button(page, 'Try again from here').isEnabled()).toBe(false);

  await page.keyboard.press('ArrowLeft');
  await page.reload();
  await expectText(page, '#status').toBe('Move 6 of 7');
  await page.goBack();
  await expectText(page, '#status').toBe('Crosses win!');
});

test('the review marks moves on its graph and says why, and a move can be tried again', async () => {
  const { id } = await api.create({ opponent: 'local', moves: MOVES });
  const page = await visit(`${api.url}/#${id}/7`);
  await expectText(page, '#review > p').toBe('The game turned at move 4.');
  const marked = await page.getByRole('list', { name: 'Marked moves' }).locator('b').allTextContents();
  expect(marked).toEqual(['Move 2: blunder', 'Move 3: missed win', 'Move 4: blunder']);
  expect(await page.locator('#graph circle').count()).toBe(3);

  await page.locator('#graph circle').first().click();
  await expectText(page, '#comment').toMatch(
    /^Circles played row 1, column 2, which loses\. The draw was at row [13], column [13]\./,
  );
  await press(page, 'Try a better move');
  await expectText(page, '#status').toBe('Your turn');
  expect(await api.read(gameOf(page))).toMatchObject({ level: 'expert', turn: '*', board: ['...', '.#.', '...'] });

  await page.goBack();
  await press(page, 'Try again from here');
  await expectText(page, '#status').toBe('Your turn');
  await expectBoard(page).toEqual(['.#.', '.*.', '...']);
});

test('a running online game is looked back at without the computer, and calls its player back', async () => {
  const { game, host, guest } = await api.online();
  await api.move(game, 2, 2, host);
  const page = await visit(`${api.url}/#${game.id}/0`, holding(api.url, host));
  await button(page, 'Back to the game').waitFor();
  expect(await page.locator('#review').or(button(page, 'Try again from here')).count()).toBe(0);

  await api.move(game, 1, 1, guest);
  await expectBoard(page).toEqual(['...', '...', '...']);
  await press(page, 'Your turn: back to the game');
  await expectBoard(page).toEqual(['#..', '.*.', '...']);
});
