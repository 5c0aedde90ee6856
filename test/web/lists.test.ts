import { test } from 'vitest';
import { FIRST_SIDE_WINS, startApi, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import { expectAll, expectCell, follow, holding, play, resign } from './page.js';

const api = useApi();
const visit = useBrowser();

test('the front page leads back to an unfinished game, until it is over', async () => {
  const page = await visit(api.url);
  await play(page, [1, 1]);
  await follow(page, 'Play');
  await page.reload();
  await page.getByRole('link', { name: 'Your turn against the computer (random)' }).click();
  await expectCell(page, [1, 1]).toBe('cross');
  await resign(page);
  await expectText(page, '#status').toContain('by resignation');
  await follow(page, 'Play');
  await expectText(page, '#status').toBe('Pick a cell to start');
  await expectAll(page, '#unfinished').toEqual([]);
});

test('challenges name their players, and declined ones push no result off the front page', async () => {
  const { game, host, guest } = await api.online();
  await api.play(game, FIRST_SIDE_WINS, [host, guest]);
  const challenge = ({ id }) => api.create({ opponent: 'online', reservedFor: id }, host);
  for (let count = 0; count < 21; count++) await api.act(await challenge(guest), 'decline', guest);
  for (const name of ['Bob', 'Cleo']) await challenge(await api.player(name));
  const page = await visit(api.url, holding(api.url, host));
  await expectAll(page, '#own .title').toEqual([
    'Waiting for Bob to accept',
    'Waiting for Cleo to accept',
    'Guest declined your challenge',
    'You beat Guest',
  ]);
});

test("the lobby looks past the player's own games, and tells namesakes apart", async () => {
  const server = await startApi();
  const [own, ...anns] = [await server.player('Own'), await server.player('Ann'), await server.player('Ann')];
  for (const player of [...anns, ...Array(5).fill(own)])
    await server.create({ opponent: 'online', listed: true }, player);
  const page = await visit(server.url, holding(server.url, own));
  await expectAll(page, '#lobby .title').toEqual(anns.map(({ id }) => `Ann #${id.slice(-4)}`).reverse());
});
