import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { bodyOf, codeOf, DRAWN, FIRST_SIDE_WINS, points, useApi } from '../support/api.js';
import { keepAlive } from '../support/time.js';

const api = useApi();
const importRecord = (record, query = '', headers = {}) =>
  api.post(`/v1/games/import${query}`, Buffer.from(record), {
    headers: { 'Content-Type': 'application/octet-stream', ...headers },
  });
const placesIn = (response) => bodyOf(response, 201).moves.map(({ row, col }) => [row, col]);

const HEADER = 'Piskvorky 20x18, 11:11, 0';
const PSQ = `${HEADER}\n8,8,0\n9,10,1500\n7,6,32\n`;
const MOVES = [
  [8, 8],
  [10, 9],
  [6, 7],
];

test.each([
  ['pos', 'h8i10g6'],
  ['pos in capitals, with spaces and line ends', ' H8 I10,\r\n\tg 6\r\n'],
  ['pos with a byte-order mark', '\ufeffh8i10g6'],
  ['SGF in UTF-16, whatever its CA', Buffer.from('\ufeff(;CA[gbk]C[\ufffd];B[hh];W[ij];B[gf])', 'utf16le')],
  ['SGF in big-endian UTF-16', Buffer.from('\ufeff(;C[五\\]];B[hh];W[ij];B[gf])', 'utf16le').swap16()],
  ['SGF in Shift JIS', Buffer.from('(;CA[SJIS]C[\x95\\];B[hh];W[ij];B[gf])', 'latin1')],
  ['a record of more than 64 KiB', `(;C[${'x'.repeat(1_000_000)}];B[hh];W[ij];B[gf])`],
  ['psq', PSQ],
  ['psq with CRLF and a byte-order mark', `\ufeff${PSQ.replaceAll('\n', '\r\n')}`],
  ['psq with CR alone', PSQ.replaceAll('\n', '\r')],
  ['psq in UTF-16', Buffer.from(`\ufeff${PSQ}`, 'utf16le')],
  [
    'psq in capitals, with spaces and blank lines',
    `\n${PSQ.toUpperCase().replaceAll(',', ' , ').replaceAll('\n', ' \n\n')}`,
  ],
  ['psq without times', `${HEADER}\n8,8\n9,10\n7,6`],
  ['psq with notes after the moves', `${PSQ}first.zip\n2nd.exe\n-1\n1,Fastgame\n`],
  ...['???', '007', '-', 'Bot 2.1'].map((name) => [`psq with a player called ${name}`, `${PSQ}${name}\nrival\n-1`]),
  ...[-2, 0, 7, 15, 16].map((code) => [`psq with the closing code ${code}`, `${PSQ}${code}\n`]),
  ['psq as release 0.2.0 exported it', `${PSQ.replace('11:11', '0:0')}-1\n0,Renju\n`],
  ["Yixin's .sav", '15\r\n15\r\n3\r\n7 7\r\n9 8\r\n5 6\r\n'],
  ['psq with a note straight after the moves', `${PSQ}1,Freestyle15_1\n`],
  [
    'psq with names in another encoding',
    Buffer.concat([Buffer.from(PSQ), Buffer.from([0xce, 0xe5, 0xd7, 0xd3, 0x0a, 0xe9, 0x0a, 0x30])]),
  ],
])('imports %s', async (_, record) => {
  expect(placesIn(await importRecord(record))).toEqual(MOVES);
});

test('the rules are gomoku at the size in the header, unless the query says otherwise', async () => {
  expect((await importRecord('h8')).body).toMatchObject({ variant: 'gomoku', opponent: 'local', first: '*' });
  expect((await importRecord(PSQ)).body.rules).toMatchObject({ rows: 18, cols: 20, winLength: 5 });
  const { rules } = (await importRecord(PSQ, '?rows=12&winLength=6&overlineWins=false')).body;
  expect(rules).toMatchObject({ rows: 12, cols: 20, winLength: 6, overlineWins: false });
  expect((await importRecord('a1a2b1b2c1', '?variant=classic')).body).toMatchObject({
    variant: 'classic',
    status: '*',
  });
  expect((await importRecord('a1', '?rows=4&cols=4')).body.errors[0].pointer).toBe('#/winLength');
});

