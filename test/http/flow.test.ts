import { afterEach, describe, expect, test, vi } from 'vitest';
import { bodyOf, codeOf, FIRST_SIDE_WINS, points, startApi, useApi, withKey } from '../support/api.js';
import { listen } from '../support/events.js';
import { startHeldApi } from '../support/held-engine.js';
import { keepAlive } from '../support/time.js';

const api = useApi();
afterEach(() => vi.useRealTimers());

const ifMatch = (caller, { version }) => ({ ...caller, headers: { 'If-Match': `"${version}"` } });
const TWO_MOVES = [
  [1, 1],
  [2, 2],
];

test('new fields come after the released ones, and a simple game has nothing in them', async () => {
  const game = await api.create();
  const fields = Object.entries(game);
  expect([fields[0][0], fields[25][0]]).toEqual(['id', 'updatedAt']);
  expect(Object.fromEntries(fields.slice(26).filter(([, value]) => value !== null))).toEqual({
    actions: ['move', 'resign'],
    actionsFor: { host: ['move', 'resign'], guest: [] },
    legal: ['+++', '+++', '+++'],
    forbidden: [],
    choices: [],
    taken: [],
  });
});

describe('offers', () => {
  test('of a draw reach the stream, leave the deadline, and count as a draw when accepted', async () => {
    const { game, host, guest } = await api.online({ totalSeconds: 600 });
    const stream = await listen(api, game);
    const offered = bodyOf(await api.act(game, 'draw', guest), 200);
    expect(await stream.version(3)).toMatchObject({
      offer: { kind: 'draw', by: '#' },
      deadline: game.deadline,
      incrementSeconds: 0,
    });
    expect((await api.act(game, 'draw', guest)).body).toEqual(offered);
    expect(codeOf(await api.act(game, 'draw', await api.player()))).toBe('forbidden');
    const keyed = withKey(host);
    const drawn = bodyOf(await api.act(game, 'draw', keyed), 200);
    expect(drawn).toMatchObject({ status: 'Q', outcome: { reason: 'agreement' }, offer: null, actions: ['rematch'] });
    expect([(await api.act(game, 'draw', keyed)).body, (await api.get('/v1/me', guest)).body.record.draws]).toEqual([
      drawn,
      1,
    ]);
  });

  test('are dismissed by DELETE, which changes nothing without one', async () => {
    const { game, host, guest } = await api.online();
    await api.play(game, TWO_MOVES, [host, guest]);
    const asked = (await api.act(game, 'takeback', host)).body;
    expect((await api.delete(`/v1/games/${game.id}/draw`, guest)).body).toEqual(asked);
    expect((await api.delete(`/v1/games/${game.id}/takeback`, guest)).body).toMatchObject({ offer: null, version: 6 });
    await api.act(game, 'takeback', guest);
    expect((await api.act(game, 'takeback', host)).body).toMatchObject({ board: ['*..', '...', '...'], turn: '#' });
  });

  test("do not spoil the other side's move with If-Match, but do any other change", async () => {
    const { game, host, guest } = await api.online();
    await api.act(game, 'draw', guest);
    expect(codeOf(await api.act(game, 'resign', ifMatch(host, game)))).toBe('version-mismatch');
    expect(codeOf(await api.move(game, 1, 1, ifMatch(host, { version: 1 })))).toBe('version-mismatch');
    expect(codeOf(await api.move(game, 1, 1, ifMatch(host, game)))).toBe(200);
    expect(codeOf(await api.move(game, 2, 2, ifMatch(guest, game)))).toBe('version-mismatch');
  });
});

