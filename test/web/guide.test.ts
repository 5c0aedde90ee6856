import { once } from 'node:events';
import { join } from 'node:path';
import express from 'express';
import { expect, onTestFinished, test } from 'vitest';
import { firstEmptyCell, useApi } from '../support/api.js';
import { ROOT } from '../support/files.js';
import { expectAccessible, expectText, useBrowser } from './browser.js';
import { gameOf } from './page.js';

const api = useApi();
const visit = useBrowser();

/** The example, served from an origin of its own. */
async function visitExample(options) {
  const site = express()
    .use(express.static(join(ROOT, 'docs')))
    .listen(0, '127.0.0.1');
  await once(site, 'listening');
  onTestFinished(() => void site.close());
  return visit(`http://127.0.0.1:${site.address().port}/example.html?api=${api.url}`, options);
}

test("the guide's example plays a game from another origin, and shows a move made elsewhere", async () => {
  const page = await visitExample({ expected: /status of 409/ });
  const cell = (row, col) => page.getByRole('button', { name: `row ${row}, column ${col}` });
  await expectText(page, '#status').toBe('Your move.');
  let game = (await api.move(gameOf(page), 2, 2)).body;
  await expect.poll(() => cell(2, 2).textContent()).toBe('*');
  await cell(2, 2).click();
  await expectText(page, '#status').toContain('occupied');

  while (game.status === 'C') {
    const [row, col] = firstEmptyCell(game);
    await cell(row, col).click();
    await expect.poll(() => cell(row, col).textContent()).toBe('*');
    game = await api.read(game);
  }
  await expectText(page, '#status').toBe({ '*': 'You win!', '#': 'The computer wins.', Q: 'A draw.' }[game.status]);
  await expectAccessible(page);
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
