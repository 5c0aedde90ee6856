import { EventEmitter, once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import { Command } from 'commander';
import { createParser } from 'eventsource-parser';
import { median, percentile, printMachine, printTable, rounded } from '../figures.js';
import { openConnection } from './connection.js';
import { FOLDER, startInarow } from './processes.js';

const PATIENCE_MS = 30_000;

const { streams } = new Command('npm run bench:streams --')
  .description('memory with many open event streams, and the time from a move to its event')
  .option('--streams <count>', 'how many are open at once', Number, 5000)
  .parse()
  .opts();

/** Resolves once the stream has its first event. Each later one is emitted as `game`. */
async function follow(port, id) {
  const stream = new EventEmitter();
  const parser = createParser({ onEvent: ({ event }) => stream.emit(event) });
  const request = get({ host: '127.0.0.1', port, path: `/v1/games/${id}/events`, agent: false }, (response) => {
    response.setEncoding('utf8').on('data', (text) => parser.feed(text));
  });
  request.on('error', (error) => stream.emit('error', error));
  await nextEvent(stream);
  return Object.assign(stream, { close: () => request.destroy() });
}

const nextEvent = (stream) => once(stream, 'game', { signal: AbortSignal.timeout(PATIENCE_MS) });

/** Times each move from its request until the last stream of its game has the event. */
async function measure(gameCount, movesPerGame) {
  const database = join(FOLDER, `${gameCount}.db`);
  const server = await startInarow('--database', database, '--rate-limit', '0', '--max-streams', String(streams));
  const connection = await openConnection(server.port);
  const games = [];
  while (games.length < gameCount) {
    const { id } = await connection.post('/v1/games', { opponent: 'local', variant: 'gomoku' });
    const followers = [];
    while (followers.length < streams / gameCount) followers.push(await follow(server.port, id));
    games.push({ id, followers });
  }

  const times = [];
  for (let move = 0; move < movesPerGame; move++) {
    for (const { id, followers } of games) {
      const heard = Promise.all(followers.map(nextEvent));
      const sentAt = performance.now();
      const timed = heard.then(() => times.push(performance.now() - sentAt));
      const point = { row: 1 + Math.floor(move / 15), col: 1 + (move % 15) };
      await Promise.all([connection.post(`/v1/games/${id}/moves`, point), timed]);
    }
  }
  const peakMb = server.peakMb();
  for (const stream of games.flatMap(({ followers }) => followers)) stream.close();
  connection.close();
  server.stop();
  return { 'p50 ms': rounded(median(times), 1), 'p99 ms': rounded(percentile(times, 0.99), 1), 'peak MB': peakMb };
}

printMachine();
printTable(`From a move to its event, with ${streams} streams open`, {
  'two on each game': await measure(Math.floor(streams / 2), 2),
  'all on one game': await measure(1, 40),
});
