import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { codeOf, FIRST_SIDE_WINS, points, startApi, useApi } from '../support/api.js';
import { spec } from '../support/spec.js';

const api = useApi();
const typed = (type) => ({ headers: { 'Content-Type': type } });
const BYTES = typed('application/octet-stream');

describe('a body is read', () => {
  const json = '{"row":2,"col":3}';
  test.each([
    ['as curl -d sends JSON', json, typed('application/x-www-form-urlencoded')],
    ['as plain text', json, typed('text/plain; charset=nonsense')],
    ['with a byte-order mark and CRLF', Buffer.from(`\ufeff${json}\r\n`), BYTES],
    ['in UTF-16, as PowerShell saves it', Buffer.from(`\ufeff${json}`, 'utf16le'), BYTES],
    ['compressed', gzipSync(json), { headers: { ...BYTES.headers, 'Content-Encoding': 'gzip' } }],
    ['as form fields', 'row=2&col=3\n', {}],
  ])('%s', async (_, body, options) => {
    const { id } = await api.create();
    expect((await api.post(`/v1/games/${id}/moves`, body, options)).body.moves[0]).toMatchObject({ row: 2, col: 3 });
  });

  test('with each form field as its type', async () => {
    const host = await api.player();
    const form = 'opponent=online&listed=true&moveSeconds=30&origin=0&first=%23&reservedFor=null';
    expect(await api.create(form, host)).toMatchObject({
      listed: true,
      moveSeconds: 30,
      origin: 0,
      first: '#',
      reservedFor: null,
    });
    expect((await api.post('/v1/players', 'name=123')).body.name).toBe('123');
  });
});

test.each([
  [{ variant: 'chess' }, '#/variant', '"gomoku8"'],
  [{ variant: ['classic'] }, '#/variant', 'is an array'],
  [{ origin: '1' }, '#/origin', 'one of 0, 1'],
  [{ first: 'Q' }, '#/first', '"*", "#"'],
  [{ seed: '2' }, '#/seed', 'from 0 to 4294967295'],
  [{ seed: 2.5 }, '#/seed', 'whole number'],
  [{ seed: 1e20 }, '#/seed', 'from 0 to 4294967295'],
  [{ opponent: false }, '#/opponent', '"computer"'],
  [{ colour: 'red' }, '#/colour', 'the fields are'],
  [{ 'a/b~ c': 1 }, '#/a~1b~0%20c', 'not a field'],
  ['{"__proto__":{"level":"hard"}}', '#/__proto__', 'not a field'],
  ['null', '#', 'JSON object'],
  ['seed=1&seed=2', '#/seed', 'whole number'],
  ['seed=', '#/seed', 'whole number'],
  [{ rules: { rows: 27 } }, '#/rules/rows', 'from 3 to 26'],
  [{ rules: { size: 4 } }, '#/rules/size', 'rows, cols'],
  [{ rules: { overlineWins: 'true' } }, '#/rules/overlineWins', 'true or false'],
  [{ rules: { winLength: 4 } }, '#/rules/winLength', 'from 3 to 3'],
  [{ rules: { rows: 4, cols: 4, maxMarks: 8 } }, '#/rules/maxMarks', 'at most 7'],
  [{ variant: 'gomoku', rules: { maxMarks: 4 } }, '#/rules/maxMarks', 'at least winLength'],
  [{ rules: { vanish: 'afterWinCheck' } }, '#/rules/vanish', 'needs maxMarks'],
  [{ variant: 'vanishing', rules: { overlineWins: false } }, '#/rules/overlineWins', 'with maxMarks'],
  [{ opponent: 'local', level: 'easy' }, '#/level', 'only for opponent "computer"'],
  [{ opponent: 'local', seed: 0 }, '#/seed', 'only for opponent "computer"'],
  [{ level: 'hard', thinkMs: 100 }, '#/thinkMs', 'only for level "expert"'],
  [{ listed: true }, '#/listed', 'only for opponent "online"'],
  [
    {
      moves: points([
        [1, 1],
        [1, 1],
      ]),
    },
    '#/moves/1',
    'occupied',
  ],
  [{ moves: points([[0, 1]]) }, '#/moves/0', 'from 1 to 3'],
  [{ moves: points([...FIRST_SIDE_WINS, [3, 3]]) }, '#/moves/5', 'after the end'],
  [{ moves: [{ row: 1 }] }, '#/moves/0/col', 'required'],
])('creating %j is refused at %s', async (body, pointer, cure) => {
  expect((await api.post('/v1/games', body)).body).toMatchObject({
    code: 'invalid-request',
    detail: expect.stringContaining(cure),
    errors: [{ pointer, detail: expect.stringContaining(cure) }],
  });
});

