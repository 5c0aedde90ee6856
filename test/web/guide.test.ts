import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import express from 'express';
import { expect, onTestFinished, test } from 'vitest';
import { firstLegalCell, useApi } from '../support/api.js';
import { ROOT, tempPath } from '../support/files.js';
import { expectAccessible, expectText, useBrowser } from './browser.js';

const api = useApi();
const visit = useBrowser();

const gameOf = (page) => ({ id: new URL(page.url()).hash.slice(1) });

/** The example, served from an origin of its own. */
async function visitExample({ address = api.url, folder = join(ROOT, 'docs'), ...options } = {}) {
  const site = express().use(express.static(folder)).listen(0, '127.0.0.1');
  await once(site, 'listening');
  onTestFinished(() => void site.close());
  return visit(`http://127.0.0.1:${site.address().port}/example.html?api=${address}`, options);
}

test("the guide's example plays a game from another origin, and shows a move made elsewhere", async () => {
  const page = await visitExample({ expected: /status of 409/ });
  const cell = (row, col) => page.getByRole('button', { name: `row ${row}, column ${col}` });
  await expectText(page, '#status').toBe('Your move.');
  let game = (await api.move(gameOf(page), 2, 2)).body;
  await expect.poll(() => cell(2, 2).textContent()).toBe('*');
  expect(await cell(2, 2).isEnabled()).toBe(false);
  await cell(2, 2).click({ force: true });
  await expectText(page, '#status').toContain('occupied');

  while (game.status === 'C') {
    const [row, col] = firstLegalCell(game);
    await cell(row, col).click();
    await expect.poll(() => cell(row, col).textContent()).toBe('*');
    game = await api.read(game);
  }
  await expectText(page, '#status').toBe({ '*': 'You win!', '#': 'The computer wins.', Q: 'A draw.' }[game.status]);
  await expectAccessible(page);
});

test('the example opens the game in its address, counts from its origin, and keeps it over a reload', async () => {
  const game = await api.create({ variant: 'gomoku', origin: 0 });
  const page = await visitExample({ address: `${api.url}/#${game.id}`, viewport: { width: 360, height: 640 } });
  const cells = page.locator('#board button');
  await expect.poll(() => cells.count()).toBe(225);
  const places = () => cells.evaluateAll((all) => all.map((cell) => cell.getBoundingClientRect().toJSON()));
  const before = await places();

  await cells.first().click();
  await expect.poll(() => cells.first().textContent()).toBe('*');
  expect((await api.read(game)).moves[0]).toMatchObject({ row: 0, col: 0 });
  expect(await places()).toEqual(before);

  await page.reload();
  await expect.poll(() => cells.first().textContent()).toBe('*');
  expect(gameOf(page).id).toBe(game.id);
});

test('the example says when its game is gone, and starts another', async () => {
  const page = await visitExample({ address: `${api.url}#gone`, expected: /status of 404/ });
  await expectText(page, '#status').toContain('id');
  await page.getByRole('button', { name: 'New game' }).click();
  await expectText(page, '#status').toBe('Your move.');
});

test('the example starts a new game once its settings are changed', async () => {
  const [html, folder] = [readFileSync(join(ROOT, 'docs/example.html'), 'utf8'), dirname(tempPath())];
  writeFileSync(join(folder, 'example.html'), html);
  const page = await visitExample({ folder });
  await expect.poll(() => page.locator('#board button').count()).toBe(9);
  writeFileSync(join(folder, 'example.html'), html.replace("variant: 'classic'", "variant: 'gomoku8'"));
  await page.reload();
  await expect.poll(() => page.locator('#board button').count()).toBe(64);
});

test('the example takes a server without its scheme, and says when none answers', async () => {
  const page = await visitExample({ address: new URL(api.url).host, expected: /status of 404/ });
  await expectText(page, '#status').toBe('Your move.');
  const { origin, pathname } = new URL(page.url());
  await page.goto(`${origin}${pathname}?api=${origin}`);
  await expectText(page, '#status').toBe(`No Inarow server answers at ${origin}.`);
});

test('a page on another origin can import the client from the server', async () => {
  const page = await visitExample();
  const board = await page.evaluate(`(async () => {
    const { createClient } = await import('${api.url}/client.js');
    const client = createClient({ baseUrl: '${api.url}' });
    const { id, version } = await client.createGame({ opponent: 'local' });
    await client.move(id, { row: 1, col: 2 }, { ifVersion: version, idempotencyKey: crypto.randomUUID() });
    return new Promise((resolve) => client.follow(id, { onGame: (game) => resolve(game.board) }));
  })()`);
  expect(board).toEqual(['.*.', '...', '...']);
});
