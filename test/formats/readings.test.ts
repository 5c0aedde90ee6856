import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InvalidRecord } from '../../src/formats/record.js';
import { Refusal } from '../../src/service/refusal.js';
import { asPsq, asSgf, BLOCKED_FIVE, DOUBLE_THREE, OVERLINE, read, refusalOf } from './support.js';

const BLACK_WINS = 'a1 a3 b1 b3 c1 c3 d1 d3 e1';

describe('the rules', () => {
  test.each([
    ['2,Renju', 'renju'],
    ['1,Standard2', 'standard'],
    ['1 , CARO', 'caro'],
    ['1,Fastgame', 'gomoku'],
    ['2,Freestyle15_1', 'gomoku'],
  ])("of a psq's league %s are %s, and its digit is no result", (league, variant) => {
    const record = asPsq('h8 i9', `renju.zip\ncaro.zip\n-1\n${league}\n`);
    expect(read(record)).toMatchObject({ variant, onBoard: 'C', ending: null });
  });

  test('decide who won', () => {
    expect(read(asPsq(BLOCKED_FIVE, '-1\n1,Caro')).onBoard).toBe('#');
    expect(read(asPsq(OVERLINE, '-1\n1,Standard')).onBoard).toBe('C');
    expect(read(asPsq(OVERLINE, '-1\n')).onBoard).toBe('*');
  });

  test.each([
    [{ variant: 'caro' }, { blockedWins: false, fouls: null }],
    [{ winLength: 5 }, { winLength: 5, fouls: null }],
    [{ overlineWins: false }, { overlineWins: false, fouls: null }],
    [{ rows: 12 }, { rows: 12, fouls: 'renju' }],
  ])('of a record give way to %j, but its size stays', (options, rules) => {
    expect(read(asSgf('h8', 'SZ[13]RU[Renju]'), options).rules).toMatchObject({ rows: 13, cols: 13, ...rules });
  });

  test('that fit are named when the moves go on after a win or a foul', () => {
    expect(refusalOf(BLOCKED_FIVE)).toMatch(/^Move 10 .* after the end .* fits the variant caro, so choose that\.$/);
    expect(refusalOf(`${OVERLINE} o15`)).toMatch(/^Move 12 .* fits the variant standard or caro/);
    expect(refusalOf(`${DOUBLE_THREE} o15`, { variant: 'renju' })).toMatch(/^Move 9 .* a double three; .* gomoku/);
    expect(refusalOf(`${BLACK_WINS} o15`)).toMatch(/^Move 10 .* after the end of the game; remove it/);
  });
});

describe('the result', () => {
  test.each([DOUBLE_THREE, OVERLINE])('of a last move that is a foul is a win for white, without it: %s', (pos) => {
    const { moves, ending } = read(pos, { variant: 'renju' });
    expect([moves.length, ending]).toEqual([pos.split(' ').length - 1, { winner: 'white', reason: 'adjudication' }]);
  });

  test.each([
    ['h8 i9 h8', 'white'],
    ['h8 i9 g7 i9', 'black'],
    ['h8 i9 p1', 'white'],
  ])('of a refereed psq whose last move is illegal is a loss, without it: %s', (pos, winner) => {
    const { moves, ending } = read(asPsq(pos, 'one.zip\ntwo.zip\n-1\n1,Renju\n'));
    expect([moves.length, ending]).toEqual([pos.split(' ').length - 1, { winner, reason: 'adjudication' }]);
  });

  test('is not made from any other illegal move', () => {
    const notes = 'one.zip\ntwo.zip\n-1\n';
    expect(refusalOf(asPsq('h8 h8 i9', notes))).toMatch(/^Line 3 .* occupied/);
    expect(refusalOf(asPsq('h8 h8', 'homo-1\nhomo-2\n-1\n'))).toMatch(/^Line 3 .* occupied/);
    expect(refusalOf(asPsq('h8 o15', notes), { rows: 9 })).toMatch(/^Line 3 .* off the board/);
  });

  test('that the board shows needs no other reason', () => {
    expect(read(asSgf(BLACK_WINS, 'RE[B+R]'))).toMatchObject({ onBoard: '*', ending: null });
  });

  test('that the board contradicts is refused', () => {
    expect(refusalOf(`${BLACK_WINS} 0-1`)).toMatch(/^Move 9 .* win for black, but the record states a win for white/);
    expect(refusalOf(asSgf(OVERLINE, 'RE[W+F]'))).toMatch(/fits the variant standard or renju or caro/);
    expect(refusalOf(asSgf(DOUBLE_THREE, 'RU[Renju]RE[B+]'))).toMatch(/win for white, but .* a win for black/);
  });
});

