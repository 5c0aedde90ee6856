import { expect, test } from 'vitest';
import { bodyOf, codeOf, points, useApi } from '../support/api.js';

const api = useApi();
const importRecord = (record, query = '') =>
  api.post(`/v1/games/import${query}`, Buffer.from(record), {
    headers: { 'Content-Type': 'application/octet-stream' },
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
])('%j is invalid-record', async (record, detail) => {
  expect((await importRecord(record)).body).toMatchObject({
    code: 'invalid-record',
    detail: expect.stringMatching(detail),
  });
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
  expect(psq).toBe(`${HEADER}\n8,8,0\n9,10,0\n7,6,0\n-1\n`);
  expect((await api.get(`/v1/games/${id}/record`)).text).toBe('h8i10g6');
  expect(placesIn(await importRecord(psq))).toEqual(MOVES);
});

test('a game with vanishing marks has no record', async () => {
  const { id } = await api.create({ variant: 'vanishing' });
  expect(codeOf(await api.get(`/v1/games/${id}/record`))).toBe('not-available');
});

test('the import path is not taken for a game', async () => {
  const { status, headers } = await fetch(`${api.url}/v1/games/import`);
  expect([status, headers.get('Allow')]).toEqual([405, 'POST']);
});
