import { expect, test } from 'vitest';
import { FIRST_SIDE_WINS, points, useApi } from '../support/api.js';
import { openTournament } from '../support/tournaments.js';
import { expectText, useBrowser } from './browser.js';
import {
  button,
  cellAt,
  enter,
  expectAll,
  expectBoard,
  expectCell,
  expectTold,
  expectUsable,
  fillIn,
  follow,
  gameOf,
  holding,
  LOST,
  play,
  press,
  pressByKeyboard,
  resign,
  SMALL_DARK_PHONE,
} from './page.js';
import { startRelay } from './relay.js';

const api = useApi();
const visit = useBrowser();

/* Every action is shown at once and acts once, or says why it did not. */

const TOO_EARLY = 'That did nothing, since the action before it had no answer yet.';

const FOUR_MOVES = points([
  [1, 1],
  [2, 2],
  [3, 3],
  [1, 2],
]);

async function visitThroughRelay(hash, ...players) {
  const relay = await startRelay(api.url);
  const options = {
    expected: /net::ERR_|status of 4(04|09|12)/,
    ...SMALL_DARK_PHONE,
    ...holding(relay.url, ...players),
  };
  return { relay, page: await visit(`${relay.url}/#${hash}`, options) };
}

async function moveOffline() {
  const game = await api.create({ opponent: 'local' });
  const { relay, page } = await visitThroughRelay(game.id);
  await expectText(page, '#status').toBe('Crosses to move');
  relay.cut();
  await cellAt(page, [1, 1]).click();
  await expectText(page, '#status').toBe('Waiting for the server…');
  return { game, relay, page };
}

test('a move made offline is played after its screen is left', async () => {
  const { game, relay, page } = await moveOffline();
  await follow(page, 'Tournaments');
  relay.mend();
  await expect.poll(async () => (await api.read(game)).moves).toMatchObject([{ row: 1, col: 1 }]);
});

test('a move made offline is played after a reload, and is then forgotten', async () => {
  const { game, relay, page } = await moveOffline();
  await page.goto('about:blank');
  relay.mend();
  await page.goto(`${relay.url}/#${game.id}`);
  await expectText(page, '#status').toBe('Circles to move');
  expect(new Set(relay.sent(/POST .*moves/).map(({ key }) => key)).size).toBe(1);
  expect(await page.evaluate(`localStorage.getItem('inarow.orders')`)).toBe('[]');
});

test('a move made offline that can no longer be played says so on another screen', async () => {
  const { game, relay, page } = await moveOffline();
  await follow(page, 'Tournaments');
  await api.move(game, 2, 2);
  relay.mend();
  await expectText(page, '#news').toContain('Your move was not played. The game changed just before.');
  await follow(page, 'See the game');
  await expectBoard(page).toEqual(['...', '.*.', '...']);
});

test('a move that comes after the end of the game says so', async () => {
  const { game, host, guest } = await api.online();
  const { relay, page } = await visitThroughRelay(game.id, host);
  relay.hold(/POST .*moves/);
  await cellAt(page, [1, 1]).click();
  await api.act(game, 'resign', guest);
  await expectText(page, '#notice').toBe('Your move was not played. It came too late: the game was over.');
});

test('with the server stopped, a second tap is refused in view, and is never played', async () => {
  const { game, relay, page } = await moveOffline();
  for (const cell of [
    [2, 2],
    [3, 3],
  ])
    await enter(page, cell);
  await expectTold(page, '#notice', TOO_EARLY);
  await expectBoard(page).toEqual(['*..', '...', '...']);
  await expectText(page, '#delay').toBe(LOST);
  await expectUsable(page, 'refused-tap');

  relay.mend();
  await expectAll(page, '#status, #notice, #delay').toEqual(['Circles to move', TOO_EARLY, '']);
  await play(page, [1, 2]);
  await expectText(page, '#notice').toBe('');
  expect((await api.read(game)).board).toEqual(['*#.', '...', '...']);
});

test.each([
  ['local', ['*..', '.#.', '..*']],
  ['computer', ['*..', '.#.', '...']],
])('in a %s game a slow undo shows at once, and a second one or a resignation is refused', async (opponent, board) => {
  const game = await api.create({ opponent, moves: FOUR_MOVES });
  const { relay, page } = await visitThroughRelay(game.id);
  const release = relay.hold(/POST .*undo/);
  await pressByKeyboard(page, 'Undo');
  await expectText(page, '#status').toBe('Undoing…');
  await expectBoard(page).toEqual(board);
  await page.keyboard.press('Enter');
  await expectTold(page, '#notice', TOO_EARLY);
  await resign(page);

  release();
  await expectText(page, '#status').toMatch(/Your turn|Circles to move/);
  await expectBoard(page).toEqual(board);
  expect(await api.read(game)).toMatchObject({ board, status: 'C' });
});

test('a slow resignation and a slow offer show at once', async () => {
  const { game, host } = await api.online();
  const { relay, page } = await visitThroughRelay(game.id, host);
  relay.hold(/POST .*draw/);
  await press(page, 'Offer draw');
  await expectText(page, '#status').toBe('Sending…');
  relay.hold(/POST .*resign/);
  await resign(page);
  await expectText(page, '#status').toBe('Resigning…');
});

