import { expect, test } from 'vitest';
import { FIRST_SIDE_WINS, points, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import {
  button,
  enter,
  expectAll,
  expectTold,
  expectUsable,
  fillIn,
  gameOf,
  holding,
  LOST,
  play,
  press,
  pressByKeyboard,
  SMALL_DARK_PHONE,
} from './page.js';
import { startRelay } from './relay.js';

const api = useApi();
const visit = useBrowser();

/* What happens is said, and what is said goes when it stops being true. */

test('the end of an offer is told, and it can be made again only after the next move', async () => {
  const { game, host, guest } = await api.online();
  const page = await visit(`${api.url}/#${game.id}`, holding(api.url, host));
  await play(page, [1, 1]);
  for (const [label, kind, what] of [
    ['Offer draw', 'draw', 'offer of a draw'],
    ['Take back', 'takeback', 'request to take back a move'],
  ]) {
    await press(page, label);
    await expectText(page, '#question').toContain('Withdraw');
    await api.delete(`/v1/games/${game.id}/${kind}`, guest);
    await expectText(page, '#happened[aria-live]').toBe(`Your ${what} was not accepted.`);
  }
  expect(await button(page, 'Offer draw').isEnabled()).toBe(false);
  await api.move(game, 2, 2, guest);
  await expectAll(page, '#notice, #happened').toEqual(['', '']);

  await press(page, 'Offer draw');
  await press(page, 'Withdraw');
  await expectAll(page, '#question, #happened').toEqual(['', '']);
});

test('a takeback says that it costs the reply too, and shows beside "Resign?"', async () => {
  const { game, host, guest } = await api.online();
  await api.move(game, 1, 1, host);
  await api.move(game, 2, 2, guest);
  const page = await visit(`${api.url}/#${game.id}`, holding(api.url, guest));
  await press(page, 'Resign');
  await api.act(game, 'takeback', host);
  await expectAll(page, '#question p').toEqual([
    'Host asks to take back a move. Your reply to it goes too.',
    'Resign?',
  ]);
});

test("the other side's choice in swap2 is told", async () => {
  const { game, host, guest } = await api.online({ variant: 'gomoku8', openingRule: 'swap2' });
  const page = await visit(`${api.url}/#${game.id}`, holding(api.url, host));
  await play(page, 'd4', 'e5', 'a1');
  await api.post(`/v1/games/${game.id}/choice`, { take: 'black' }, guest);
  await expectText(page, '#happened').toBe('Guest took black; you are white.');

  // Two black stones in the centre, against a white one in a corner, leave the computer no doubt.
  const { id } = await api.create({ variant: 'gomoku8', openingRule: 'swap2', level: 'hard', seed: 1 });
  await page.goto(`${api.url}/#${id}`);
  await expectText(page, '#guest-name').toBe('Computer (hard)');
  await play(page, 'd4', 'a8', 'e5');
  await expectText(page, '#happened').toBe('The computer took black; you are white.');
});

test('a lost connection is said once, though a hint and the lobby wait too', async () => {
  const relay = await startRelay(api.url);
  const { id } = await api.create({ opponent: 'local', moves: points([[1, 1]]) });
  const page = await visit(`${relay.url}/#${id}`, { expected: /net::ERR_/ });
  await expectText(page, '#status').toBe('Circles to move');
  relay.cut();
  await press(page, 'Hint');
  await expect.poll(() => relay.sent(/analysis/).length).toBeGreaterThan(1);
  expect(await page.getByText(LOST).count()).toBe(1);

  relay.mend();
  await expectText(page, '#advice').toContain('Best is');
  await expectText(page, '#delay').toBe('');
});

test('an offer that the player ends in another tab is not put down to the opponent', async () => {
  const { game, host, guest } = await api.online();
  const page = await visit(`${api.url}/#${game.id}`, { ...SMALL_DARK_PHONE, ...holding(api.url, host) });
  for (const [by, words] of [
    [host, 'Your offer of a draw was not accepted.'],
    [guest, 'The offer of a draw is no longer open.'],
  ]) {
    await api.act(game, 'draw', by);
    await expectText(page, '#question').toContain('a draw');
    await api.delete(`/v1/games/${game.id}/draw`, host);
    await expectText(page, '#happened').toBe(words);
  }
  await expectUsable(page, 'offer-ended');
});

test('a declined rematch is called one, and leads back to the game before it', async () => {
  const { game, host, guest } = await api.online();
  await api.play(game, FIRST_SIDE_WINS, [host, guest]);
  const page = await visit(`${api.url}/#${game.id}`, { ...SMALL_DARK_PHONE, ...holding(api.url, host) });
  await pressByKeyboard(page, 'Play again');
  await expectText(page, '#status').toBe('Waiting for your opponent to accept…');
  await api.act(gameOf(page), 'decline', guest);
  // As on another device, which knows only the player.
  await page.evaluate(
    `Object.keys(localStorage).forEach((key) => key === 'inarow.players' || delete localStorage[key])`,
  );
  await page.reload();
  await expectText(page, '#status').toBe('Guest declined your rematch.');
  await expectUsable(page, 'declined-rematch');
  await pressByKeyboard(page, 'Back to the last game');
  await expectText(page, '#status').toBe('You win!');
  await expectText(page, '#terms').toMatch(/ · \d+ \w+ \d{4}/);
  await button(page, 'Play again').waitFor();
});

test("on a small phone, a refused board's message is in view, wherever it was started", async () => {
  const page = await visit(api.url, { ...SMALL_DARK_PHONE, expected: /status of 422/ });
  await fillIn(page.locator('#setup'), { Game: 'custom', Rows: '3', Columns: '3', 'Marks a side keeps': '9' });
  await page.getByLabel('Rows').press('Enter');
  await expectTold(page, '#setup .notice', '“In a row to win” cannot be more');
  await enter(page, [1, 1]);
  await expectTold(page, '#notice', '“In a row to win” cannot be more');
  await expectUsable(page, 'refused-board');
});

test('Escape closes "Resign?", and gives the focus back to the board', async () => {
  const page = await visit(`${api.url}/#${(await api.create()).id}`, SMALL_DARK_PHONE);
  await pressByKeyboard(page, 'Resign');
  await expectText(page, '#question p').toBe('Resign?');
  await page.keyboard.press('Escape');
  await expectText(page, '#question').toBe('');
  await page.keyboard.press('Enter');
  await expectAll(page, '#moves li').toHaveLength(2);
});

test.each([
  ['vanishing', 'after'],
  ['infinite', 'before'],
])('the terms of %s say that the oldest mark goes %s lines count', async (variant, when) => {
  const page = await visit(`${api.url}/#${(await api.create({ variant })).id}`);
  await expectText(page, '#terms').toBe(`3 × 3, 3 in a row, 3 marks a side, the oldest goes ${when} lines count`);
});

test('"Resign for circles?" goes with an undo', async () => {
  const { id } = await api.create({ opponent: 'local', moves: points([[1, 1]]) });
  const page = await visit(`${api.url}/#${id}`);
  await press(page, 'Resign');
  await expectText(page, '#question p').toBe('Resign for circles?');
  await press(page, 'Undo');
  await expectText(page, '#status').toBe('Crosses to move');
  await expectText(page, '#question').toBe('');
});
