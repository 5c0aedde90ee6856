import { expect, test } from 'vitest';
import { points, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import { button, cellAt, fillIn, gameOf, holding, PHONE, play, press, resign, settle } from './page.js';
import { startRelay } from './relay.js';

const api = useApi();
const visit = useBrowser();

/** A double click whose second half comes after the page has answered the first, on whatever lies there by then. */
async function slowDoubleClick(page, name, hasAnswered) {
  const { x, y, width, height } = await button(page, name).boundingBox();
  await press(page, name);
  await hasAnswered();
  await settle(page);
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

async function visitCounting(hash, ...players) {
  const relay = await startRelay(api.url);
  const page = await visit(`${relay.url}/#${hash}`, { expected: /status of 404/, ...holding(relay.url, ...players) });
  /** The changes that the page has sent. A request of the test's own makes sure that any stray one has arrived. */
  const changes = async () => {
    await page.evaluate(`fetch('healthz').then(() => null)`);
    return relay.sent(/^(POST|DELETE)/).map(({ line }) => line.replace(/\/v1\/games\/\w+/, 'game'));
  };
  return { page, changes };
}

test('a double click on New game or Undo is one action, whether quick or slow', async () => {
  const { page, changes } = await visitCounting('');
  await fillIn(page.locator('#setup'), { Opponent: 'local' });
  await slowDoubleClick(page, 'New game', () => expectText(page, '#status').toBe('Crosses to move'));
  const first = gameOf(page);
  await button(page, 'New game').dblclick();
  await expect.poll(() => gameOf(page)).not.toEqual(first);
  expect(await changes()).toEqual(['POST /v1/games', 'POST /v1/games']);

  await play(page, [1, 1], [2, 2], [3, 3]);
  await slowDoubleClick(page, 'Undo', () => expectText(page, '#status').toBe('Crosses to move'));
  await button(page, 'Undo').dblclick();
  await expect.poll(() => page.locator('#moves li').count()).toBe(1);
  expect((await changes()).filter((line) => line.endsWith('undo'))).toHaveLength(2);
});

test('a double click on Join makes no first move', async () => {
  const game = await api.create({ opponent: 'online', first: '#' }, await api.player());
  const { page, changes } = await visitCounting(game.id, await api.player('Ann'));
  await slowDoubleClick(page, 'Join the game', () => expectText(page, '#status').toBe('Your turn'));
  expect(await changes()).toEqual(['POST game/join']);
});

test('a double click on Cancel makes no new game', async () => {
  const host = await api.player();
  const game = await api.create({ opponent: 'online' }, host);
  const { page, changes } = await visitCounting(game.id, host);
  await slowDoubleClick(page, 'Cancel game', () => expectText(page, '#status').toBe('Pick a cell to start'));
  expect(await changes()).toEqual(['DELETE game']);
  await expectText(page, '#notice').toBe('');
});

test('a message covers nothing, and resigning asks first', async () => {
  const game = await api.create({ opponent: 'local', moves: points([[1, 1]]) });
  const page = await visit(`${api.url}/#${game.id}`, { viewport: { width: 390, height: 640 } });
  await cellAt(page, [1, 1]).click({ force: true });
  await expectText(page, '#notice').toBe('That cell is taken.');
  const covered = await page.locator('#notice').evaluate((notice) => {
    const box = notice.getBoundingClientRect();
    return [...globalThis.document.querySelectorAll('button, a, select')].filter((control) => {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      return left < box.right && right > box.left && top < box.bottom && bottom > box.top;
    }).length;
  });
  expect(covered).toBe(0);

  await press(page, 'Resign');
  await expectText(page, '#question p').toBe('Resign for circles?');
  await page.keyboard.press('Enter');
  await expectText(page, '#question').toBe('');
  await play(page, [2, 2]);
  await resign(page);
  await expectText(page, '#status').toBe('Circles win by resignation.');
});

test('the board and the buttons stay put from the invitation to the result, though a long name wraps', async () => {
  const [host, guest] = [await api.player('W'.repeat(40)), await api.player('Ann')];
  const game = await api.create({ opponent: 'online', totalSeconds: 600, moveSeconds: 120 }, host);
  const page = await visit(`${api.url}/#${game.id}`, { ...PHONE, ...holding(api.url, guest) });
  const places = () => Promise.all(['#board', '#actions'].map((part) => page.locator(part).boundingBox()));
  const before = await places();
  const steps = [
    [() => press(page, 'Join the game'), '#status', 'is to move'],
    [() => api.move(game, 1, 1, host), '#status', 'Your turn'],
    [() => api.act(game, 'draw', host), '#question', 'offers a draw'],
    [() => resign(page), '#status', 'wins by resignation'],
  ];
  for (const [step, part, text] of steps) {
    await step();
    await expectText(page, part).toContain(text);
    expect(await places()).toEqual(before);
  }
  const hiddenPixels = (part) => part.scrollHeight - part.clientHeight + part.scrollWidth - part.clientWidth;
  expect(await page.locator('#status').evaluate(hiddenPixels)).toBe(0);
});
