import { expect } from 'vitest';

/* What a person does on the page, by the labels that they see or hear. */

export const cellAt = (page, row, col) => page.getByRole('button', { name: `row ${row}, column ${col}:` });

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export function expectCell(page, row, col) {
  return expect.poll(async () => (await cellAt(page, row, col).getAttribute('aria-label')).split(': ')[1]);
}

export function gameOf(page) {
  return { id: new URL(page.url()).hash.slice(1) };
}

/** Fills in the form for a new game, and starts it. */
export async function startGame(page, choices) {
  const before = page.url();
  for (const [label, value] of Object.entries(choices)) {
    const field = page.locator('#setup').getByLabel(label, { exact: true });
    await ((await field.evaluate(({ tagName }) => tagName)) === 'SELECT'
      ? field.selectOption(value)
      : field.fill(value));
  }
  await press(page, 'New game');
  await expect.poll(() => page.url()).not.toBe(before);
}

/** Clicks a cell once it may be played, and waits until the move is listed. */
export async function clickCell(page, row, col, options) {
  const moves = page.locator('#moves li');
  const before = (await moves.first().isVisible()) ? await moves.count() : 0;
  await cellAt(page, row, col).click(options);
  await expect.poll(() => moves.count()).toBeGreaterThan(before);
}
