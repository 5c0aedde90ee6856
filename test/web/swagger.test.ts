import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { firstLegalCell, useApi } from '../support/api.js';
import { EVERY_IMPACT, expectAccessible, saveScreenshot, useBrowser } from './browser.js';
import { SMALL_DARK_PHONE, tabTo } from './page.js';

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

/** Opens an operation. Returns the way to execute it, which gives the answer that the page shows. */
async function tryOut(page, summary) {
  const block = blockOf(page, summary);
  if ((await block.locator('.opblock-body').count()) === 0) await block.locator('.opblock-summary-control').click();
  const shown = block.locator('.live-responses-table .highlight-code code').first();

  return async ({ id, body, example } = {}) => {
    if (id) await block.getByPlaceholder('id', { exact: true }).fill(id);
    if (example) await block.locator('.examples-select select').first().selectOption({ label: example });
    if (body) await block.locator('textarea').fill(JSON.stringify(body));
    const isCall = (response) => response.request().resourceType() === 'fetch';
    const [response] = await Promise.all([page.waitForResponse(isCall), block.locator('button.execute').click()]);
    const answer = await response.json();
    await expect.poll(async () => JSON.parse(await shown.textContent())).toEqual(answer);
    return answer;
  };
}

const execute = async (page, summary, fields) => (await tryOut(page, summary))(fields);

const idIn = (page, summary) => blockOf(page, summary).getByPlaceholder('id', { exact: true });
const seatsIn = (page, summary) => blockOf(page, summary).locator('.seat').allTextContents();

/** A new browser, signed in as the introduction describes. */
async function signedIn(options) {
  const page = await visit(`${api.url}/docs`, options);
  const { id, token } = await execute(page, 'Create a player');
  await page.getByRole('button', { name: 'Authorize', exact: true }).click();
  await page.locator('.modal-ux input').fill(token);
  await page.keyboard.press('Enter');
  await page.locator('.modal-ux').getByText('Close').click();
  return { page, id, token };
}