test('the first tap is drawn before its game exists, and a second is refused', async () => {
  const { relay, page } = await visitThroughRelay('');
  await fillIn(page.locator('#setup'), { Opponent: 'local' });
  const release = relay.hold(/POST .*games$/);
  await enter(page, [1, 1]);
  await enter(page, [2, 2]);
  await expectBoard(page).toEqual(['*..', '...', '...']);
  await expectTold(page, '#notice', TOO_EARLY);
  release();
  await expectAll(page, '#status, #notice').toEqual(['Circles to move', TOO_EARLY]);
  expect((await api.read(gameOf(page))).board).toEqual(['*..', '...', '...']);
});

test('a click on the next cell counts, though the browser takes it for a double click', async () => {
  const { page } = await visitThroughRelay((await api.create({ opponent: 'local' })).id);
  await play(page, [1, 1]);
  await cellAt(page, [1, 2]).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expectBoard(page).toEqual(['*#.', '...', '...']);
});

test('while the variants are slow, a returning gomoku player sees their own board or none', async () => {
  const { relay, page } = await visitThroughRelay('');
  await fillIn(page.locator('#setup'), { Game: 'gomoku' });
  await cellAt(page, 'h8').waitFor();
  relay.hold(/variants/);
  await page.reload();
  await expectCell(page, 'o15').toBe('empty');

  await page.evaluate(`localStorage.removeItem('inarow.variants')`);
  const release = relay.hold(/variants/);
  await page.reload();
  await expectText(page, '#play').toBe('Loading the board…');
  release();
  await expectCell(page, 'o15').toBe('empty');
});

test('the picked cell is answered when the computer starts, and a click while it thinks too', async () => {
  const { relay, page } = await visitThroughRelay('');
  await fillIn(page.locator('#setup'), { 'Who starts': '#' });
  await play(page, [1, 1]);
  await expectText(page, '#notice').toContain('The computer moved first, so your cell was not played.');

  const release = relay.hold(/POST .*moves/);
  const free = page.locator('#board [aria-label$=empty]');
  await free.first().click();
  await expectText(page, '#notice').toBe('');
  await free.last().click({ force: true });
  await expectText(page, '#notice').toBe(TOO_EARLY);
  release();
  await expectText(page, '#status').toBe('Your turn');
});

test.each([
  ['Accept', 'guest'],
  ['Withdraw', 'host'],
])('a move that overtakes "%s" for a draw says so', async (answer, offerer) => {
  const { game, ...seats } = await api.online();
  await api.act(game, 'draw', seats[offerer]);
  const { relay, page } = await visitThroughRelay(game.id, seats.host);
  relay.hold(/draw$/);
  await press(page, answer);
  await play(page, [1, 1]);
  await expectTold(page, '#news p', 'before the server had confirmed your action on the offer');
});

test('while the undo of a finished game is slow, a tap is refused in view, and no rematch is made', async () => {
  const game = await api.create({ opponent: 'local', moves: points(FIRST_SIDE_WINS) });
  const { relay, page } = await visitThroughRelay(game.id);
  const release = relay.hold(/POST .*undo/);
  await press(page, 'Undo');
  await enter(page, [3, 3]);
  await expectTold(page, '#notice', TOO_EARLY);
  await pressByKeyboard(page, 'Play again');
  release();
  await expectText(page, '#status').toBe('Crosses to move');
  expect(relay.sent(/rematch|moves/)).toEqual([]);
});

async function visitTournament() {
  const { id, organiser, path } = await openTournament(api, []);
  const visited = await visitThroughRelay(`/tournaments/${id}`, await api.player());
  await button(visited.page, 'Join the tournament').waitFor();
  return { ...visited, organiser, path };
}

test('a join that has had no answer when its screen is left says so, and is not tried again', async () => {
  const { relay, page, path } = await visitTournament();
  relay.cut();
  await press(page, 'Join the tournament');
  await expect.poll(() => relay.sent(/POST .*join/).length).toBeGreaterThan(1);
  await follow(page, 'Online');
  await expectTold(page, '#news p', 'The last action had no answer from the server');
  relay.mend();
  await expectText(page, '#delay').toBe('');
  expect((await api.get(path)).body.standings).toEqual([]);
});

test('a sign-up that succeeds at its second attempt leaves no warning', async () => {
  const { relay, page } = await visitThroughRelay('/me');
  await fillIn(page, { 'Your name': 'Ann' });
  relay.cut();
  await press(page, 'Create the player');
  await expectText(page, '#delay').toBe(LOST);
  relay.mend();
  await expectText(page, '#me [role=status]').toBe('You play as Ann.');
  await button(page, 'Sign out').waitFor();
  await expectText(page, '#banner').toBe('');
});

test('a join that is refused after its screen is left says why', async () => {
  const { relay, page, path, organiser } = await visitTournament();
  const release = relay.hold(/POST .*join/);
  await press(page, 'Join the tournament');
  await follow(page, 'Online');
  await page.locator('#match').waitFor();
  await api.delete(path, organiser);
  release();
  await expectTold(page, '#news p', 'The last action was not done. There is no tournament at this link.');
});
