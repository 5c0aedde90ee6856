import { expect, test } from 'vitest';
import { read, refusalOf } from './support.js';

const MOVES = [
  [6, 4],
  [5, 4],
  [6, 5],
  [6, 3],
];

test.each([
  ['4453'],
  ['\ufeff 4453\r\n'],
  ['4 4 5 3'],
  ['4\t4  5 3'],
  ['4,4,5,3'],
  ['4, 4,5, 3,'],
  ['4-4-5-3'],
  ['4;4;5;3'],
  ['４，４，５，３'],
  ['https://solver.example/en/?pos=4453'],
  ['solver.example/?lang=en&pos=4453&x=1#top'],
  ['3342', { columnsFrom: 0 }],
  ['4453', { variant: 'connect4', rowsFrom: 'bottom', game: 1 }],
  ['(;RU[Connect Four];B[df];W[de];B[ef];W[cf])'],
  ['d6 d5 e6 c6', { variant: 'connect4' }],
  ['d1 d2 e1 c1', { variant: 'connect4', rowsFrom: 'bottom' }],
])('%j is connect4', (record, options = {}) => {
  expect(read(record, options)).toMatchObject({ variant: 'connect4', moves: MOVES, onBoard: 'C' });
});

test.each([
  ['4053', {}, /^Move 2 .*columnsFrom=0/],
  ['13712 3', {}, /score after its columns/],
  ['4453 -2', {}, /score after its columns/],
  ['4 4 5 3 -2', {}, /score after its columns/],
  ['4,4,5,3 1-0', {}, /score after its columns/],
  ['2,2 1,1', {}, /mixes separators, so it may be rows and columns/],
  ['4 45 3 2', {}, /between only some/],
  ['?pos=44x', {}, /must be a digit/],
  ['4453', { variant: 'gomoku' }, /needs gravity, but gomoku has none/],
  ['4448', {}, /^Move 4 .*off the board of 6 rows and 7 columns/],
  ['4444444', {}, /^Move 7 .*full column/],
  ['12121213', {}, /^Move 8 .*after the end/],
  ['4453', { game: 2 }, /holds 1 game/],
  ['(;RU[Connect4];B[dd])', {}, /^Move 1 .*marks fall/],
  ['2,2, 1,1', {}, 'mixes separators'],
  ['4453 -2\r\n4454 0', {}, 'several lines'],
  ['4,-2', {}, 'score'],
  [`4${' '.repeat(1998)}4 5 3`, {}, 'over 2000 characters'],
])('%j with %j is refused with its cause', (record, options, cause) => {
  expect(refusalOf(record, options)).toMatch(cause);
});

test.each(['9', '(;SZ[9:8]RU[Connect4];B[ih])'])(
  'a size and a length in the query keep the gravity of %j',
  (record) => {
    const rules = { rows: 8, cols: 9, winLength: 5 };
    expect(read(record, rules)).toMatchObject({ rules: { ...rules, gravity: true }, moves: [[8, 9]] });
  },
);

test('a result alone is still a game of gomoku, and an address without moves an empty one of connect4', () => {
  expect([read('1-0').variant, read('1/2-1/2').variant, read('https://solver.example/?pos=').variant]).toEqual([
    'gomoku',
    'gomoku',
    'connect4',
  ]);
});

test('stones that are set up get an order in which none floats', () => {
  const { moves } = read('(;RU[Connect4]AB[db][dd][df]AW[da][dc][de])');
  expect(moves.map(([row]) => row)).toEqual([6, 5, 4, 3, 2, 1]);
});
