import { expect, test } from 'vitest';
import { firstEmptyCell, useApi } from '../support/api.js';
import { useBrowser } from './browser.js';

const api = useApi();
const visit = useBrowser();

/** Opens an operation for trying. Returns the way to execute it, which gives the answer that the page shows. */
async function tryOut(page, summary) {
  const block = page.locator('.opblock', { has: page.getByText(summary, { exact: true }) });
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

test('the Authorize button sends the token', async () => {
  const page = await visit(`${api.url}/docs`);
  const { id, token } = await (await tryOut(page, 'Create a player'))();
  await page.getByRole('button', { name: 'Authorize', exact: true }).click();
  await page.locator('.modal-ux input').fill(token);
  await page.keyboard.press('Enter');
  await page.locator('.modal-ux').getByText('Close').click();
  expect(await (await tryOut(page, 'Read your profile'))()).toMatchObject({ id });
});