test('psq records one after the other are a game each, but a player called Piskvorky is none', () => {
  const text = asPsq('a1', 'piskvorky.exe\n-1\n') + asPsq('h8 i9', '-1\n2,Renju\n') + asPsq('a1 a2 a1');
  expect(refusalOf(text)).toMatch(/holds 3 games/);
  expect(read(text, { game: 1 })).toMatchObject({ variant: 'gomoku', moves: [[1, 1]] });
  expect(read(text, { game: 2 }).variant).toBe('renju');
  expect(refusalOf(text, { game: 3 })).toMatch(/^Line 13 \("1,1,0"\) is on an occupied cell/);
});

test('a psq record that has lost its line ends is not taken for an empty game', () => {
  expect(refusalOf(asPsq('h8 i9').replaceAll('\n', ''))).toMatch(/^Line 1 .* line ends/);
});

test.each([
  ['RenLib', Buffer.from('\xffRenLib\xff\x03\x04\xff\xff\x78\x00', 'latin1')],
  ["RenjuNet's", '<?xml version="1.0"?>\n<database><games><game><move>h8 i9</move></game></games></database>'],
  ['binary .pos', Buffer.from([3, 112, 128, 96])],
  ['binary .pos', Buffer.from([9, 112, 113, 97, 98, 111, 96, 82, 83, 99])],
  ['picture', Buffer.from('\x89PNG\r\n\x1a\n(;)', 'latin1')],
  ['picture', Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 16])],
  ['picture', '<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>'],
  ['web page', '<!DOCTYPE html><p>h8 i9'],
  ['archive', 'PK\x03\x04\x14\x00'],
  ['byte-order mark', Buffer.from('h8 i9', 'utf16le')],
])('a file that is not read is refused by name: %s', (name, record) => {
  expect(refusalOf(record)).toContain(name);
});

test('text whose first byte happens to count the rest is no binary .pos', () => {
  expect(read('\nh8i9g7f6e5').moves).toHaveLength(5);
  expect(refusalOf('\nh8i9g7f6z5')).toMatch(/^Move 5 .* off the board/);
});