test.each([
  ['h8i9h8', /^Move 3 \("h8"\) is on an occupied cell/],
  ['h8p9', /^Move 2 .* off the board/],
  ['h8i0', /^Move 2 .* off the board/],
  ['h8ii9', /^Move 2 \("ii9"\) must be/],
  ['8,8,0\n9,9,0', /^Move 1 .* header/],
  ['a1a2b1b2c1c2d1d2e1e2', /^Move 10 .* after the end/],
  ['Piskvorky big\n8,8,0', /^Line 1 .* header/],
  ['Piskvorky 30x30, 11:11, 0\n8,8,0', /^Line 1 .* from 3 to 26/],
  [`${HEADER}\n\n8,8,0\n8,19,0`, /^Line 4 .* off the board/],
  [`${HEADER}\n8,8,0\noops\n7,7,0\n-1`, /^Line 3 \("oops"\) must be a move/],
  [`${HEADER}\n8,8,0\n-1\n7,7,0`, /^Line 3 /],
  [`${HEADER}\n8,8,0\n9,x,0\nname.zip`, /^Line 3 /],
  ...['1O,12,5', 'l2,12,5', '9 9 0', '3,3,1.5'].map((move) => [`${HEADER}\n8,8,0\n${move}\n-1`, /^Line 3 /]),
  [`${HEADER}\n8,8,0\n9,`, /^Line 3 /],
  [`${HEADER}\n8,8,0\n12`, /^Line 3 /],
  [`${HEADER}\n8;8;0\n9;9;0`, /^Line 2 /],
  ['15\n15\n2\n7 7\n', /^Line 3 .* Yixin's .sav must count its moves/],
  ['15\n15\n1\n7 x\n', /^Line 4 .* Yixin's/],
  ['9\n15\n1\n9 0\n', /^Line 4 .* off the board of 9 rows and 15 columns/],
  ['15\n0\n0', /Yixin's .* from 3 to 26/],
])('%j is invalid-record', async (record, detail) => {
  expect((await importRecord(record)).body).toMatchObject({
    code: 'invalid-record',
    detail: expect.stringMatching(detail),
  });
});

test('long records each get their own answer', async () => {
  const padding = ' '.repeat(100_000);
  const [broken, fixed, sound] = await Promise.all([
    importRecord(`h8${padding}h8`),
    importRecord(PSQ + padding, '?rowsFrom=bottom'),
    importRecord(`${padding}h8 i10 g6 0-1`),
  ]);
  expect(broken.body).toMatchObject({ code: 'invalid-record', detail: expect.stringMatching(/^Move 2 /) });
  expect(fixed.body).toMatchObject({ code: 'invalid-request', errors: [{ pointer: '#/rowsFrom' }] });
  expect([placesIn(sound), sound.body.status]).toEqual([MOVES, '#']);
});

test('a missing record is invalid-request', async () => {
  expect(codeOf(await importRecord(' \n'))).toBe('invalid-request');
});

test('exports count from 1 whatever the origin, and import again', async () => {
  const moves = points(MOVES.map(([row, col]) => [row - 1, col - 1]));
  const { id } = await api.create({
    variant: 'gomoku',
    rules: { rows: 18, cols: 20 },
    opponent: 'local',
    origin: 0,
    moves,
  });
  const psq = (await api.get(`/v1/games/${id}/record?format=psq`)).text;
  expect(psq).toBe(`Piskvorky 20x18, 0:0, 0\n8,8,0\n9,10,0\n7,6,0\nhomo-1\nhomo-2\n-1\n`);
  expect((await api.get(`/v1/games/${id}/record`)).text).toBe('h8i10g6');
  expect(placesIn(await importRecord(psq))).toEqual(MOVES);
});

const exportGame = ({ id }, query = '') => api.get(`/v1/games/${id}/record${query}`);

test('pos counts rows from the bottom on request, in and out', async () => {
  const game = bodyOf(await importRecord('a1b3', '?rows=10&rowsFrom=bottom'), 201);
  expect(game.moves).toMatchObject([{ row: 10 }, { row: 8 }]);
  expect((await exportGame(game)).text).toBe('a10b8');
  expect((await exportGame(game, '?rowsFrom=bottom')).text).toBe('a1b3');
  for (const refused of [
    await exportGame(game, '?format=sgf&rowsFrom=bottom'),
    await importRecord(PSQ, '?rowsFrom=bottom'),
  ]) {
    expect(refused.body.errors).toMatchObject([{ pointer: '#/rowsFrom' }]);
  }
});

test('first gives black its mark, and with it the result', async () => {
  const game = bodyOf(await importRecord('h8 i9 g7 1-0', '?first=%23'), 201);
  expect(game).toMatchObject({ first: '#', status: '#', outcome: { reason: 'adjudication' }, turn: null });
  expect(game.moves.map(({ mark }) => mark)).toEqual(['#', '*', '#']);
  expect((await importRecord('(;XF[#];B[hh])', '?first=*')).body.first).toBe('*');
});

test('game picks one of several', async () => {
  expect(placesIn(await importRecord('h8 a1\nh8 i10 g6', '?game=2'))).toEqual(MOVES);
  expect(codeOf(await importRecord('h8', '?game=0'))).toBe('invalid-request');
});

test.each(['pos', 'psq', 'sgf'])('an empty game comes back from %s', async (format) => {
  const { text } = await exportGame(await api.create({ variant: 'gomoku' }), `?format=${format}`);
  const response = await fetch(`${api.url}/v1/games/import`, { method: 'POST', body: text });
  expect(await response.json()).toMatchObject({ variant: 'gomoku', status: 'C', moves: [] });
});

test.each(['gomoku', 'standard', 'renju', 'caro'])('psq keeps the rules of %s', async (variant) => {
  const { text } = await exportGame(await api.create({ variant }), '?format=psq');
  expect((await importRecord(text)).body.variant).toBe(variant);
});

test.each(['', '?format=psq'])('a game with vanishing marks has no record but SGF: %j', async (query) => {
  const { body } = await exportGame(await api.create({ variant: 'vanishing' }), query);
  expect(body).toMatchObject({ code: 'not-available', detail: expect.stringContaining('sgf') });
});

describe('SGF', () => {
  const local = (settings) => api.create({ opponent: 'local', ...settings });
  const acted = async (game, action, player) => bodyOf(await api.act(game, action, player), 200);
  const afterAnHour = (game) => {
    keepAlive(api);
    const clock = vi.spyOn(api.store, 'now').mockReturnValue(Date.now() + 3_600_000);
    onTestFinished(() => clock.mockRestore());
    return api.read(game);
  };
  const CORNER = FIRST_SIDE_WINS.slice(0, 3);

  const GAMES = {
    line: () => local({ first: '#', moves: points(FIRST_SIDE_WINS) }),
    boardFull: () => local({ moves: points(DRAWN) }),
    resignation: async () => acted(await local({ variant: 'renju', first: '#', moves: points(CORNER) }), 'resign'),
    agreement: async () => acted(await local({ variant: 'infinite', moves: points(DRAWN.slice(0, 8)) }), 'draw'),
    adjudication: async () => bodyOf(await importRecord('h8 0-1', '?variant=caro&cols=20'), 201),
    async timeout() {
      const { game, host, guest } = await api.online({ moveSeconds: 60 });
      return afterAnHour(await api.play(game, CORNER, [host, guest]));
    },
    abandoned: async () => afterAnHour((await api.online({ moveSeconds: 60 })).game),
    async declined() {
      const [host, guest] = [await api.player(), await api.player()];
      return acted(await api.create({ opponent: 'online', reservedFor: guest.id }, host), 'decline', guest);
    },
  };

  async function expectToComeBack(game) {
    const { variant, rules, first, moves, board, status, outcome } = game;
    const copy = bodyOf(await importRecord((await exportGame(game, '?format=sgf')).text), 201);
    expect(await api.read(copy)).toMatchObject({
      variant,
      rules,
      first,
      moves,
      board,
      status,
      outcome,
      openingRule: null,
    });
  }

  test.each(Object.keys(GAMES))('brings back a game that ended by %s', async (reason) => {
    const game = await GAMES[reason]();
    expect(game.outcome.reason).toBe(reason);
    await expectToComeBack(game);
  });

  test('brings back a game of swap2 in which the opener gave black up', async () => {
    const opened = await api.play(await local({ variant: 'standard', openingRule: 'swap2' }), CORNER);
    await expectToComeBack(opened);
    const swapped = bodyOf(await api.post(`/v1/games/${opened.id}/choice`, { take: 'black' }), 200);
    expect(swapped.first).toBe('#');
    await expectToComeBack(await acted(swapped, 'resign'));
  });

  test('has no date for an imported game, which was played on some other day', async () => {
    const imported = (
      await api.post('/v1/games/import', '(;DT[1999-01-02];B[hh])', { headers: { 'Content-Type': 'text/plain' } })
    ).body;
    const [playedOn, playedHere] = [await api.play(imported, [[1, 1]]), await api.create({ opponent: 'local' })];
    expect((await exportGame(playedOn, '?format=sgf')).text).not.toContain('DT[');
    expect((await exportGame(playedHere, '?format=sgf')).text).toContain(`DT[${playedHere.createdAt.slice(0, 10)}]`);
  });

  test('says what other programs show: players, rules, result and marks that vanish', async () => {
    const [host, guest] = [await api.player('A ];B[aa] \\'), await api.player('五')];
    const waiting = await api.create({ variant: 'vanishing', opponent: 'online', first: '#' }, host);
    const played = await api.play(await acted(waiting, 'join', guest), DRAWN.slice(0, 7), [guest, host]);
    const game = await acted(played, 'resign', host);
    expect((await exportGame(game, '?format=sgf')).text).toBe(
      `(;FF[4]GM[4]CA[UTF-8]SZ[3]RU[Vanishing]DT[${game.createdAt.slice(0, 10)}]PB[五]PW[A \\];B[aa\\] \\\\]` +
        'RE[B+R]XE[resignation]XF[#]\n;B[aa];W[ba];B[ca];W[ab];B[bb];W[ac];B[cb];AE[aa])\n',
    );
  });
});
