/** What a leaderboard, a match, a tag and a read of renju cost in a crowd, as ratios within one run. */
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { UNRATED } from '../../../dist/competition/ratings.js';
import { pointOf } from '../../../dist/rules/board.js';
import { legalMoves, play, startPosition } from '../../../dist/rules/position.js';
import { rulesOf } from '../../../dist/rules/variants.js';
import { newId } from '../../../dist/service/ids.js';
import { createServices } from '../../../dist/service/services.js';
import { openStore } from '../../../dist/store/open.js';
import { findPostgres, query, startCluster } from '../../postgres/cluster.js';
import { median, printMachine, printTable, rounded } from '../figures.js';
import { FOLDER, startInarow } from '../server/processes.js';

const SIZES = [
  { rated: 100, waiting: 100 },
  { rated: 100_000, waiting: 10_000 },
];
const TAGGED_GAMES = [100, 100_000];
const ROUNDS = 400;
const CROWDED_STONES = 120;
const DAY_MS = 86_400_000;

const agent = new Agent({ keepAlive: true });

async function call({ port }, path, body, token) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const options = { host: '127.0.0.1', port, path, agent, headers, method: body ? 'POST' : 'GET' };
  const response = await new Promise((resolve, reject) =>
    request(options, resolve).on('error', reject).end(JSON.stringify(body)),
  );
  const answer = JSON.parse(await text(response));
  if (response.statusCode >= 300) throw new Error(answer.detail);
  return answer;
}

/** Each waiting game has terms of its own, since equal ones would meet. */
async function fill(database, { rated, waiting }) {
  const store = await openStore(database);
  // Made tomorrow, so that none expires during the run.
  store.now = () => Date.now() + DAY_MS;
  const { matches } = createServices(store, null, { failed: console.error, matchSought: () => undefined });
  const addPlayer = async (number) => {
    const player = { id: newId(), name: `Player ${number}` };
    const rating = {
      ...UNRATED,
      playerId: player.id,
      variant: 'gomoku',
      rating: 1000 + 1000 * Math.random(),
      games: 5,
    };
    await Promise.all([store.players.create(player, player.id, 0), store.commit({ ratings: [rating] })]);
    if (number < waiting)
      await matches.find({ variant: 'gomoku', rated: true, moveSeconds: 100 + number }, player, {
        player,
        idempotency: null,
      });
  };
  for (let from = 0; from < rated; from += 100)
    await Promise.all(Array.from({ length: 100 }, (_, index) => addPlayer(from + index)));
  await store.close();
  if (database.startsWith('postgres')) await query(database, 'ANALYZE');
}

/** The median milliseconds of each job, taken in turns, and the ratio of the last to the first. */
async function compare(jobs) {
  const times = jobs.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, job] of jobs.entries()) {
      const startedAt = performance.now();
      await job();
      times[index].push(performance.now() - startedAt);
    }
  }
  const [first, last] = times.map(median);
  return { 'first ms': rounded(first, 2), 'second ms': rounded(last, 2), ratio: rounded(last / first, 2) };
}

async function jobsOn(server) {
  const seekers = [
    await call(server, '/v1/players', { name: 'One' }),
    await call(server, '/v1/players', { name: 'Two' }),
  ];
  const terms = { variant: 'gomoku', rated: true, moveSeconds: 99 };
  const page = (cursor) => call(server, `/v1/leaderboard?variant=gomoku${cursor ? `&cursor=${cursor}` : ''}`);
  let cursor = null;
  return {
    'the first page of the leaderboard': () => page(null),
    'the next page, on and on': async () => (cursor = (await page(cursor)).nextCursor),
    'three calls to matches: wait, meet, learn of it': async () => {
      for (const { token } of [...seekers, seekers[0]]) await call(server, '/v1/matches', terms, token);
    },
  };
}

async function compareCrowds(name, newDatabase) {
  const servers = [];
  for (const size of SIZES) {
    const database = await newDatabase(`crowd-${size.rated}`);
    await fill(database, size);
    servers.push(await startInarow('--database', database, '--rate-limit', '0'));
  }
  const [few, many] = await Promise.all(servers.map(jobsOn));
  const rows = {};
  for (const job of Object.keys(few)) rows[job] = await compare([few[job], many[job]]);
  printTable(`${name}: first 100 rated players and waiting games, second 100,000 and 10,000`, rows);
  for (const server of servers) server.kill();
}

/** A player with `count` games, each with a tag of its own. */
async function fillWithTags(database, count) {
  const store = await openStore(database);
  const { games, players } = createServices(store, null);
  const { player } = await players.register({ name: 'Bot' });
  const add = (number) => games.create({ opponent: 'local', tag: `channel ${number}` }, { player, idempotency: null });
  for (let from = 0; from < count; from += 100)
    await Promise.all(Array.from({ length: 100 }, (_, index) => add(from + index)));
  await store.close();
  if (database.startsWith('postgres')) await query(database, 'ANALYZE');
  return player;
}

async function compareTags(name, newDatabase) {
  const [servers, jobs] = [[], []];
  for (const count of TAGGED_GAMES) {
    const database = await newDatabase(`tags-${count}`);
    const { token } = await fillWithTags(database, count);
    const server = await startInarow('--database', database, '--rate-limit', '0');
    servers.push(server);
    jobs.push(async () => {
      const path = `/v1/me/games?tag=channel+${Math.floor(Math.random() * count)}`;
      if ((await call(server, path, undefined, token)).items.length !== 1) throw new Error(`${path} found no game.`);
    });
  }
  printTable(`${name}: first among a player's 100 games, second among 100,000`, { 'by tag': await compare(jobs) });
  for (const server of servers) server.kill();
}

async function compareStore(name, newDatabase) {
  await compareCrowds(name, newDatabase);
  await compareTags(name, newDatabase);
}

async function compareRenju() {
  const rules = rulesOf('renju');
  let position = startPosition(rules, '*');
  while (position.moves.length < CROWDED_STONES) {
    const cells = legalMoves(position);
    const next = play(position, cells[Math.floor(Math.random() * cells.length)]);
    if (!next.result) position = next;
  }
  const server = await startInarow('--database', ':memory:', '--rate-limit', '0');
  const moves = position.moves.map(({ cell }) => pointOf(rules, cell));
  const games = await Promise.all(
    ['gomoku', 'renju'].map((variant) => call(server, '/v1/games', { variant, opponent: 'local', origin: 0, moves })),
  );
  const figures = await compare(
    games.map(
      ({ id }) =>
        () =>
          call(server, `/v1/games/${id}`),
    ),
  );
  printTable('Reading a game: first freestyle, second renju', {
    [`${CROWDED_STONES} stones, ${games[1].forbidden.length} forbidden cells`]: figures,
  });
}

printMachine();
await compareRenju();
await compareStore('SQLite', (name) => join(FOLDER, `${name}.db`));
if (findPostgres()) {
  const cluster = await startCluster();
  await compareStore('PostgreSQL', () => cluster.newDatabase()).finally(cluster.remove);
}
agent.destroy();
