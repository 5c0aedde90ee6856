import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { firstEmptyCell, useApi } from '../support/api.js';
import { expectAccessible, useBrowser } from './browser.js';

const api = useApi();
const visit = useBrowser();

const blockOf = (page, summary) => page.locator('.opblock', { has: page.getByText(summary, { exact: true }) });

/** A proxy that serves the API under /games/, and nothing elsewhere. */
async function behindPrefix() {
  const proxy = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith('/games/')) return outgoing.writeHead(404).end();
    const { method, headers, url } = incoming;
    const relay = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(request(api.url + url.slice('/games'.length), { method, headers }, relay));
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  return `http://127.0.0.1:${proxy.address().port}/games`;
}

/** Opens an operation for trying. Returns the way to execute it, which gives the answer that the page shows. */
async function tryOut(page, summary) {
  const block = blockOf(page, summary);
  await block.locator('.opblock-summary-control').click();
  await block.getByRole('button', { name: 'Try it out' }).click();
  const shown = block.locator('.live-responses-table .highlight-code code').first();

  return async ({ id, body } = {}) => {
    if (id) await block.getByPlaceholder('id', { exact: true }).fill(id);
    if (body) await block.locator('textarea').fill(JSON.stringify(body));
    const [response] = await Promise.all([page.waitForResponse(/\/v1\//), block.locator('button.execute').click()]);
    const answer = await response.json();
    await expect.poll(async () => JSON.parse(await shown.textContent())).toEqual(answer);
    return answer;
  };
}

test('a game is played to its end with "Try it out", starting from the examples as they stand', async () => {
  const page = await visit(`${api.url}/docs`);
  const { id } = await (await tryOut(page, 'Create a game'))();
  const move = await tryOut(page, 'Make a move');
  let game = await move({ id });
  expect(game.moves).toHaveLength(2);
  while (game.status === 'C') {
    const [row, col] = firstEmptyCell(game);
    game = await move({ body: { row, col } });
  }
  expect(await api.read({ id })).toEqual(game);
});

test('the token that Authorize is given outlasts a reload, and goes also to calls without a padlock', async () => {
  const page = await visit(`${api.url}/docs`);
  const { id, token } = await (await tryOut(page, 'Create a player'))();
  await page.getByRole('button', { name: 'Authorize', exact: true }).click();
  await page.locator('.modal-ux input').fill(token);
  await page.keyboard.press('Enter');
  await page.locator('.modal-ux').getByText('Close').click();
  await page.reload();

  expect(await (await tryOut(page, 'Read your profile'))()).toMatchObject({ id });
  expect(await (await tryOut(page, 'Create a game'))()).toMatchObject({ host: { id } });
  const padlocksOn = (summary) => blockOf(page, summary).locator('.authorization__btn').count();
  expect([await padlocksOn('Read your profile'), await padlocksOn('Create a game')]).toEqual([1, 0]);
});

test('"Try it out" on a stream ends, and shows its events', async () => {
  const { id } = await api.create();
  const page = await visit(`${api.url}/docs/`);
  await tryOut(page, 'Follow a game live');
  const block = blockOf(page, 'Follow a game live');
  await block.getByPlaceholder('id', { exact: true }).fill(id);
  await block.locator('button.execute').click();
  expect(await block.locator('.live-responses-table').textContent()).toContain(`data: {"id":"${id}"`);
  expect(await block.locator('.curl-command').textContent()).toContain('-N');
});

test('behind a path prefix, the calls and the links keep to it', async () => {
  const root = await behindPrefix();
  const page = await visit(`${root}/docs`);
  expect((await (await tryOut(page, 'Create a game'))()).status).toBe('C');
  expect(await page.locator('.request-url pre').textContent()).toBe(`${root}/v1/games`);

  await page.goto(await page.getByRole('link', { name: 'the list of errors' }).evaluate(({ href }) => href));
  await page.getByRole('link', { name: 'cell-occupied' }).click();
  expect(page.url()).toBe(`${root}/problems/cell-occupied`);
  expect(await page.locator('h1').textContent()).toBe('Cell occupied');
  await expectAccessible(page);
});

test.each([
  ['/docs/#/Games/createGame', '.responses-table'],
  ['/problems/', 'dl'],
  ['/problems/game-over', 'h1'],
])('%s fits the screen of a phone', async (path, content) => {
  const page = await visit(api.url + path, { viewport: { width: 375, height: 667 }, isMobile: true });
  await page.locator(content).waitFor();
  expect(await page.evaluate('[innerWidth, document.documentElement.scrollWidth]')).toEqual([375, 375]);
});
