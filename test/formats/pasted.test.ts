import { describe, expect, test } from 'vitest';
import { read, refusalOf } from './support.js';

const FROM_TOP = [
  [4, 3],
  [10, 5],
  [12, 11],
];
const FROM_BOTTOM = FROM_TOP.map(([row, col]) => [16 - row, col]);

describe('moves as people paste them', () => {
  test.each([
    '1. c4 e10 2. k12',
    '1.c4 2.e10 3.k12',
    '1) c4\n2) e10\n3) k12\n',
    '1 c4 2 e10 3 k12',
    '1. c4 1... e10 2. k12 *',
    '1. c4 e10 2.\r\nk12',
    'c4-e10-k12',
    'c4 - e10 – k12',
    'c4_e10_k12',
    'c4;e10,,k12;',
    'Ｃ４，ｅ１０、ｋ１２。',
    '１．ｃ４　ｅ１０　２．ｋ１２',
    'c4\u00a0e10\u200bk12',
    'c4 e10\nk12',
    `c4${' '.repeat(500)}e10 k12`,
  ])('%j', (text) => {
    expect(read(text)).toMatchObject({ variant: 'gomoku', moves: FROM_TOP, ending: null });
  });

  test.each([
    ['1-0', 'black'],
    ['0-1', 'white'],
    ['0:1', 'white'],
    ['１－０', 'black'],
    ['1/2-1/2', null],
    ['½–½', null],
  ])('a closing %s is the result', (score, winner) => {
    expect(read(`c4 e10 k12 ${score}\n`)).toMatchObject({
      moves: FROM_TOP,
      ending: { winner, reason: 'adjudication' },
    });
  });

  test('rows count from the bottom on request, and in a gomocalc address', () => {
    expect(read('c4e10k12', { rowsFrom: 'bottom' }).moves).toEqual(FROM_BOTTOM);
    expect(read('https://www.gomocalc.com/#/c4e10k12\n').moves).toEqual(FROM_BOTTOM);
    expect(read('gomocalc.com/#/c4', { rows: 10, cols: 12 }).moves).toEqual([[7, 3]]);
  });

  test.each([
    ['1. c4 e10 2. k12 3. a1 a2 5. a3', /^Move 4 \("3\. a1.* out of step/],
    ['c1 0 e10', /^Move 2 .* out of step/],
    ['1. 1. c4', /^Move 1 .* column letter/],
    ['c4 1-0 e10', /^Move 2 \("e10"\) comes after the result/],
    ['c4 e10 1-1', /^Move 3 .* column letter/],
    ['c4 -- e10', /^Move 2 \("--"\) is a pass/],
    ['c4 white', /^Move 2 \("white"\) must be/],
    ['My game\nc4 e10', /^Move 1 \("My game/],
  ])('%j is refused', (text, message) => {
    expect(refusalOf(text)).toMatch(message);
  });
});

describe('several lines', () => {
  const LIST = '\nc4 a1\r\n\r\n  c4 e10 k12\r\nc4 a2 a3 a4 0-1\r\n';

  test('that are no legal game are a game each', () => {
    expect(refusalOf(LIST)).toMatch(/holds 3 games; choose a game from 1 to 3\. .* one game: Move 3 .* occupied/);
    expect([1, 2, 3].map((game) => read(LIST, { game }).moves.length)).toEqual([2, 3, 4]);
    expect(read(LIST, { game: 2 }).moves).toEqual(FROM_TOP);
    expect(refusalOf(LIST, { game: 4 })).toMatch(/holds 3 games, so it has no game 4/);
  });

  test('that are a legal game stay one', () => {
    expect(read('c4 e10\nk12 a1', { game: 1 }).moves).toHaveLength(4);
    expect(refusalOf('c4 e10\nk12 a1', { game: 2 })).toMatch(/holds 1 game, so/);
  });

  test('with a result each, or an address each, are a game each', () => {
    expect(read('a1 a2 1-0\nc4 e10 k12 0-1', { game: 2 }).ending.winner).toBe('white');
    expect(read('gomocalc.com/#/a1a2\ngomocalc.com/#/c4e10k12', { game: 2 }).moves).toEqual(FROM_BOTTOM);
  });

  test('of numbered games part at each move 1', () => {
    const text = '1. a1 a2\n2. a3\n\n1. c4\n1... e10\n2. k12\n';
    expect(refusalOf(text)).toMatch(/holds 2 games/);
    expect(read(text, { game: 2 }).moves).toEqual(FROM_TOP);
  });

  test.each(['c4\ne10\nc4\n', '1. c4 e10\n2. c4 a1\n'])('of one game name its fault: %j', (text) => {
    expect(refusalOf(text)).toMatch(/^Move 3 \("c4"\) is on an occupied cell/);
  });
});

describe('PlayOK', () => {
  const record = (moves, result = '*', tags = '[GameType "61,15"]') =>
    `[Event "?"]\n[Black "a [b]"]\n[Result "${result}"]\n${tags}\n\n${moves} ${result}\n\n`;
  const OPENING = '1. c4 e10 2. k12';

  test('is standard gomoku with rows from the bottom', () => {
    expect(read(record(OPENING))).toMatchObject({ variant: 'standard', moves: FROM_BOTTOM, ending: null });
    expect(read(record(OPENING, '*', '[GameType "61,19"]')).moves[0]).toEqual([16, 3]);
    expect(read(`${OPENING} white 3. --`)).toMatchObject({ variant: 'standard', moves: FROM_BOTTOM });
  });

  test.each([
    ['the second seat takes white', 'white 3. -- a1', 4, 'black'],
    ['the second seat takes black', 'black 3. a1', 4, 'white'],
    ['the opener takes white', 'a1 3. a2 -- 4. white -- 5. a3', 6, 'white'],
    ['the opener takes black', 'a1 3. a2 -- 4. black a3', 6, 'black'],
    ['the game ends while a choice is due', 'a1 3. a2 --', 5, 'black'],
    ['nobody swaps', 'a1 3. a2 a3', 6, 'black'],
  ])('1-0 is a win of the opener when %s', (_, rest, count, opener) => {
    const won = read(record(`${OPENING} ${rest}`, '1-0'));
    expect([won.moves.length, won.ending.winner]).toEqual([count, opener]);
    expect(read(record(`${OPENING} ${rest}`, '0-1')).ending.winner).toBe(opener === 'black' ? 'white' : 'black');
  });

  test('the tags alone may give the result and its reason', () => {
    const text = `[Result "0-1"] [Termination "time forfeit"] ${OPENING}`;
    expect(read(text).ending).toEqual({ winner: 'white', reason: 'timeout' });
    expect(read(record('', '1/2-1/2'))).toMatchObject({ moves: [], ending: { winner: null } });
  });

  test('a file may hold several games', () => {
    const text = (record('1. a1') + record(OPENING, '1-0') + record('')).replaceAll('\n', '\r\n');
    expect(refusalOf(text)).toMatch(/holds 3 games/);
    expect([1, 2, 3].map((game) => read(text, { game }).moves.length)).toEqual([1, 3, 0]);
  });

  test.each([
    [record(`${OPENING} white 3. -- a1 4. -- a2`), /^Move 5 \("--"\) is a pass/],
    [record(`${OPENING} -- 3. a1`), /^Move 4 .* pass/],
    [record(`${OPENING} white 3. -- a1 4. a2 --`), /^Move 6 .* pass/],
    [record('1. c4 black'), /^Move 2 \("black"\) takes a colour/],
    [record(`${OPENING} white 3. black`), /^Move 4 \("black"\) takes a colour/],
    [`[Result "1-0"]\n${OPENING} 0-1`, /^Line 1 .* differs from the result after the moves/],
    [record(OPENING, '*', '[GameType "61,40"]'), /^Line 4 .* from 3 to 26/],
    [record(OPENING, '*', '[GameType "20"]'), /^Line 4 .* rules that are not played here/],
    [record(OPENING, '*', '[Round 3]'), /^Line 4 \("\[Round 3]"\) must be .* tags/],
  ])('%j is refused', (text, message) => {
    expect(refusalOf(text)).toMatch(message);
  });
});
