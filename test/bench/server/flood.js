import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { startCluster } from '../../postgres/cluster.js';
import { median, percentile, printMachine, printTable, rounded } from '../figures.js';
import { openConnection } from './connection.js';
import { FLOODS } from './floods.js';
import { pointOf, WIDE_RULES } from './long-games.js';
import { FOLDER, startInarow, startNginx } from './processes.js';

/** Several games, so that a stall of the server is felt by many moves and not by one. */
const GAMES = 10;
const MOVE_EVERY_MS = 100;
const TARGET = { p99Ms: 100, peakMb: 250 };

const { seconds, only, postgres } = new Command('npm run bench:flood --')
  .description("bystanders' moves and the server's memory, while a neighbour at their address floods it")
  .option('--seconds <count>', 'the length of each flood, up to 60', Number, 10)
  .option('--only <pattern>', 'run only the floods whose names match', (text) => new RegExp(text))
  .option('--postgres', 'keep the games in a throwaway PostgreSQL cluster, not in SQLite')
  .parse()
  .opts();

/** Returns the way to play a game with a 2 s clock until a given time. */
async function seatBystanders(port, prefix) {
  const api = await openConnection(port, prefix);
  const players = [await api.post('/v1/players', { name: 'Host' }), await api.post('/v1/players', { name: 'Guest' })];
  const { id } = await api.post('/v1/games', { opponent: 'online', rules: WIDE_RULES, moveSeconds: 2 }, players[0]);
  return {
    join: () => api.post(`/v1/games/${id}/join`, {}, players[1]),
    async playUntil(endsAt) {
      const times = [];
      await sleep(Math.random() * MOVE_EVERY_MS);
      for (let move = 0; performance.now() < endsAt; move++) {
        const sentAt = performance.now();
        await api.post(`/v1/games/${id}/moves`, pointOf(move), players[move % 2]);
        times.push(performance.now() - sentAt);
        await sleep(Math.max(0, MOVE_EVERY_MS - times.at(-1)));
      }
      api.close();
      return times;
    },
  };
}

async function startNeighbour(name, port, database) {
  const child = fork(new URL('neighbour.js', import.meta.url), [name, port, database]);
  child.on('exit', (code) => code === 0 || process.exit(1));
  await once(child, 'message');
  return { begin: () => child.send('begin'), end: async () => child.send('end') && (await once(child, 'message'))[0] };
}

async function measure(name, index) {
  const database = cluster ? await cluster.newDatabase() : join(FOLDER, `flood-${index}.db`);
  const server = await startInarow(
    '--database',
    database,
    ...(/X-Forwarded|nginx/.test(name) ? ['--trust-proxy', '1'] : []),
  );
  const proxy = name?.includes('nginx') ? await startNginx(server.port) : null;
  const { port } = proxy ?? server;
  const neighbour = name && (await startNeighbour(name, port, database));
  const games = await Promise.all(Array.from({ length: GAMES }, () => seatBystanders(port, proxy ? '/inarow' : '')));
  await Promise.all(games.map((game) => game.join()));

  neighbour?.begin();
  const endsAt = performance.now() + seconds * 1000;
  const refused = (error) => {
    console.log(`${name}: a bystander's move failed with ${error.message.trim().split('\n').at(-1)}`);
    return Infinity;
  };
  const times = (await Promise.all(games.map((game) => game.playUntil(endsAt).catch(refused)))).flat();
  const tally = Object.entries((await neighbour?.end()) ?? {});
  const figures = {
    'p50 ms': rounded(median(times), 1),
    'p99 ms': rounded(percentile(times, 0.99), 1),
    'worst ms': rounded(Math.max(...times)),
    'peak MB': server.peakMb(),
    'the neighbour got': tally.map(([outcome, count]) => `${count} x ${outcome}`).join(', '),
  };
  proxy?.kill();
  server.kill();
  return figures;
}

printMachine();
const cluster = postgres && (await startCluster());
if (cluster) process.on('exit', cluster.remove);
const rows = {};
for (const [index, name] of [null, ...Object.keys(FLOODS)].entries()) {
  if (!only || only.test(name ?? 'no flood')) rows[name ?? 'no flood'] = await measure(name, index);
}
printTable(`A bystander's move during ${seconds} s of each flood, at the default limits`, rows);

const misses = Object.entries(rows).filter(
  ([, row]) => row['p99 ms'] > TARGET.p99Ms || row['worst ms'] === Infinity || row['peak MB'] >= TARGET.peakMb,
);
for (const [name] of misses) console.log(`Over ${TARGET.p99Ms} ms or ${TARGET.peakMb} MB: ${name}`);
process.exitCode = misses.length > 0 ? 1 : 0;
