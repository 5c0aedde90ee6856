import { expect, test } from 'vitest';
import { points, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import { button, cellAt, expectAll, holding, play, press } from './page.js';
import { startRelay } from './relay.js';

const api = useApi();
const visit = useBrowser();

/* What happens is said, and what is said goes when it stops being true. */

const LOST = 'The connection to the server is lost. Trying again…';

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
    await expectText(page, '#happened[aria-live]').toBe(`Guest declined your ${what}.`);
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

test('a lost connection replaces a remark, and is said once though a hint waits', async () => {
  const relay = await startRelay(api.url);
  const { id } = await api.create({ opponent: 'local', moves: points([[1, 1]]) });
  const page = await visit(`${relay.url}/#${id}`, { expected: /net::ERR_/ });
  await cellAt(page, [1, 1]).click({ force: true });
  await expectText(page, '#notice').toBe('That cell is taken.');
  relay.cut();
  await expectText(page, '#notice').toBe(LOST);
  await press(page, 'Hint');
  await expect.poll(() => relay.sent(/analysis/).length).toBeGreaterThan(1);
  await expectAll(page, '#notice, #advice').toEqual([LOST, '']);

  relay.mend();
  await expectText(page, '#advice').toContain('Best is');
  await expectText(page, '#notice').toBe('');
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