test.each([
  [undefined, 'invalid-request'],
  [{ row: '2', col: 2 }, 'invalid-request'],
  [{ row: [2], col: 2 }, 'invalid-request'],
  [{ row: 2 ** 53, col: 2 }, 'invalid-request'],
  [{ row: 2, col: 2, colour: '*' }, 'invalid-request'],
  [{ row: Number.MAX_SAFE_INTEGER, col: 2 }, 'out-of-bounds'],
  [{ row: 2, col: -1 }, 'out-of-bounds'],
  ['{"row":2,', 'malformed-request'],
  ["{'row':2,'col':2}", 'malformed-request'],
  ['row=%E9&col=2', 'malformed-request'],
  [`{"row":2,"col":2}${' '.repeat(65_536)}`, 'body-too-large'],
])('move %# is refused and changes nothing', async (body, code) => {
  const game = await api.create();
  expect(codeOf(await api.post(`/v1/games/${game.id}/moves`, body))).toBe(code);
  expect(await api.read(game)).toEqual(game);
});

test.each([
  ['get', '/v1/games/nope', 'game-not-found'],
  ['get', '/v1/games/%00', 'game-not-found'],
  ['get', '/v1/games/%zz', 'malformed-request'],
  ['get', '/v1/games/nope/board.txt?style=fancy', 'invalid-request'],
  ['get', '/v1/games/nope/board.txt?style=grid&style=boxed', 'invalid-request'],
  ['get', '/v1/lobby?limit=101', 'invalid-request'],
  ['get', '/v1/lobby?cursor=nonsense', 'invalid-request'],
  ['get', '/v2/games', 'route-not-found'],
  ['get', '/metrics', 'route-not-found'],
  ['get', '/docs/index.html', 'route-not-found'],
  ['get', '/problems/constructor', 'route-not-found'],
  ['post', '/openapi.json', 'method-not-allowed'],
])('%s %s is %s, readable from any origin', async (method, path, code) => {
  const response = await api.send(method, path);
  expect([codeOf(response), response.headers['access-control-allow-origin']]).toEqual([code, '*']);
});

test('a wrong method is told the right ones', async () => {
  expect((await api.send('put', '/v1/games/any')).headers.allow).toBe('GET, DELETE, HEAD');
  expect((await api.get('/v1/games/any/moves')).headers.allow).toBe('POST');
});

test("a problem's type is a page that explains it", async () => {
  const path = '/v1/games/nope/moves';
  const { type } = (await api.post(path, { row: 1, col: 1 })).body;
  expect(await (await fetch(new URL(type, api.url + path))).text()).toContain('No game has this id');
});

test('of several faults, the first in the promised order is reported', async () => {
  const { game, host, guest } = await api.online();
  await api.play(game, [[1, 1]], [host]);
  const stale = { 'If-Match': '"1"' };
  const move = async (id, body, token, headers) =>
    codeOf(await api.post(`/v1/games/${id}/moves`, body, { token, headers }));
  expect([
    await move('nope', '{', 'wrong', stale),
    await move('nope', {}, 'wrong', stale),
    await move('nope', {}, host.token, stale),
    await move('nope', { row: 9, col: 9 }, host.token, stale),
    await move(game.id, { row: 9, col: 9 }, (await api.player()).token, stale),
    await move(game.id, { row: 9, col: 9 }, host.token, stale),
    await move(game.id, { row: 9, col: 9 }, host.token),
    await move(game.id, { row: 9, col: 9 }, guest.token),
    await move(game.id, { row: 1, col: 1 }, guest.token),
  ]).toEqual([
    'malformed-request',
    'unauthorized',
    'invalid-request',
    'game-not-found',
    'forbidden',
    'version-mismatch',
    'not-your-turn',
    'out-of-bounds',
    'cell-occupied',
  ]);
});