describe('total time', () => {
  test('is charged, gains its increment, and runs out', async () => {
    keepAlive(api);
    vi.setSystemTime(Date.now());
    const { game, host, guest } = await api.online({ totalSeconds: 60, incrementSeconds: 5 });
    vi.setSystemTime(Date.now() + 20_000);
    const moved = await api.play(game, TWO_MOVES, [host, guest]);
    expect([moved.timeLeft, Date.parse(moved.deadline) - Date.now()]).toEqual([
      { host: 45_000, guest: 65_000 },
      45_000,
    ]);
    vi.setSystemTime(Date.now() + 45_000);
    expect(await api.read(game)).toMatchObject({ status: '#', outcome: { reason: 'timeout' }, timeLeft: { host: 0 } });
  });

  test('waits for a move that came in time, though a read, a later call and the timekeeper get to the game first', async () => {
    const server = await startApi();
    keepAlive(server);
    vi.setSystemTime(Date.now());
    const { game, host, guest } = await server.online({ totalSeconds: 60 });
    const useToken = server.store.players.useToken.bind(server.store);
    let resignation;
    vi.spyOn(server.store.players, 'useToken').mockImplementationOnce(async (hash) => {
      vi.setSystemTime(Date.now() + 30_000);
      resignation = server.act(game, 'resign', guest);
      expect((await server.read(game)).status).toBe('C');
      // The lookup of the token stalls until the timekeeper has found the game overdue, left it, and found it again.
      const rounds = vi.spyOn(server.store.games, 'overdue');
      await expect
        .poll(() => rounds.mock.settledResults.filter(({ value }) => value?.length > 0).length)
        .toBeGreaterThan(1);
      return useToken(hash);
    });
    vi.setSystemTime(Date.now() + 59_000);
    expect((await server.play(game, [[1, 1]], [host])).timeLeft.host).toBe(1000);
    expect((await resignation).body.outcome.reason).toBe('resignation');
  });

  test.each([
    [{ totalSeconds: 60 }, '#/totalSeconds'],
    [{ opponent: 'online', totalSeconds: 86_401 }, '#/totalSeconds'],
    [{ opponent: 'online', incrementSeconds: 0 }, '#/incrementSeconds'],
    [{ openingRule: 'swap2' }, '#/openingRule'],
    [{ variant: 'gomoku', rules: { maxMarks: 9 }, openingRule: 'swap2' }, '#/openingRule'],
    [{ variant: 'gomoku', openingRule: 'swap2', moves: points([[1, 1]]) }, '#/moves'],
    [{ variant: 'renju', rules: { winLength: 4 } }, '#/rules/fouls'],
  ])('and other terms such as %j are refused by name', async (settings, pointer) => {
    expect((await api.post('/v1/games', settings, await api.player())).body.errors).toMatchObject([{ pointer }]);
  });
});

test('ply shows and analyses any earlier position, also of a finished game', async () => {
  const { id, version } = await api.create({ opponent: 'local', moves: points(FIRST_SIDE_WINS) });
  const get = (path, options) => api.get(`/v1/games/${id}/${path}`, options);
  expect((await get('board.txt?ply=2&style=numbered')).text).toBe('  1 2 3\n1 * . .\n2 # . .\n3 . . .\n');
  expect(String((await get('board.svg?ply=0')).body)).toContain('after 0 moves');
  expect((await get('analysis?ply=4')).body).toMatchObject({ turn: '*', value: 'win', best: { row: 1, col: 3 } });
  expect([codeOf(await get('analysis?ply=5')), codeOf(await get('analysis'))]).toEqual(['game-over', 'game-over']);
  for (const path of ['board.txt?ply=6', 'board.svg?ply=-1', 'analysis?ply=6']) {
    expect((await get(path, { headers: { 'If-None-Match': `"${version}"` } })).body.errors).toMatchObject([
      { pointer: '#/ply' },
    ]);
  }
});

test('moves can be sent back as they were shown, but not with the wrong mark', async () => {
  const { moves, board } = await api.create({
    opponent: 'local',
    variant: 'infinite',
    first: '#',
    moves: points([
      [1, 1],
      [2, 1],
      [1, 2],
      [2, 2],
      [3, 3],
      [3, 1],
      [3, 2],
    ]),
  });
  const game = await api.create({ opponent: 'local', variant: 'infinite', first: '#', moves: moves.slice(0, -1) });
  const path = `/v1/games/${game.id}/moves`;
  expect((await api.post(path, { ...moves.at(-1), mark: '*' })).body.errors).toMatchObject([{ pointer: '#/mark' }]);
  expect([moves.at(-1).removed, (await api.post(path, moves.at(-1))).body.board]).toEqual([{ row: 1, col: 1 }, board]);
  for (const call of ['/v1/games', '/v1/analysis']) {
    expect((await api.post(call, { variant: 'infinite', moves })).body.errors).toMatchObject([
      { pointer: '#/moves/0/mark' },
    ]);
  }
});

