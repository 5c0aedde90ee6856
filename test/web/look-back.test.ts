import { expect, test } from 'vitest';
import { FIRST_SIDE_WINS, points, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import {
  button,
  expectBoard,
  expectCell,
  expectUsable,
  fillIn,
  gameOf,
  holding,
  isInView,
  play,
  press,
  pressByKeyboard,
} from './page.js';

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
  await press(page, 'Try this move again');
  await expectText(page, '#status').toBe('Your turn');
  await expectText(page, '#notice').toBe('You now have the crosses.');
  await expectBoard(page).toEqual(['...', '.#.', '...']);
  expect(await api.read(gameOf(page))).toMatchObject({ level: 'expert', turn: '*', board: ['...', '.#.', '...'] });
  await play(page, [1, 1]);
  await page.reload();
  await expectCell(page, [1, 1]).toBe('cross');

  await page.goBack();
  await fillIn(page, { 'Try again as': '*' });
  await press(page, 'Try again from here');
  await expectText(page, '#status').toBe('Your turn');
  await expectBoard(page).toEqual(['.#.', '.*.', '...']);
});

const ownFigure = (page) => page.locator('#sides li').first().getByRole('img').getAttribute('aria-label');

test('a review opens at the blunder, beside its board, and its one button starts from before it', async () => {
  const lost = await api.play(await api.create({ level: 'expert' }), [
    [1, 1],
    [1, 2],
    [2, 1],
  ]);
  const page = await visit(`${api.url}/#${lost.id}`, { viewport: { width: 360, height: 640 }, colorScheme: 'dark' });
  await press(page, 'Review');
  await expectText(page, '#comment').toMatch(/^The game turned here\. You played row 2, column 1, which loses/);
  const expectBoardWithComment = async () =>
    expect([await isInView(page.locator('#board')), await isInView(page.locator('#comment'))]).toEqual([true, true]);
  await expectBoardWithComment();
  await press(page, 'To the start');
  await page.getByRole('list', { name: 'Marked moves' }).getByRole('button').last().click();
  await expectText(page, '#status').toBe('Move 5 of 6');
  await expectBoardWithComment();

  expect(await page.getByRole('button', { name: /^Try/ }).count()).toBe(1);
  await expectUsable(page, 'try-again');
  await pressByKeyboard(page, 'Try this move again');
  await expectText(page, '#status').toBe('Your turn');
  expect((await api.read(gameOf(page))).moves).toEqual(lost.moves.slice(0, 4));
  expect((await api.get(`/v1/games/${gameOf(page).id}/analysis`)).body.value).not.toBe('loss');
});

test('looking back fades the marks that went next', async () => {
  const moves = points([...FIRST_SIDE_WINS.slice(0, 4), [3, 3], [3, 1], [3, 2]]);
  const { id } = await api.create({ variant: 'infinite', opponent: 'local', moves });
  const page = await visit(`${api.url}/#${id}/5`);
  await expectCell(page, [1, 1]).toBe('cross, vanishes next');
  await expectCell(page, [2, 1]).toBe('circle');
  await page.keyboard.press('ArrowRight');
  await expectCell(page, [2, 1]).toBe('circle, vanishes next');
});

test('the second player of an online game tries again as white, under its rules', async () => {
  const { game, host, guest } = await api.online({ variant: 'renju' });
  await api.move(game, 8, 8, host);
  await api.move(game, 9, 9, guest);
  await api.move(game, 7, 7, host);
  await api.act(game, 'resign', guest);
  const page = await visit(`${api.url}/#${game.id}/3`, holding(api.url, guest));
  await press(page, 'Try again from here');
  await expectText(page, '#status').toBe('Your turn');
  await expectCell(page, 'i9').toBe('white');
  expect(await ownFigure(page)).toBe('white');
  expect(await api.read(gameOf(page))).toMatchObject({ variant: 'renju', moves: { length: 3 } });
});

test('from the start of a swap2 game, swap2 is played again, at the same strength', async () => {
  const game = await api.create({ variant: 'gomoku8', openingRule: 'swap2', first: '#', strength: 3 });
  await api.post(`/v1/games/${game.id}/choice`, { take: 'black' });
  const page = await visit(`${api.url}/#${game.id}/0`);
  await press(page, 'Try again from here');
  await expectText(page, '#status').toBe('Your turn: choose a colour');
  expect(await api.read(gameOf(page))).toMatchObject({ openingRule: 'swap2', opener: '#', strength: 3 });
});

test('a running online game is looked back at without the computer, and calls its player back', async () => {
  const { game, host, guest } = await api.online();
  await api.move(game, 2, 2, host);
  const page = await visit(`${api.url}/#${game.id}/0`, holding(api.url, host));
  await button(page, 'Back to the game').waitFor();
  expect(
    await page
      .locator('#review')
      .or(page.getByRole('button', { name: /^Try/ }))
      .count(),
  ).toBe(0);

  await api.move(game, 1, 1, guest);
  await expectBoard(page).toEqual(['...', '...', '...']);
  await press(page, 'Your turn: back to the game');
  await expectBoard(page).toEqual(['#..', '.*.', '...']);
});