test.each([
  ['is not HTTP', 'HELLO\r\n\r\n'],
  ['has enormous headers', `GET / HTTP/1.1\r\nX: ${'x'.repeat(20_000)}\r\n\r\n`],
])('a request that %s gets a problem too', async (_, request) => {
  const socket = connect(new URL(api.url).port, '127.0.0.1');
  await once(socket, 'connect');
  socket.write(request);
  const [head, body] = (await text(socket)).split('\r\n\r\n');
  expect(head).toMatch(/^HTTP\/1.1 400 .*application\/problem\+json/s);
  expect(JSON.parse(body).code).toBe('malformed-request');
});

test('a fault of the server is logged, and its stack stays out of the answer', async () => {
  const broken = await startApi();
  vi.spyOn(broken.store, 'commit').mockRejectedValue(new Error('a secret cause'));
  const response = await broken.post('/v1/games');
  expect(codeOf(response)).toBe('internal-error');
  expect(response.text).not.toContain('secret');
  expect(broken.logLines.find((line) => line.includes('a secret cause'))).toContain(response.headers['x-request-id']);
});

test('random bodies never give a 500', async () => {
  const player = await api.player();
  const names = ['NewGameRequest', 'AnalysisRequest', 'RulesRequest', 'MoveRequest', 'NewPlayerRequest'].flatMap(
    (name) => Object.keys(spec.components.schemas[name].properties),
  );
  const words = ['*', '#', 'online', 'local', 'infinite', 'gomoku', 'easy', 'beforeWinCheck', '...', '\0', '\ud800'];
  const scalar = fc.oneof(
    fc.integer({ min: -1, max: 12 }),
    fc.constantFrom(...words, null, true, false),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const fields = (value) => fc.dictionary(fc.constantFrom(...names, ...words, '__proto__'), value, { maxKeys: 3 });
  const object = fields(
    fc.oneof(scalar, scalar, fields(scalar), fc.array(fc.oneof(scalar, fc.record({ row: scalar, col: scalar })))),
  );
  const body = fc.oneof(
    { weight: 4, arbitrary: object.map((value) => Buffer.from(JSON.stringify(value))) },
    fields(fc.oneof(fc.nat(12), fc.constantFrom(...words))).map((form) =>
      Buffer.from(new URLSearchParams(form).toString()),
    ),
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  );
  const { id } = await api.create({ variant: 'gomoku', opponent: 'local' });
  const paths = [
    '/v1/games',
    '/v1/games',
    `/v1/games/${id}/moves`,
    `/v1/games/${id}/undo`,
    '/v1/games/import',
    '/v1/players',
    '/v1/analysis',
  ];
  const statuses = new Set();
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...paths), body, async (path, bytes) => {
      const { status } = await api.post(path, bytes, {
        headers: { ...BYTES.headers, 'Idempotency-Key': crypto.randomUUID() },
        token: player.token,
      });
      expect(status).toBeLessThan(500);
      statuses.add(status);
    }),
    { seed: 8, numRuns: 1200 },
  );
  expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 400, 422]));
});

test.each([
  [0, 201],
  [65_536, 413],
])('a body sent in chunks, with %i spaces after it, gets %i', async (spaces, status) => {
  const body = new Blob(['{"variant": ', '"gomoku"}', ' '.repeat(spaces)]).stream();
  expect((await fetch(`${api.url}/v1/games`, { method: 'POST', body, duplex: 'half' })).status).toBe(status);
});
