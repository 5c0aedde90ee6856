import { randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { query } from '../../postgres/cluster.js';
import { rawMove, rawRequest } from '../../support/wire.js';
import { gameOfLength, pointOf } from './long-games.js';

/*
 * The ways in which a neighbour floods a server. Each prepares what it needs, and returns how to flood:
 * every one of `connections` sends `batch()`, waits for all its answers if it `reads`, and starts again.
 */

const MIB = 1024 * 1024;
const LONG_GAME = gameOfLength(675);
const keyed = () => ({ headers: { 'Idempotency-Key': randomUUID() } });
const times = (count, make) => Array.from({ length: count }, make);
const importOf = (text) => rawRequest('POST', '/v1/games/import', { text });

async function ownLongGames(api, count) {
  const { token } = await api.post('/v1/players', { name: 'Neighbour' });
  let game;
  for (let made = 0; made < count; made++) game = await api.post('/v1/games', LONG_GAME, { token });
  return { token, game };
}

async function lists(api, { connections, depth }) {
  const list = rawRequest('GET', '/v1/me/games?limit=100', await ownLongGames(api, 100));
  return { connections, batch: () => Array(depth).fill(list) };
}

async function keyedChanges(api, { connections, depth }) {
  const moves = [
    { row: 8, col: 8 },
    { row: 7, col: 7 },
    { row: 8, col: 9 },
    { row: 7, col: 9 },
  ];
  const game = await api.post('/v1/games', { variant: 'gomoku', level: 'expert', thinkMs: 5000, moves });
  const pair = () => [rawMove(game, 8, 6, keyed()), rawRequest('POST', `/v1/games/${game.id}/undo`, keyed())];
  return { connections, batch: () => times(depth / 2, pair).flat() };
}

/** Copies a table's first row, each with a new `key`, since making them through the API would take half an hour. */
async function multiplyRow(location, table, key, count) {
  if (location.startsWith('postgres://')) {
    const fresh = `jsonb_build_object('${key}', md5(n::text), 'sequence', -n)`;
    const copy = `jsonb_populate_record(NULL::${table}, to_jsonb(${table}) || ${fresh})`;
    const copies = `SELECT copy.* FROM ${table}, generate_series(1, ${count}) n, ${copy} copy`;
    await query(location, `INSERT INTO ${table} OVERRIDING SYSTEM VALUE ${copies}`);
    await query(location, 'CHECKPOINT');
    return;
  }
  const database = new Sqlite(location);
  const columns = database
    .pragma(`table_info(${table})`)
    .flatMap(({ name }) => ([key, 'sequence'].includes(name) ? [] : name));
  const copy = database.prepare(`
    WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?)
    INSERT INTO ${table} (${key}, ${columns})
    SELECT hex(randomblob(21)), ${columns} FROM (SELECT * FROM ${table} LIMIT 1), copies`);
  copy.run(count);
  database.pragma('wal_checkpoint(TRUNCATE)');
  database.close();
}

const always = (connections, request) => () => ({ connections, batch: () => [request] });

export const FLOODS = {
  'lists of 100 long games, 150 pipelined': (api) => lists(api, { connections: 1, depth: 150 }),
  'the same on 150 connections': (api) => lists(api, { connections: 150, depth: 1 }),
  async 'one long game, read on 150 connections'(api) {
    const { token, game } = await ownLongGames(api, 1);
    return always(150, rawRequest('GET', `/v1/games/${game.id}`, { token }))();
  },
  '1,000 specs on 3 connections, never read': () => ({
    connections: 3,
    reads: false,
    batch: () => Array(1000).fill(rawRequest('GET', '/openapi.json')),
  }),
  '3,000 tiny requests on 200 connections, never read, through nginx': () => ({
    connections: 200,
    reads: false,
    batch: () => Array(3000).fill('GET /inarow/x HTTP/1.1\r\nHost: a\r\n\r\n'),
  }),
  'keyed expert moves and undos, 1,000 pipelined': (api) => keyedChanges(api, { connections: 3, depth: 1000 }),
  'the same on 150 connections, 2 pipelined': (api) => keyedChanges(api, { connections: 150, depth: 2 }),
  async 'deleting a long game with 200,000 receipts'(api, database) {
    const game = await api.post('/v1/games', LONG_GAME);
    await api.post(`/v1/games/${game.id}/undo`, {}, keyed());
    await multiplyRow(database, 'receipts', 'key', 200_000);
    return always(1, rawRequest('DELETE', `/v1/games/${game.id}`))();
  },
  'imports of 65,000 newlines': always(16, importOf(`${'\n'.repeat(65_000)}x`)),
  'imports of a1, 32,000 times': always(16, importOf('a1'.repeat(32_000))),
  'imports of 1 MiB of a1 on lines': always(8, importOf('a1\n'.repeat(MIB / 3))),
  'gzip imports that inflate to 1 MiB, on 100 connections': always(
    100,
    rawRequest('POST', '/v1/games/import', {
      text: gzipSync('a1\n'.repeat(MIB / 3)).toString('latin1'),
      headers: { 'Content-Encoding': 'gzip' },
    }),
  ),
  'games of 21,000 {} as moves': always(
    16,
    rawRequest('POST', '/v1/games', { body: { moves: Array(21_000).fill({}) } }),
  ),
  'uploads of 1 MiB that never end, on 100 connections': always(100, importOf('a'.repeat(MIB)).slice(0, -1)),
  async 'moves and undos in 50 long games'(api) {
    const games = [];
    while (games.length < 50) games.push(await api.post('/v1/games', gameOfLength(674)));
    const pair = (game, { row, col }) => [rawMove(game, row, col), rawRequest('POST', `/v1/games/${game.id}/undo`)];
    let sent = 0;
    return { connections: 50, batch: () => pair(games[sent++ % 50], pointOf(674)) };
  },
  async '100 streams of a player with 2,000 games'(api) {
    const player = await api.post('/v1/players', { name: 'Neighbour' });
    for (let made = 0; made < 2000; made++) await api.post('/v1/games', { opponent: 'online' }, player);
    return always(100, rawRequest('GET', '/v1/me/events', player))();
  },
  async 'reviews of a long game'(api) {
    const { game } = await ownLongGames(api, 1);
    let sent = 0;
    const review = () => rawRequest('GET', `/v1/games/${game.id}/review?thinkMs=${100 + (sent++ % 1000)}`);
    return { connections: 32, batch: () => [review()] };
  },
  'analyses of connect four that the solver cannot finish'() {
    let sent = 0;
    const sizes = [
      { rows: 7, cols: 8 },
      { rows: 6, cols: 9 },
      { rows: 26, cols: 26 },
    ];
    const body = () => ({
      variant: 'connect4',
      rules: sizes[sent++ % sizes.length],
      moves: [{ col: 1 + (sent % 7) }],
      thinkMs: 1000,
    });
    return { connections: 32, batch: () => [rawRequest('POST', '/v1/analysis', { body: body() })] };
  },
  async 'PNGs of a 26 x 3 board at width 1200, on 60 connections'(api) {
    const game = await api.post('/v1/games', { rules: { rows: 26, cols: 3 } });
    return always(60, rawRequest('GET', `/v1/games/${game.id}/board.png?width=1200`))();
  },
  async '40 tournaments of 64 players who never move'(api) {
    const players = [];
    while (players.length < 64) players.push(await api.post('/v1/players', { name: 'Neighbour' }));
    const starts = [];
    while (starts.length < 40) {
      const { id } = await api.post('/v1/tournaments', { name: 'Cup', moveSeconds: 1, gamesPerPair: 20 }, players[0]);
      for (const player of players) await api.post(`/v1/tournaments/${id}/join`, {}, player);
      starts.push(rawRequest('POST', `/v1/tournaments/${id}/start`, players[0]));
    }
    // After the starts the neighbour sends nothing more, and the server's own work is the flood.
    return { connections: 1, batch: () => starts.splice(0) };
  },
  async 'results of 40,320 long games, on 50 connections'(api, database) {
    const players = [await api.post('/v1/players', { name: 'One' }), await api.post('/v1/players', { name: 'Two' })];
    const terms = {
      rules: LONG_GAME.rules,
      openings: [LONG_GAME.moves.slice(0, -1)],
      moveSeconds: 60,
      gamesPerPair: 1,
    };
    const { id } = await api.post('/v1/tournaments', { name: 'Cup', ...terms }, players[0]);
    for (const player of players) await api.post(`/v1/tournaments/${id}/join`, {}, player);
    await api.post(`/v1/tournaments/${id}/start`, {}, players[0]);
    const { items } = await api.get(`/v1/tournaments/${id}/games`);
    await api.post(`/v1/games/${items[0].id}/resign`, {}, players[1]);
    await multiplyRow(database, 'games', 'id', 40_319);
    const requests = ['csv', 'sgf'].map((format) => rawRequest('GET', `/v1/tournaments/${id}/record?format=${format}`));
    return { connections: 50, batch: () => requests.reverse().slice(0, 1) };
  },
  async 'polling by 12 players, until the address has no more'(api) {
    const polls = [];
    while (polls.length < 12) {
      polls.push(rawRequest('GET', '/v1/variants', await api.post('/v1/players', { name: 'Neighbour' })));
    }
    return { connections: 32, batch: () => polls };
  },
  'a new port in X-Forwarded-For each time'() {
    let sent = 0;
    const headers = () => ({ 'X-Forwarded-For': `127.0.0.1:${1 + (sent++ % 65_535)}` });
    return { connections: 32, batch: () => [rawRequest('POST', '/v1/games', { headers: headers() })] };
  },
};