test('a game is finished without typing an id, with each body and its board in view together', async () => {
  const page = await visit(`${api.url}/docs`, { viewport: { width: 1280, height: 800 }, expected: /409/ });
  await page.locator('.info').getByRole('link', { name: 'Create a game' }).first().click();
  await blockOf(page, 'Create a game').locator('button.execute').waitFor();
  const { id } = await execute(page, 'Create a game');
  const [move, block] = [await tryOut(page, 'Make a move'), blockOf(page, 'Make a move')];
  let game = await move();
  expect(await block.locator('figcaption').textContent()).toBe('* (crosses) to move.');
  while (game.status === 'C') {
    const [row, col] = firstLegalCell(game);
    game = await move({ body: { row, col } });
  }
  expect(await api.read({ id })).toEqual(game);
  expect(await block.locator('figcaption').textContent()).toMatch(/won|draw/);
  await expect.poll(() => block.locator('.board img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);

  const boxes = await Promise.all(
    ['textarea', 'button.execute', 'figure.board'].map((part) => block.locator(part).boundingBox()),
  );
  const span = Math.max(...boxes.map(({ y, height }) => y + height)) - Math.min(...boxes.map(({ y }) => y));
  expect(span).toBeLessThanOrEqual(800);
  for (const summary of ['Create a game', 'Make a move'])
    expect((await blockOf(page, summary).boundingBox()).height).toBeLessThanOrEqual(3 * 800);

  expect((await move()).code).toBe('game-over');
  expect(await block.getByRole('link', { name: 'What game-over means' }).getAttribute('href')).toBe(
    `${api.url}/problems/game-over`,
  );
});

test('the walkthrough of a review finds a turning point, and board.svg is a picture', async () => {
  const page = await visit(`${api.url}/docs`);
  await execute(page, 'Import a game', { example: 'A game that white lost' });
  expect((await execute(page, 'Review a game')).turningPoint).toBeGreaterThan(0);
  await tryOut(page, 'Draw the board as a picture');
  const block = blockOf(page, 'Draw the board as a picture');
  await block.locator('button.execute').click();
  await expect.poll(() => block.locator('.board img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
});

test("the walkthroughs of a rating and a tournament work at a person's pace", async () => {
  const [{ page: one }, { page: two, id: secondId }] = [await signedIn(), await signedIn()];
  const example = 'Rated tic-tac-toe, with ten minutes a move';
  const match = await execute(one, 'Find an opponent', { example });
  expect(await execute(two, 'Find an opponent', { example })).toMatchObject({ rated: true, moveSeconds: 600 });
  expect(await seatsIn(two, 'Find an opponent')).toEqual([
    `Online game ${match.id}. You play # (circles). The other calls go to this game.`,
  ]);
  // One search too many.
  expect((await execute(two, 'Find an opponent')).id).not.toBe(match.id);
  expect((await seatsIn(two, 'Find an opponent'))[0]).toContain('Use this game in the other calls');
  const resigned = await execute(two, 'Resign');
  expect(resigned).toMatchObject({ id: match.id, outcome: { reason: 'resignation' } });
  expect(resigned.ratingChange.guest).toBeLessThan(0);

  await execute(two, 'Create a game');
  const { id } = await execute(one, 'Create a tournament');
  await execute(one, 'Join a tournament');
  await execute(two, 'Join a tournament', { id });
  expect(await execute(one, 'Start a tournament')).toMatchObject({ id, state: 'running', moveSeconds: 600 });

  const [game] = (await execute(two, 'List your games')).items;
  const mark = game.host.id === secondId ? '* (crosses)' : '# (circles)';
  expect((await seatsIn(two, 'List your games'))[0]).toBe(
    `Tournament game ${game.id}. You play ${mark}. The other calls go to this game.`,
  );
  await saveScreenshot(two, 'swagger-list');
  await execute(two, 'Create a game');
  await execute(two, 'List your games');
  expect(await execute(two, 'Resign')).toMatchObject({ id: game.id, tournamentId: id });
});

test('a pasted id stays when its call is opened again, and when a long poll of an older game ends', async () => {
  const page = await visit(`${api.url}/docs`);
  const [older, pasted] = [await execute(page, 'Create a game'), await api.create()];
  await tryOut(page, 'Read a game');
  const poll = blockOf(page, 'Read a game');
  await poll.getByPlaceholder('after', { exact: true }).fill(String(older.version));
  await poll.getByPlaceholder('after', { exact: true }).blur();
  await Promise.all([page.waitForRequest(/after=1/), poll.locator('button.execute').click()]);

  await tryOut(page, 'Make a move');
  await idIn(page, 'Make a move').fill(`${pasted.id} `);
  await api.move(older, 1, 1);
  await poll.getByRole('button', { name: 'Use this game in the other calls' }).waitFor();
  await blockOf(page, 'Make a move').locator('.opblock-summary-control').click();
  await idIn(page, 'Make a move').waitFor({ state: 'detached' });
  expect((await execute(page, 'Make a move')).id).toBe(pasted.id);
});

test('by keyboard on a small phone, a game of the lobby is chosen and joined, and a declined one is no draw', async () => {
  const { page, id, token } = await signedIn(SMALL_DARK_PHONE);
  const host = await api.player();
  const open = await api.create({ opponent: 'online', listed: true }, host);
  await execute(page, 'List open games');
  await blockOf(page, 'List open games').locator('button.execute').focus();
  await tabTo(page, page.locator('.seat', { hasText: open.id }).getByRole('button'));
  await page.keyboard.press('Enter');
  expect(await execute(page, 'Join a game')).toMatchObject({ id: open.id, guest: { id } });

  const challenge = await api.create({ opponent: 'online', reservedFor: id }, host);
  await api.act(challenge, 'decline', { token });
  await execute(page, 'Read a game', challenge);
  const caption = blockOf(page, 'Read a game').locator('figcaption');
  expect(await caption.textContent()).toBe('The challenge was declined, so there is no game.');
  await caption.scrollIntoViewIfNeeded();
  await saveScreenshot(page, 'swagger-phone');
  await expectAccessible(page, EVERY_IMPACT, '.board, .seat');
});

test("gomoku's board is large enough to read", async () => {
  const page = await visit(`${api.url}/docs`, { viewport: { width: 1280, height: 800 } });
  await execute(page, 'Create a game', { body: { variant: 'gomoku', first: '#' } });
  const picture = page.locator('.board img');
  await expect.poll(async () => (await picture.boundingBox()).width).toBeGreaterThan(450);
  await picture.scrollIntoViewIfNeeded();
  await saveScreenshot(page, 'swagger-gomoku');
});

test('under a 401 the link is clear, and the cure on its page works with a stale token', async () => {
  const { page, token } = await signedIn({ expected: /401/, ...SMALL_DARK_PHONE });
  await api.delete('/v1/me', { token });
  expect((await execute(page, 'Create a player')).code).toBe('unauthorized');
  expect(await page.getByText('Undocumented').isVisible()).toBe(false);
  await page.locator('.problem-link').scrollIntoViewIfNeeded();
  await saveScreenshot(page, 'swagger-401');
  await expectAccessible(page, EVERY_IMPACT, '.problem-link');
  const link = await page.getByRole('link', { name: 'What unauthorized means' }).getAttribute('href');
  expect(await (await fetch(link)).text()).toContain('press Authorize and then Logout. Then POST /v1/players');

  await page.getByRole('button', { name: 'Authorize', exact: true }).click();
  await page.locator('.modal-ux').getByText('Logout').click();
  await page.locator('.modal-ux').getByText('Close').click();
  expect(await execute(page, 'Create a player')).toHaveProperty('token');
});

test('the token that Authorize is given outlasts a reload, and goes also to calls without a padlock', async () => {
  const { page, id } = await signedIn();
  await page.reload();

  expect(await execute(page, 'Read your profile')).toMatchObject({ id });
  expect(await execute(page, 'Create a game')).toMatchObject({ host: { id } });
  const padlocksOn = (summary) => blockOf(page, summary).locator('.authorization__btn').count();
  expect([await padlocksOn('Read your profile'), await padlocksOn('Create a game')]).toEqual([1, 0]);
});

test('Execute on a stream ends, and shows its events', async () => {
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
  expect((await execute(page, 'Create a game')).status).toBe('C');
  expect(await page.locator('.request-url pre').textContent()).toBe(`${root}/v1/games`);

  await page.goto(
    await page.getByRole('link', { name: 'the list of errors', exact: true }).evaluate(({ href }) => href),
  );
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
