import { expect, test } from 'vitest';
import { FIRST_SIDE_WINS, points, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import { fillIn, press } from './page.js';

const api = useApi();
const visit = useBrowser();

async function chooseFile(name, text) {
  const page = await visit(api.url, { expected: /status of 422/ });
  await page.getByText('Open a record').click();
  await page
    .getByLabel('An SGF, psq or pos file')
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  return page;
}

async function recordOf(settings, format) {
  const { id } = await api.create({ opponent: 'local', moves: points(FIRST_SIDE_WINS), ...settings });
  return (await api.get(`/v1/games/${id}/record?format=${format}`)).text;
}

test.each([
  ['psq', '#record .notice', 'The record’s board is too small for these rules. Choose “Its rules”'],
  ['pos', '#notice', 'The record names no rules, so gomoku was assumed: 15 × 15, 5 in a row.'],
])("the page's own tic-tac-toe %s asks for its rules, and the file is kept", async (format, place, words) => {
  const page = await chooseFile(`game.${format}`, await recordOf({}, format));
  await expectText(page, place).toContain(words);
  expect(await page.getByLabel('An SGF, psq or pos file').inputValue()).toContain(`game.${format}`);
  await fillIn(page.locator('#record'), { 'Its rules': 'classic' });
  await press(page, 'Open');
  await expectText(page, '#status').toBe('Crosses win!');
  await expectText(page, '#notice').toBe('');
});

test.each([
  ['renju', 'psq', "15 × 15, 5 in a row, renju's fouls"],
  ['gomoku', 'sgf', '15 × 15, 5 in a row'],
])('%s keeps its rules in %s, and nothing is assumed', async (variant, format, terms) => {
  const page = await chooseFile('game', await recordOf({ variant }, format));
  await expectText(page, '#terms').toBe(terms);
  await expectText(page, '#notice').toBe('');
});

test('an empty file opens no game', async () => {
  const page = await chooseFile('game.sgf', '\n');
  await expectText(page, '#record .notice').toBe('That file is empty.');
  await expectText(page, '#status').toBe('Pick a cell to start');
});

test.each([
  ['has opened', 'classic', '#status', 'Crosses win!'],
  ['was refused', 'renju', '#record .notice', 'too small'],
])('the rules chosen for a record that %s do not serve the next', async (_, rules, place, words) => {
  const page = await chooseFile('game.psq', await recordOf({}, 'psq'));
  await expectText(page, '#record .notice').toContain('too small');
  await fillIn(page.locator('#record'), { 'Its rules': rules });
  await press(page, 'Open');
  await expectText(page, place).toContain(words);

  const buffer = Buffer.from(await recordOf({ variant: 'caro' }, 'sgf'));
  await page.getByLabel('An SGF, psq or pos file').setInputFiles({ name: 'next.sgf', mimeType: 'text/plain', buffer });
  await expectText(page, '#terms').toBe('15 × 15, exactly 5 in a row, not blocked at both ends');
});
