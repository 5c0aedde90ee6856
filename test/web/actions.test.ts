import { expect, test } from 'vitest';
import { points, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import { button, cellAt, expectBoard, fillIn, follow, holding, play, press, resign } from './page.js';
import { startRelay } from './relay.js';

const api = useApi();
const visit = useBrowser();

/* Every action acts once, or says why it did not. */

const FOUR_MOVES = points([
  [1, 1],
  [2, 2],
  [3, 3],
  [1, 2],
]);

async function visitThroughRelay(hash, ...players) {
  const relay = await startRelay(api.url);
  const options = { expected: /net::ERR_|status of 4(09|12)/, ...holding(relay.url, ...players) };
  return { relay, page: await visit(`${relay.url}/#${hash}`, options) };
}

/** Holds the next matching request back, and returns the function that lets it go. */
function hold(relay, pattern) {
  let release;
  relay.spoil(pattern, new Promise((resolve) => (release = resolve)));
  return release;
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
  hold(relay, /POST .*moves/);
  await cellAt(page, [1, 1]).click();
  await api.act(game, 'resign', guest);
  await expectText(page, '#notice').toBe('Your move was not played. It came too late: the game was over.');
});

test('a resignation waits for a slow undo', async () => {
  const game = await api.create({ moves: FOUR_MOVES });
  const { relay, page } = await visitThroughRelay(game.id);
  const release = hold(relay, /POST .*undo/);
  await press(page, 'Undo');
  await resign(page);
  release();
  await expectText(page, '#status').toBe('The computer wins by resignation.');
  expect((await api.read(game)).moves).toHaveLength(2);
});

test('at one screen, a resignation behind an undo does not fall on the other side', async () => {
  const game = await api.create({ opponent: 'local', moves: FOUR_MOVES });
  const { relay, page } = await visitThroughRelay(game.id);
  const release = hold(relay, /POST .*undo/);
  await press(page, 'Undo');
  await resign(page);
  release();
  await expectText(page, '#notice').toBe('You have not resigned. The game changed just before.');
  await expectText(page, '#status').toBe('Circles to move');
});

test('three quick undos take back three moves', async () => {
  const game = await api.create({ opponent: 'local', moves: FOUR_MOVES });
  const { relay, page } = await visitThroughRelay(game.id);
  const release = hold(relay, /POST .*undo/);
  await button(page, 'Undo').click({ clickCount: 3 });
  release();
  await expectBoard(page).toEqual(['*..', '...', '...']);
  expect(relay.sent(/POST .*undo/)).toHaveLength(3);
});

test("at one screen, the second player's quick click counts, also before the game exists", async () => {
  const { relay, page } = await visitThroughRelay('');
  await fillIn(page.locator('#setup'), { Opponent: 'local' });
  for (const [pattern, first, second, board] of [
    [/POST .*games$/, [1, 1], [2, 2], ['*..', '.#.', '...']],
    [/POST .*moves$/, [3, 3], [1, 2], ['*#.', '.#.', '..*']],
  ]) {
    const release = hold(relay, pattern);
    await cellAt(page, first).click();
    // On a large board the next cell is so near that the browser counts a double click.
    await cellAt(page, second).hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    release();
    await expectBoard(page).toEqual(board);
    await expectText(page, '#status').toBe('Crosses to move');
  }
});

test('the picked cell is answered when the computer starts, and a click while it thinks too', async () => {
  const { relay, page } = await visitThroughRelay('');
  await fillIn(page.locator('#setup'), { 'Who starts': '#' });
  await play(page, [1, 1]);
  await expectText(page, '#notice').toContain('The computer moved first, so your cell was not played.');

  const release = hold(relay, /POST .*moves/);
  const free = page.locator('#board [aria-label$=empty]');
  await free.first().click();
  await expectText(page, '#notice').toBe('');
  await free.last().click({ force: true });
  await expectText(page, '#notice').toBe('Wait for the answer to your last action.');
  release();
  await expectText(page, '#notice').toBe('');
});

test('a move that overtakes the acceptance of a draw says so', async () => {
  const { game, host, guest } = await api.online();
  await api.act(game, 'draw', guest);
  const { relay, page } = await visitThroughRelay(game.id, host);
  hold(relay, /POST .*draw/);
  await press(page, 'Accept');
  await play(page, [1, 1]);
  await expectText(page, '#news').toContain('You moved before the server had confirmed the draw');
});
