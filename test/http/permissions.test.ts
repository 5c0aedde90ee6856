import { describe, expect, test } from 'vitest';
import { codeOf, points, useApi } from '../support/api.js';

const api = useApi();

const CALLERS = ['nobody', 'wrong', 'replaced', 'stranger', 'guest', 'host'];

/** The host has replaced a token, so `replaced` once could do all that `host` can. */
async function makeCallers() {
  const [replaced, guest, stranger] = [await api.player(), await api.player(), await api.player()];
  const host = { id: replaced.id, ...(await api.post('/v1/me/token', undefined, replaced)).body };
  await api.get('/v1/me', host);
  return { nobody: {}, wrong: { token: 'inarow_wrong' }, replaced, stranger, guest, host };
}

async function running({ host, guest }, settings) {
  const game = await api.create({ opponent: 'online', ...settings }, host);
  return (await api.act(game, 'join', guest)).body;
}

const ONE_MOVE = { moves: points([[3, 3]]), seed: 1, rules: { rows: 9, cols: 9 } };
const GAMES = {
  anonymous: () => api.create(ONE_MOVE),
  'anonymous, finished': async () => (await api.act(await api.create(), 'resign')).body,
  hosted: ({ host }) => api.create(ONE_MOVE, host),
  'hosted, finished': async ({ host }) => (await api.act(await api.create({}, host), 'resign', host)).body,
  waiting: ({ host }) => api.create({ opponent: 'online' }, host),
  reserved: ({ host, guest }) => api.create({ opponent: 'online', reservedFor: guest.id }, host),
  "host's turn": (callers) => running(callers),
  "guest's turn": (callers) => running(callers, { first: '#' }),
  'online, finished': async (callers) => (await api.act(await running(callers), 'resign', callers.host)).body,
};

const [U, F, NA] = ['unauthorized', 'forbidden', 'not-available'];

// prettier-ignore
const TABLE = [
  // game                 call       nobody wrong replaced stranger      guest            host
  ['anonymous',           'moves',   200,   U,    U,       200,          200,             200],
  ['anonymous',           'undo',    200,   U,    U,       200,          200,             200],
  ['anonymous',           'resign',  200,   U,    U,       200,          200,             200],
  ['anonymous',           'delete',  204,   U,    U,       204,          204,             204],
  ['anonymous',           'join',    U,     U,    U,       NA,           NA,              NA],
  ['anonymous, finished', 'rematch', 201,   U,    U,       201,          201,             201],
  ['hosted',              'moves',   U,     U,    U,       F,            F,               200],
  ['hosted',              'undo',    U,     U,    U,       F,            F,               200],
  ['hosted',              'resign',  U,     U,    U,       F,            F,               200],
  ['hosted',              'delete',  U,     U,    U,       F,            F,               204],
  ['hosted',              'join',    U,     U,    U,       NA,           NA,              NA],
  ['hosted, finished',    'rematch', U,     U,    U,       F,            F,               201],
  ['waiting',             'moves',   U,     U,    U,       F,            F,               'game-not-started'],
  ['waiting',             'resign',  U,     U,    U,       F,            F,               'game-not-started'],
  ['waiting',             'delete',  U,     U,    U,       F,            F,               204],
  ['waiting',             'join',    U,     U,    U,       200,          200,             NA],
  ['reserved',            'join',    U,     U,    U,       F,            200,             NA],
  ["host's turn",         'moves',   U,     U,    U,       F,            'not-your-turn', 200],
  ["guest's turn",        'moves',   U,     U,    U,       F,            200,             'not-your-turn'],
  ["host's turn",         'undo',    U,     U,    U,       F,            NA,              NA],
  ["host's turn",         'resign',  U,     U,    U,       F,            200,             200],
  ["host's turn",         'rematch', U,     U,    U,       F,            'game-not-over', 'game-not-over'],
  ["host's turn",         'delete',  U,     U,    U,       F,            NA,              NA],
  ["host's turn",         'join',    U,     U,    U,       'seat-taken', 200,             NA],
  ['online, finished',    'rematch', U,     U,    U,       F,            201,             201],
  ['online, finished',    'delete',  U,     U,    U,       F,            NA,              NA],
];

function makeCall(call, game, caller) {
  if (call === 'moves') return api.move(game, 1, 1, caller);
  return call === 'delete' ? api.delete(`/v1/games/${game.id}`, caller) : api.act(game, call, caller);
}

describe.each(TABLE)('%s game, %s', (kind, call, ...outcomes) => {
  test.each(CALLERS.map((caller, index) => [caller, outcomes[index]]))('by %s is %s', async (caller, outcome) => {
    const callers = await makeCallers();
    const game = await GAMES[kind](callers);
    expect(codeOf(await makeCall(call, game, callers[caller]))).toBe(outcome);
    if (typeof outcome === 'string') expect(await api.read(game)).toEqual(game);
  });
});

// prettier-ignore
test.each([
  ['post',   '/v1/games',        {},                     201, U, U, 201, 201, 201],
  ['post',   '/v1/games',        { opponent: 'online' }, U,   U, U, 201, 201, 201],
  ['post',   '/v1/games/import', 'h8',                   201, U, U, 201, 201, 201],
  ['post',   '/v1/players',      { name: 'New' },        201, U, U, 201, 201, 201],
  ['post',   '/v1/me/token',     undefined,              U,   U, U, 200, 200, 200],
  ['delete', '/v1/me',           undefined,              U,   U, U, 204, 204, 204],
  ['get',    '/v1/lobby',        undefined,              200, U, U, 200, 200, 200],
])('%s %s with %j', async (method, path, body, ...outcomes) => {
  const callers = await makeCallers();
  const codes = [];
  for (const caller of CALLERS) codes.push(codeOf(await api.send(method, path, { body, ...callers[caller] })));
  expect(codes).toEqual(outcomes);
});

test.each(['', 'Bearer', 'Basic YTpi', 'Bearer a b'])(
  'the Authorization header %j is not taken for nobody',
  async (header) => {
    const response = await api.post('/v1/games', {}, { headers: { Authorization: header } });
    expect([codeOf(response), response.headers['www-authenticate']]).toEqual([U, 'Bearer']);
  },
);
