import { expect, test } from 'vitest';
import { MOST_WIN_IN } from '../../src/engine/puzzles/mine.js';
import { bodyOf, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import { cellAt, expectBoard, fillIn, pressByKeyboard } from './page.js';

const api = useApi();
const visit = useBrowser();

const puzzleAt = async (seed, query) => bodyOf(await api.get(`/v1/puzzles/${seed}?${query}`), 200);
const isSameCell = (one, other) => one.row === other.row && one.col === other.col;

/** Asks for a hint, and plays it. */
async function playHint(page) {
  await pressByKeyboard(page, 'Hint');
  await page.locator('.best-move').press('Enter');
  await expectText(page, '#comment').not.toMatch(/^Play /);
  await expectText(page, '#status').not.toContain('thinking');
}

test("today's puzzle is that of the player's own date, and is solved by keyboard with hints", async () => {
  const page = await visit(api.url, { timezoneId: 'Asia/Tokyo' });
  await page.clock.setFixedTime(new Date('2027-03-01T20:00:00Z'));
  await page.getByRole('link', { name: 'Puzzles' }).press('Enter');
  await expectText(page, '#status').toMatch(/^(Black|White) to win in 3 moves$/);
  expect(await page.locator('.link').inputValue()).toBe(`${api.url}/#/puzzles/gomoku/3/2027-03-02`);

  await playHint(page);
  await expectText(page, '#status').toBe('Right. 2 moves left');
  await expectText(page, '#goal').toMatch(/^(Black|White) to win in 3 moves, with 2 left\.$/);
  await page.reload();
  await expectText(page, '#status').toBe('Right. 2 moves left');
  await playHint(page);
  await playHint(page);
  await expectText(page, '#status').toBe('Solved!');
  expect(await page.locator('.winning-line').count()).toBeGreaterThanOrEqual(5);
  await pressByKeyboard(page, 'Restart');
  await page.reload();
  await expectText(page, '#status').toBe('Solved!');

  await pressByKeyboard(page, 'Longer');
  await expectText(page, '#status').toMatch(/to win in 4 moves$/);
});

test('after midnight, Puzzles gives the new day’s, and the days solved in a row are counted', async () => {
  const page = await visit(api.url, { timezoneId: 'UTC' });
  for (const [day, streak] of [
    ['2027-02-28', '1 day'],
    ['2027-03-01', '2 days'],
    ['2027-03-03', '1 day'],
  ]) {
    await page.clock.setFixedTime(new Date(`${day}T00:01:00Z`));
    await page.getByRole('link', { name: 'Puzzles' }).click();
    await expectText(page, '#status').toMatch(/to win in 3 moves$/);
    expect(await page.locator('.link').inputValue()).toContain(day);
    for (let move = 0; move < 3; move++) await playHint(page);
    await expectText(page, '#streak').toBe(`Daily puzzles solved: ${streak} in a row.`);
  }
});

test('a slower win is told from a wrong move, and the solved puzzle offers the next', async () => {
  let seed = 0;
  let puzzle, slower;
  while (!slower) {
    if (++seed > 50) expect.fail('No puzzle has a slower win.');
    puzzle = await puzzleAt(seed, 'variant=infinite&winIn=2');
    const position = { variant: 'infinite', first: puzzle.first, moves: puzzle.moves };
    slower = bodyOf(await api.post('/v1/analysis', position), 200).moves.find(
      ({ value, plies }) => value === 'win' && plies > 3,
    );
  }
  const page = await visit(`${api.url}/#/puzzles/infinite/2/${seed}`);
  await cellAt(page, [slower.row, slower.col]).click();
  await expectText(page, '#status').toBe('That wins, but not in time');
  const game = await api.create({ variant: 'infinite', opponent: 'local', first: puzzle.first, moves: puzzle.moves });
  await pressByKeyboard(page, 'Try again');
  const marked = await page.locator('.vanishes-next').evaluateAll((cells) => cells.map(({ dataset }) => dataset.cell));
  expect(marked).toEqual(game.nextToVanish.map(({ row, col }) => `${row} ${col}`).sort());

  await playHint(page);
  await playHint(page);
  await pressByKeyboard(page, 'Next puzzle');
  await expectText(page, '#status').toBe('Crosses to win in 2 moves');
  expect(page.url()).not.toMatch(new RegExp(`/${seed}$`));
});

test('a wrong move is answered and tried again, and a winning move outside the solution is accepted', async () => {
  let seed = 0;
  let puzzle, wrong, otherWin;
  while (!wrong || !otherWin) {
    if (++seed > 50) expect.fail('No puzzle has two winning moves.');
    puzzle = await puzzleAt(seed, 'variant=classic&winIn=2');
    const { moves } = bodyOf(await api.post('/v1/analysis', { first: puzzle.first, moves: puzzle.moves }), 200);
    wrong = moves.find(({ value }) => value !== 'win');
    otherWin = moves.find((move) => move.plies === 3 && !isSameCell(move, puzzle.solution[0]));
  }
  const page = await visit(`${api.url}/#/puzzles/classic/2/${seed}`);
  await cellAt(page, [wrong.row, wrong.col]).click();
  await expectText(page, '#status').toBe('That is not it');
  await expectText(page, '#comment').toMatch(/^The computer answers row \d, column \d, and /);
  await pressByKeyboard(page, 'Try again');
  await expectBoard(page).toEqual(puzzle.board);

  await cellAt(page, [otherWin.row, otherWin.col]).click();
  await expectText(page, '#status').toBe('Right. 1 move left');
  await pressByKeyboard(page, 'Restart');
  await expectBoard(page).toEqual(puzzle.board);
});

test('a dead link still offers a puzzle of a chosen length, whose own link shows the same board', async () => {
  const page = await visit(`${api.url}/#/puzzles/classic/9/x`, { expected: /status of 422/ });
  await expectText(page, '#status').toBe('There is no puzzle at this link');
  await fillIn(page.locator('#another'), { Game: 'infinite', 'Win in': '2' });
  await pressByKeyboard(page, 'New puzzle');
  await expectText(page, '#status').toBe('Crosses to win in 2 moves');

  const link = await page.locator('.link').inputValue();
  const { board } = await puzzleAt(link.split('/').at(-1), 'variant=infinite&winIn=2');
  await expectBoard(await visit(link)).toEqual(board);
});

test('the form offers every length that the server has, and no other', async () => {
  const page = await visit(`${api.url}/#/puzzles/classic/1/x`);
  for (const [variant, most] of Object.entries(MOST_WIN_IN)) {
    await fillIn(page.locator('#another'), { Game: variant });
    await expect.poll(() => page.getByLabel('Win in').locator('option').count()).toBe(most);
  }
});