test('a foul is listed while black is to move, and refused by its kind', async () => {
  const player = await api.player();
  const moves = points([
    [7, 8],
    [0, 0],
    [7, 9],
    [0, 2],
    [8, 7],
    [0, 4],
    [9, 7],
  ]);
  const game = await api.create({ variant: 'renju', opponent: 'local', first: '#', origin: 0, moves }, player);
  expect(game.forbidden).toEqual([]);
  expect((await api.play(game, [[0, 6]], [player])).forbidden).toEqual([{ row: 7, col: 7, foul: 'doubleThree' }]);
  expect((await api.move(game, 7, 7, player)).body).toMatchObject({
    code: 'forbidden-move',
    detail: expect.stringContaining('doubleThree'),
  });
  expect((await api.get('/v1/me/games', player)).body.items[0]).not.toHaveProperty('forbidden');
  expect((await api.act(game, 'resign', player)).body.forbidden).toEqual([]);
});

describe('swap2', () => {
  const SWAP2 = { variant: 'standard', openingRule: 'swap2' };
  const STONES = [
    [8, 8],
    [8, 9],
    [7, 9],
  ];
  const choose = async ({ id }, take, caller) =>
    bodyOf(await api.post(`/v1/games/${id}/choice`, { take }, caller), 200);

  test('online turns every mark when the opener gives black up', async () => {
    const { game, host, guest } = await api.online(SWAP2);
    const opened = await api.play(game, STONES, [host, host]);
    expect(opened).toMatchObject({
      opener: '*',
      turn: '#',
      choices: ['black', 'white', 'placeTwo'],
      actions: ['choose', 'resign', 'draw', 'takeback'],
    });
    expect((await api.get('/v1/me/games?myTurn=true', guest)).body.items).toHaveLength(1);
    const chosen = await choose(game, 'black', guest);
    expect(chosen).toMatchObject({ first: '#', opener: '*', turn: '*', choices: [], taken: ['black'] });
    expect([chosen.moves.map(({ mark }) => mark).join(''), await api.read(game)]).toEqual(['#*#', chosen]);
  });

  test.each(['random', 'easy', 'medium', 'hard', 'expert'])(
    'at %s, the computer does all of its part in one request',
    async (level) => {
      const settings = { ...SWAP2, level, thinkMs: level === 'expert' ? 20 : null };
      for (const take of ['black', 'white', 'placeTwo']) {
        const opened = await api.create({ ...settings, first: '#' });
        expect(opened).toMatchObject({ version: 1, turn: '*', moves: { length: 3 }, reply: opened.moves[2] });
        const game = await choose(opened, take);
        expect(game).toMatchObject({ version: 2, turn: '*', reply: take === 'black' ? game.moves[3] : null });
        expect(codeOf(await api.act(game, 'undo'))).toBe('nothing-to-undo');
      }
      for (let seed = 0; seed < (level === 'random' ? 12 : 1); seed++) {
        const game = await api.play(await api.create({ ...settings, seed }), STONES);
        const stones = { black: 3, white: 4, placeTwo: 5 }[game.taken[0]];
        expect(game).toMatchObject({
          version: 4,
          turn: '*',
          moves: { length: stones },
          reply: stones > 3 ? game.moves.at(-1) : null,
        });
      }
    },
  );
});

test("beyond 16 of a client's changes waiting on a game, its next is refused and another's is not", async () => {
  const server = await startHeldApi({ rateLimit: 6000, trustProxy: 1 });
  const game = await server.create({ level: 'expert' });
  const calls = [server.move(game, 1, 1)];
  await expect.poll(server.searches).toBe(1);
  const undos = Array.from({ length: 17 }, () => server.act(game, 'undo'));
  expect((await Promise.race(undos)).body.code).toBe('too-many-changes');
  calls.push(server.act(game, 'resign', { headers: { 'X-Forwarded-For': '192.0.2.1' } }));
  server.release();
  expect((await Promise.all(calls)).map(codeOf)).toEqual([200, 200]);
  expect((await Promise.all(undos)).filter(({ status }) => status === 429)).toHaveLength(1);
});
