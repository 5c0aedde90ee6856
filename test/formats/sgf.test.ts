import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mainLineOf } from '../../src/formats/sgf-syntax.js';
import { writeSgf } from '../../src/formats/sgf.js';
import { legalMoves, play, startPosition } from '../../src/rules/position.js';
import { findRulesFaults } from '../../src/rules/rules.js';
import { rulesOf, VARIANTS } from '../../src/rules/variants.js';
import { readRecord } from '../../src/service/records/reading.js';
import { asSgf, fileOf, read, refusalOf } from './support.js';

const MOVES = [
  [4, 3],
  [10, 5],
];
const latin1 = (text) => Buffer.from(text, 'latin1');
const kataGomo = (lineRules) => `${lineRules}vcnruleNOVCfirstpasswin0maxmoves0`;

describe('reading', () => {
  test.each([
    ['any GM', '(;GM[1]FF[4];B[cd];W[ej])'],
    ['a move in the root', '(;B[cd];;W[ej];)'],
    ['spaces and line ends', '\r\n( ;\tSZ [ 15 ]\r\n; B\n[cd] ;W[ej]\n)\n\x1a'],
    ['text around the game', 'Subject: a game (a short one)\n\n(;B[cd];W[ej])\nGreetings'],
    ['the first variation at each fork', '(;(;B[cd](;W[ej])(;W[aa];B[bb]))(;B[hh]))'],
    ['comments that look like moves', '(;C[(;B[aa\\]) \\\\]LB[aa:x][bb:y];B[cd]BL[12]BM[1];W[ej]WB[aa]ABB[aa])'],
    ['names with digits', '(;5A[aa][bb]X2[aa];B[cd];W[ej])'],
    ['the long names of old files', '(;GaMe[4]SiZe[15];Black[cd];White[ej])'],
    ['Shift JIS, where half a character is a backslash', latin1('(;CA[Shift_JIS]C[\x95\\];B[cd];W[ej])')],
    ['GBK, where it is a bracket', latin1('(;PB[\x81]x]CA[CP936];B[cd];W[ej])')],
    ['Big5', latin1('(;CA[big5]C[\xb3\\];B[cd];W[ej])')],
    ['ISO-2022-JP', '(;CA[ISO-2022-JP]C[\x1b$B0]\x1b(B];B[cd];W[ej])'],
    ['Latin-1 without CA', latin1('(;C[\xe9];B[cd];W[ej])')],
    ['an unknown CA', latin1('(;CA[none-such]C[\xe9];B[cd];W[ej])')],
    ['an escaped bracket in Latin-1, with CA', latin1('(;CA[ISO-8859-1]C[\xe9\\]];B[cd];W[ej])')],
    ['an escaped bracket in UTF-8, without CA', '(;C[\ufffd\\]五\\]];B[cd];W[ej])'],
    ...['UTF-16', 'ISO-2022-KR'].map((name) => [`a false CA[${name}]`, latin1(`(;CA[${name}]C[\xe9];B[cd];W[ej])`)]),
    ['UTF-8 with a name cut short', latin1('(;CA[UTF-8]PB[\xe6\xa3]C[\xe9\xbb\x91\\]];B[cd];W[ej])')],
    ['pasted text whose CA no longer holds', '(;CA[gb2312]C[棋];B[cd];W[ej])'],
  ])('takes %s', (_, record) => {
    expect(read(record)).toMatchObject({ variant: 'gomoku', first: '*', moves: MOVES, ending: null });
  });

  test.each([
    ['UTF-8', Buffer.from('(;FF[4]PW[李小宇]RU[Renju]RE[W+R];B[cd];W[ej])')],
    [
      'UTF-8, as exported with a bracket in a name',
      Buffer.from('\ufeff(;FF[4]CA[UTF-8]PW[宇\\]RE[B+]RU[Renju]RE[W+R];B[cd];W[ej])'),
    ],
    ['Latin-1', latin1('(;EV[Cup]FF[4]PW[Ren\xe9]RU[Renju]RE[W+R];B[cd];W[ej])')],
    ['Shift JIS', latin1('(;PW[\x94\\]CA[Shift_JIS]RU[Renju]RE[W+R];B[cd];W[ej])')],
  ])('a game in %s that is joined to one in GBK keeps its own encoding', (_, own) => {
    const gbk = latin1('(;FF[4]CA[gb2312]PB[\x81]\xcd\xf5];B[hh](;W[aa]C[\x81]x])(;C[\x81]x]W[bb]))\n');
    for (const [game, files] of [
      [1, [own, gbk]],
      [2, [gbk, own]],
    ]) {
      const expected = { variant: 'renju', moves: MOVES, ending: { winner: 'white' } };
      expect(read(Buffer.concat(files), { game })).toMatchObject(expected);
      expect(read(Buffer.concat(files), { game: 3 - game }).moves).toHaveLength(2);
    }
  });

  test.each([
    ['a wrong CA', '(;CA[ISO-8859-1]PW[\xa5\\]RE[W+R];B[cd])'],
    ['a name that is cut in mid-character', '(;CA[gb2312]PW[\xc0\xee\xd3]RE[W+R];B[cd])'],
    ['a wrong CA, with a property laid out freely', `(;CA[latin1]PW[\x95\\]\r\n${' '.repeat(20)}REsult [W+R];B[cd])`],
    ['no CA, and a backslash after half a character', '(;PB[\x95\\\\]RE[W+R];B[cd])'],
    ['such a comment before a move', '(;CA[gb2312];B[cd]C[\xd3];W[ej])'],
    ['such a comment at the end of a game', '(;CA[gb2312];B[cd]C[\xd3])\n(;GM[4];B[aa])'],
  ])('%s is refused, and loses no property', (_, record) => {
    expect(refusalOf(latin1(record))).toMatch(/^Line 1 .* has no clear end; .* in CA, /);
  });

  test('a file that is not UTF-8 is refused if it has over 10,000 games, each of which is decoded alone', () => {
    expect(refusalOf(latin1('(;PB[\xe9])'.repeat(10_001)), { game: 1 })).toContain('over 10000 games');
  });

  test.each(['QPR[hh,hg,jh]', 'QSLW[ih]'])('the stones in %s are not dropped', (property) => {
    expect(refusalOf(`(;GM[4];${property};B[ig])`)).toContain(`has stones in ${property.split('[')[0]},`);
  });

  test.each(['', 'CA[UTF-8]', 'CA[none-such]', 'CA[latin1])(;GM[4]'])(
    'a backslash that may be half a character is refused: %j',
    (root) => {
      const record = latin1(`(;${root};B[cd]\nC[\x83\\];W[ej])`);
      expect(refusalOf(record)).toMatch(/^Line 2 .* name its encoding in CA, .* save the file as UTF-8\.$/);
    },
  );

  test.each([
    [
      'gomoku',
      ['0', 'Gomoku', 'Free-style', 'freestyle gomoku', 'Freestyle Swap2', kataGomo('basicruleFREESTYLE'), ''],
    ],
    ['standard', ['1', 'Standard', 'Standard Gomoku', 'Swap2', 'Gomoku - Swap 2', kataGomo('basicruleSTANDARD')]],
    ['renju', ['4', '5', 'RENJU', 'RIF', 'Soosyrv-8', 'Soosyrv', 'Taraguchi', 'Renju (Taraguchi-10)']],
    ['renju', [kataGomo('basicruleRENJU'), `${kataGomo('basicruleRENJU')}komi7.5`]],
    ['caro', ['9', 'Caro', kataGomo('sixwinruleSIXWINRULE_NEVERwallblock0')]],
    ['vanishing', ['Vanishing']],
  ])('knows %s as RU %j', (variant, names) => {
    for (const name of names) expect(read(`(;RU[${name}])`).variant).toBe(variant);
  });

  test.each(['8', kataGomo('sixwinruleSIXWINRULE_CAROwallblock0')])(
    'RU[%s] is caro in which an overline wins',
    (name) => {
      expect(read(`(;RU[${name}])`).rules).toEqual(rulesOf('caro', { overlineWins: true }));
    },
  );

  test('RU cannot give more marks than a new game may have', () => {
    expect(read('(;SZ[26]RU[Freestyle maxMarks=100])').rules.maxMarks).toBe(100);
    expect(refusalOf('(;SZ[26]RU[Freestyle maxMarks=300])')).toMatch(/not played here/);
  });

  test.each([
    ...[
      'Japanese',
      '2',
      '12',
      '16',
      '-1',
      'constructor',
      'Renju winLength=6',
      'Freestyle winLength=99',
      'Freestyle rows=9',
    ],
    kataGomo('basicruleRENJU').replace('NOVC', 'VCFB'),
    kataGomo('sixwinruleSIXWINRULE_NEVERwallblock1'),
  ])('opens RU[%s] only under rules that the caller gives', (name) => {
    expect(refusalOf(`(;\nRU[${name}])`)).toMatch(/^Line 2 \("RU\[.* not played here; choose a variant/);
    expect(read(`(;RU[${name}])`, { variant: 'renju' }).variant).toBe('renju');
  });

  test.each(['1B[hh]', '1 B[hh]', 'B1[hh]', '1RU[Renju]'])('%s is refused, not passed over', (property) => {
    expect(refusalOf(`(;${property})`)).toMatch(/must be a property/);
  });

  test('AE only repeats the rules also where it is the caller who says that marks vanish', () => {
    const record = '(;SZ[3];B[aa];W[ba];B[ca];W[ab];B[bb];W[cc];B[cb];AE[aa])';
    expect(read(record, { variant: 'vanishing' }).moves).toHaveLength(7);
  });

  test('SZ gives columns before rows', () => {
    expect(read('(;SZ[20:7];B[tg])')).toMatchObject({ rules: { cols: 20, rows: 7 }, moves: [[7, 20]] });
    expect(read('(;SZ[20];B[tt])').moves).toEqual([[20, 20]]);
  });

  test.each([
    ['RE[B+R]', 'black', 'resignation'],
    ['RE[w+Resign]', 'white', 'resignation'],
    ['RE[W+T]', 'white', 'timeout'],
    ['RE[Black wins on time]', 'black', 'timeout'],
    ['RE[W+1]TE[White win by time forfeit]', 'white', 'timeout'],
    ['RE[B+F]', 'black', 'adjudication'],
    ['RE[B+]', 'black', 'adjudication'],
    ['RE[0-1]', 'white', 'adjudication'],
    ...['0', 'B+Draw', 'W+Draw', 'white + jigo'].map((draw) => [`RE[${draw}]`, null, 'adjudication']),
    ['RE[Draw by agreement]', null, 'agreement'],
  ])('%s is a result', (root, winner, reason) => {
    expect(read(asSgf('h8', root)).ending).toEqual({ winner, reason });
  });

  test.each(['RE[]', 'RE[?]', 'RE[Void]', 'RE[B+Void]', 'RE[*]TE[Unterminated]'])('%s is no result', (root) => {
    expect(read(asSgf('h8', root)).ending).toBeNull();
  });

  test.each([
    ['(;B[cd];W[ej];B[resign])', 'white'],
    ['(;RE[B+];B[cd];W[ej];W[Resign])', 'black'],
  ])('%s ends by resignation', (text, winner) => {
    expect(read(text)).toMatchObject({ moves: MOVES, ending: { winner, reason: 'resignation' } });
  });

  test('a file may hold several games', () => {
    const text = `(;RU[Caro];B[aa](;W[bb])(;W[cc]))\n\n${asSgf('c4 e10')}(;)`;
    expect(refusalOf(text)).toMatch(/holds 3 games/);
    expect(read(text, { game: 2 })).toMatchObject({ variant: 'gomoku', moves: MOVES });
  });

  test.each([
    ['\n(;B[aa];W[bb]', /^Line 2 .* no "\)" closes/],
    ['(;B[aa]\n;C[cut', /^Line 2 .* no "]" closes/],
    ['(;B[aa])\r\n;W[bb])', /^Line 2 .* after the "\)" that closes the game/],
    ['(;B[aa](;W[bb])\r;B[cc])', /^Line 2 .* follows a variation/],
    ['(;B[aa](W[bb]))', /^Line 1 \("W\[bb].* must start with ";"/],
    ['(;C[a [b] c];B[aa])', /^Line 1 \("c].* must be a property/],
    ['(;b[aa])', /^Line 1 .* capitals/],
    ['(;1 B[aa])', /^Line 1 .* must be a property/],
    ['(;B[aa];W[resign];B[bb])', /^Move 2 .* ends the game/],
    ['(;RE[W+];B[aa];W[resign])', /^Line 1 .* gives black the win, but RE/],
    ['(;SZ[52])', /^Line 1 .* from 3 to 26/],
    ['(;SZ[big])', /^Line 1 .* from 3 to 26/],
    ['(;RE[maybe])', /^Line 1 .* must be a result/],
    ['(;B[aa];W[];B[bb])', /^Move 2 \("W\[]"\) is a pass/],
    ['(;SZ[15];B[tt])', /^Move 1 .* is a pass/],
    ['(;W[aa])', /^Move 1 .* out of turn/],
    ['(;B[aa];B[bb])', /^Move 2 .* out of turn/],
    ['(;B[h8])', /^Move 1 .* two small letters/],
    ['(;B[aa];W[pa])', /^Move 2 \("W\[pa]"\) is off the board/],
  ])('%j is refused', (text, message) => {
    expect(refusalOf(text)).toMatch(message);
  });

  test('finds the main line of any tree', () => {
    const value = fc.string({ unit: fc.constantFrom(...'()[];\\ aB\n五') }).map((v) => v.replace(/[\\\]]/g, '\\$&'));
    const node = fc.array(fc.record({ name: fc.constantFrom('B', 'C', 'AB', 'ABB'), value }), { maxLength: 3 });
    const { tree } = fc.letrec((tie) => ({
      tree: fc.record({
        nodes: fc.array(node, { minLength: 1, maxLength: 3 }),
        forks: fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie('tree'), { maxLength: 3 })),
      }),
    }));
    const writeNode = (properties) => `;${properties.map(({ name, value }) => `${name}[${value}]`).join('')}`;
    const write = ({ nodes, forks }) => `(${nodes.map(writeNode).join('\n')}${forks.map(write).join(' ')})`;
    const mainLine = ({ nodes, forks }) => [...nodes.flat(), ...forks.slice(0, 1).flatMap(mainLine)];
    fc.assert(
      fc.property(fc.array(tree, { minLength: 1, maxLength: 3 }), fc.nat(), (games, pick) => {
        const index = pick % games.length;
        const found = mainLineOf(games.map(write).join('\n'), { B: Infinity, AB: Infinity }, index + 1);
        expect(found).toMatchObject(mainLine(games[index]).filter(({ name }) => name === 'B' || name === 'AB'));
      }),
      { seed: 11 },
    );
  });
});

test('any game, in any rules, is written and read back equal', () => {
  const side = fc.oneof(fc.integer({ min: 3, max: 6 }), fc.integer({ min: 3, max: 26 }));
  const size = { rows: side, cols: side };
  const winLength = fc.oneof(fc.integer({ min: 3, max: 5 }), side);
  const overrides = fc.oneof(
    fc.constant({}),
    fc.record(size),
    fc.record({ ...size, winLength, gravity: fc.constant(true) }),
    fc.record({ ...size, winLength, overlineWins: fc.boolean(), blockedWins: fc.boolean() }),
    fc.record({ ...size, winLength, maxMarks: side, vanish: fc.constantFrom('afterWinCheck', 'beforeWinCheck') }),
  );
  const anyRules = fc
    .tuple(fc.constantFrom(...Object.keys(VARIANTS)), overrides)
    .map(([variant, changes]) => rulesOf(variant, changes))
    .filter((rules) => findRulesFaults(rules).length === 0);
  const anyEnding = fc.oneof(
    fc.constant(null),
    fc.record({
      winner: fc.constantFrom('black', 'white'),
      reason: fc.constantFrom('resignation', 'timeout', 'adjudication'),
    }),
    fc.record({
      winner: fc.constant(null),
      reason: fc.constantFrom('agreement', 'adjudication', 'abandoned', 'declined'),
    }),
  );
  const name = fc.option(fc.string({ unit: fc.constantFrom(...'\\][;()B五\ufffd') }));
  const picks = fc.oneof(fc.constant([]), fc.array(fc.nat(), { maxLength: 600, size: 'max' }));

  const property = fc.property(anyRules, fc.constantFrom('*', '#'), picks, anyEnding, name, (...drawn) => {
    const [rules, first, choices, stated, black] = drawn;
    let position = startPosition(rules, first);
    for (const choice of choices) {
      const legal = legalMoves(position);
      if (legal.length > 0) position = play(position, legal[choice % legal.length]);
    }
    const ending = position.result ? null : stated;
    const sgf = writeSgf(position, { ending, names: { black, white: null }, date: '2026-12-25' });
    expect(readRecord(fileOf(sgf))).toEqual({ position, ending });
  });
  fc.assert(property, { seed: 12, numRuns: 300 });
});
