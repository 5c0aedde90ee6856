import { join } from 'node:path';
import { Command } from 'commander';
import { findPostgres, startCluster } from '../../postgres/cluster.js';
import { median, percentile, printMachine, printTable, rounded } from '../figures.js';
import { timeLateMoves } from './late-move.js';
import { CONNECTIONS, echoStep, gameStep, runLoad } from './load.js';
import { storeGames } from './many-games.js';
import { FOLDER, pin, startCheckout, startEcho, startInarow } from './processes.js';

const WARM_UP_SECONDS = 4;

const { rounds, seconds, games, against } = new Command('npm run bench --')
  .description('requests a second on loopback, beside three echo servers')
  .option('--rounds <count>', 'how often each server is measured', Number, 15)
  .option('--seconds <count>', 'the length of a round', Number, 2)
  .option('--games <count>', 'the games in the full database', Number, 1_000_000)
  .option('--against <folder>', 'also measure another built checkout, such as a release, on SQLite')
  .parse()
  .opts();

printMachine();
const fullFile = join(FOLDER, 'full.db');
console.log(`A stored classic game takes ${rounded((await storeGames(fullFile, games)) / games)} bytes.`);

const echo = async (kind) => ({ ...(await startEcho(kind)), step: echoStep });
const inarow = async (database) => ({
  ...(await startInarow('--database', database, '--rate-limit', '1000000000')),
  step: gameStep,
});
const servers = {
  'echo, node:http': await echo('bare'),
  'echo, Express tuned': await echo('tuned'),
  'echo, Express': await echo('express'),
  SQLite: await inarow(join(FOLDER, 'empty.db')),
  [`SQLite, ${games} games`]: await inarow(fullFile),
};
if (against) {
  const flags = ['--database', join(FOLDER, 'other.db'), '--rate-limit', '1000000000'];
  servers[`SQLite, ${against}`] = { ...(await startCheckout(against, ...flags)), step: gameStep };
}
if (findPostgres()) {
  const cluster = await startCluster();
  process.on('exit', cluster.remove);
  servers.PostgreSQL = await inarow(await cluster.newDatabase());
} else {
  console.log('PostgreSQL is not installed, so it is left out.');
}

const isPinned = Object.values(servers).every(({ pid }) => pin(pid, 0)) && pin(process.pid, 1);
if (!isPinned) console.log('There is no taskset or no second core, so the servers and the load share the cores.');

for (const { port, step } of Object.values(servers)) await runLoad(port, step, WARM_UP_SECONDS);
const results = Object.fromEntries(Object.keys(servers).map((name) => [name, []]));
for (let round = 0; round < rounds; round++) {
  for (const [name, { port, step, cpuMs }] of Object.entries(servers)) {
    const before = cpuMs();
    const result = await runLoad(port, step, seconds);
    results[name].push({ ...result, cpuMs: cpuMs() - before });
  }
}

/** A machine's speed drifts, so a ratio is taken within each round. */
const ratio = (name, base) => median(results[name].map(({ rate }, round) => rate / results[base][round].rate));
const figuresOf = (name) => {
  const times = results[name].flatMap((result) => result.times);
  return {
    'requests/s': rounded(median(results[name].map(({ rate }) => rate))),
    'x Express': rounded(ratio(name, 'echo, Express'), 2),
    'x SQLite': rounded(ratio(name, 'SQLite'), 2),
    'CPU µs': rounded(median(results[name].map(({ cpuMs, times }) => (1000 * cpuMs) / times.length))),
    'p50 ms': rounded(median(times), 1),
    'p99 ms': rounded(percentile(times, 0.99), 1),
    'peak MB': servers[name].peakMb(),
  };
};
printTable(
  `${CONNECTIONS} connections, medians of ${rounds} interleaved rounds of ${seconds} s`,
  Object.fromEntries(Object.keys(servers).map((name) => [name, figuresOf(name)])),
);
printTable('One move on 26 x 26', await timeLateMoves());