describe('a record of 1 MiB', () => {
  const filled = (piece) => piece.repeat(Math.floor(2 ** 20 / piece.length));
  const HEADER = 'Piskvorky 15x15, 0:0, 0\n';

  test.each([
    ['nested SGF', `(;B[hh]${'(;'.repeat(340_000)}W[ii]${')'.repeat(340_001)}`],
    ['SGF with many variations', `(;B[hh](;W[ii])${filled('(;W[aa])')})`],
    ['SGF with many properties', `(;B[hh]${filled('SZ[15]C[]')};W[ii])`],
    ['SGF with a long comment', `(;B[hh]C[${filled('\\]')}];W[ii])`],
    ['psq with blank lines', `${HEADER}8,8${filled('\n')}9,9`],
    ['psq with many notes', `${HEADER}8,8\n9,9\n${filled('x\n')}`],
    ['pos with separators', `h8${filled(' \n,')}i9`],
    ['PlayOK with blank lines', `[Event "?"]${filled('\n')}h8 i7`],
  ])('is read: %s', (_, record) => {
    expect(read(record).moves).toEqual([
      [8, 8],
      [9, 9],
    ]);
  });

  test.each([
    [filled('a1'), /^Move 2 .* occupied/],
    [filled('a1\n'), /^Move 2 .* occupied/],
    [filled('a1a2\n'), /holds 209715 games/],
    [filled('(;'), /^Line 1 .* no "\)" closes/],
    [filled('(;)'), /holds 349525 games/],
    [`(${filled(';B[aa];W[aa]')})`, /^Move 2 .* occupied/],
    [HEADER + filled('1,1\n'), /^Line 3 .* occupied/],
    [`(;AB${filled('[aa:zz]')})`, /^Line 1 .* past 1354 points/],
    [`(;AB${filled('[]')}[aa];B[bb]AW[cc])`, /^Line 1 .* past 1354 points/],
    [`15\n15\n2\n${filled('1 1\n')}`, /^Line 3 .* count its moves/],
    [filled('[a "b"]'), /^Line 1 .* at most 100 tags/],
    [`[a "b"] ${filled('-- ')}`, /^Move 1 .* pass/],
  ])('is refused: %#', (record, message) => {
    expect(refusalOf(record)).toMatch(message);
  });
});

test('a damaged record of any format is read, or refused with a short message', () => {
  const samples = [
    asSgf(DOUBLE_THREE, 'CA[gbk]SZ[15:14]RU[Renju]C[a \\] b]RE[W+R]').replace(';W[aa]', '(;W[aa]') + '(;W[bb]))',
    asSgf('a1 b2', 'SZ[4]RU[Freestyle winLength=3 maxMarks=3 vanish=afterWinCheck]RE[Void]XE[abandoned]XF[#]'),
    '(;RU[Renju]AB[hh:ih][aa]AE[aa]AW[hi][ii]PL[B];B[cc];W[resign])',
    '15\n15\n2\n7 7\n8 8\n',
    asPsq(BLOCKED_FIVE, 'one.zip\ntwo.zip\n-1\n1,Caro\n'),
    '[Result "1-0"]\n[GameType "61,15"]\n\n1. h8 i9 2. g7 a1 3. a2 -- 4. white -- 5. a3 1-0\n',
    '1. h8 i9 2. g7 1/2-1/2\n1. h8 a1\n',
    'https://www.gomocalc.com/#/h8i9g7\nh8 i9',
  ];
  const insertion = fc.oneof(
    fc.constantFrom(...'()[];\\,-:=" \n019BW'),
    fc.constantFrom(...samples),
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  const edits = fc.array(fc.tuple(fc.nat(300), fc.nat(3), insertion), { minLength: 1, maxLength: 4 });
  const outcomes = new Set();
  const property = fc.property(fc.constantFrom(...samples), edits, fc.nat(2), (text, changes, game) => {
    for (const [place, cut, inserted] of changes) {
      const at = place % (text.length + 1);
      text = text.slice(0, at) + inserted + text.slice(at + cut);
    }
    try {
      read(text, { game: game || undefined });
      outcomes.add('read');
    } catch (error) {
      if (!(error instanceof InvalidRecord || error instanceof Refusal)) throw error;
      expect(error.message).toMatch(/^[^\r\n]{20,500}\.$/);
      outcomes.add('refused');
    }
  });
  fc.assert(property, { seed: 13, numRuns: Number(process.env.FUZZ_RUNS ?? 3000) });
  expect(outcomes.size).toBe(2);
});

test("a psq's last move is judged on the board that the caller gives", () => {
  const record = asPsq('h8 r9', 'a.zip\nb.zip\n-1\n');
  expect(read(record, { rows: 20, cols: 20 })).toMatchObject({ moves: { length: 2 }, ending: null });
});

test.each(['9', '15'])('a psq that is cut off after %s is refused', (start) => {
  expect(refusalOf(asPsq('h8 i9', start))).toMatch(/must be a move/);
});
