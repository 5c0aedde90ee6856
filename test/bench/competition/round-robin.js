import { join } from 'node:path';
import { Command } from 'commander';
import { Bot } from '../../../dist/cli/bot/bot.js';
import { EngineThinker } from '../../../dist/cli/bot/engine-thinker.js';
import { createClient } from '../../../dist/client/index.js';
import { findPostgres, startCluster } from '../../postgres/cluster.js';
import { printMachine, printTable, rounded } from '../figures.js';
import { FOLDER, startInarow } from '../server/processes.js';

const options = new Command('npm run bench:tournament --')
  .description('bots, each with one stream, play a round robin of classic on loopback')
  .option('--bots <count>', 'how many play', Number, 64)
  .option('--games-per-pair <count>', 'how often each pair meets', Number, 1)
  .option('--minutes <count>', 'when to give up on a tournament', Number, 10)
  .option('--no-postgres', 'measure only SQLite')
  .parse()
  .opts();

/** The bots are those of `inarow bot`, all in this process, at a level that takes no time to think. */
async function playRoundRobin(database) {
  const server = await startInarow('--database', database);
  const url = `http://127.0.0.1:${server.port}`;
  const newPlayer = async (name) => {
    const player = await createClient({ baseUrl: url }).createPlayer(name);
    return { player, client: createClient({ baseUrl: url, token: player.token }) };
  };
  const { client: organiser } = await newPlayer('Organiser');
  const terms = { variant: 'classic', moveSeconds: 60, rated: true, gamesPerPair: options.gamesPerPair };
  const { id } = await organiser.createTournament({ name: 'Round robin', ...terms });

  const seen = { results: 0, timeouts: 0, warnings: 0 };
  const say = (line) => {
    if (line.startsWith('Game')) seen.results++;
    if (line.endsWith('lost (timeout).')) seen.timeouts++;
  };
  const warn = () => seen.warnings++;
  const thinker = new EngineThinker('easy', 1);
  const runs = [];
  for (let number = 1; number <= options.bots; number++) {
    const { player, client } = await newPlayer(`Bot ${number}`);
    await client.joinTournament(id);
    runs.push(new Bot({ url, player, tournamentId: id, thinker, thinkMs: 1, say, warn }).run());
  }

  const limit = setTimeout(giveUp, options.minutes * 60_000);
  const [startedAt, cpuBefore] = [performance.now(), process.cpuUsage()];
  await organiser.startTournament(id);
  const [{ standings }] = await Promise.all(runs);
  const seconds = (performance.now() - startedAt) / 1000;
  const { user, system } = process.cpuUsage(cpuBefore);
  clearTimeout(limit);

  const games = standings.reduce((sum, { points }) => sum + points, 0);
  const expected = ((options.bots * (options.bots - 1)) / 2) * options.gamesPerPair;
  if (games !== expected || seen.results !== 2 * expected) {
    throw new Error(`Of ${expected} games, the standings count ${games} and the bots saw ${seen.results / 2}.`);
  }
  const peakMb = server.peakMb();
  server.stop();
  return {
    games,
    seconds: rounded(seconds, 1),
    'games a second': rounded(games / seconds, 1),
    'lost on time': seen.timeouts,
    warnings: seen.warnings,
    "bots' CPU, s": rounded((user + system) / 1e6, 1),
    "server's peak MB": peakMb,
  };
}

function giveUp() {
  throw new Error(`The tournament has not finished in ${options.minutes} minutes.`);
}

printMachine();
const rows = { SQLite: await playRoundRobin(join(FOLDER, 'tournament.db')) };
if (options.postgres && findPostgres()) {
  const cluster = await startCluster();
  process.on('exit', cluster.remove);
  rows.PostgreSQL = await playRoundRobin(await cluster.newDatabase());
}
printTable(`A rated round robin of ${options.bots} bots`, rows);
process.exit();
