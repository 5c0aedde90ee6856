import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { once } from 'node:events';
import { median, rounded } from '../figures.js';
import { openConnection } from '../server/connection.js';
import { startInarow } from '../server/processes.js';

const SEARCHES_IN_FLIGHT = 8;
const board = (rows, cols, winLength, more) => ({ rows, cols, winLength, ...more });

/** The slowest boards to solve: the most cells with each length of line, and the most marks that vanish. */
const SOLVED = {
  '4x4, 3': board(4, 4, 3),
  '4x4, 4': board(4, 4, 4),
  '4x4, exactly 3': board(4, 4, 3, { overlineWins: false }),
  '3x5, 4': board(3, 5, 4),
  '3x5, 5': board(3, 5, 5),
  '3x3, 3 marks': board(3, 3, 3, { maxMarks: 3 }),
  '3x3, 4 marks': board(3, 3, 3, { maxMarks: 4 }),
  '3x3, 4 marks, going first': board(3, 3, 3, { maxMarks: 4, vanish: 'beforeWinCheck' }),
};

const UNSOLVED = {
  '15x15, 5': board(15, 15, 5),
  '26x26, exactly 5': board(26, 26, 5, { overlineWins: false }),
  '15x15, renju': board(15, 15, 5, { fouls: 'renju' }),
  '26x26, 9': board(26, 26, 9),
  '26x26, 5, 12 marks': board(26, 26, 5, { maxMarks: 12 }),
  '26x26, 9, gravity': board(26, 26, 9, { gravity: true }),
};

async function mapValues(object, measure) {
  const results = {};
  for (const [name, value] of Object.entries(object)) results[name] = await measure(value);
  return results;
}

async function timed(call) {
  const startedAt = performance.now();
  await call();
  return performance.now() - startedAt;
}

/** The first request of a new server, so it includes starting a thread. */
export function timeFirstSolves() {
  return mapValues(SOLVED, async (rules) => {
    const server = await startInarow('--database', ':memory:');
    const connection = await openConnection(server.port);
    const ms = await timed(() => connection.post('/v1/analysis', { rules }));
    connection.close();
    server.stop();
    return { ms: rounded(ms) };
  });
}

/** The longest of a game's searches, from the first on a new thread. */
export function timeOverruns() {
  const longest = async (rules, thinkMs) => {
    const worker = new Worker(new URL('timed-game.js', import.meta.url), { workerData: { rules, thinkMs } });
    return rounded(Math.max(...(await once(worker, 'message'))[0]), 1);
  };
  return mapValues(UNSOLVED, (rules) =>
    mapValues({ 'thinkMs 10': 10, 'thinkMs 100': 100, 'thinkMs 500': 500 }, (thinkMs) => longest(rules, thinkMs)),
  );
}

/** A read's median time with and without searches in flight, in alternating rounds. */
export async function timeReadsBesideSearches() {
  const server = await startInarow('--database', ':memory:', '--rate-limit', '0');
  const reader = await openConnection(server.port);
  const askers = await Promise.all(Array.from({ length: SEARCHES_IN_FLIGHT }, () => openConnection(server.port)));
  const { id } = await reader.post('/v1/games', { variant: 'gomoku', opponent: 'local' });
  const times = { warmUp: [], idle: [], busy: [] };
  const read = async (list, count) => {
    while (count-- > 0) {
      list.push(await timed(() => reader.get(`/v1/games/${id}`)));
      await sleep(2);
    }
  };

  await read(times.warmUp, 1000);
  for (let round = 0; round < 3; round++) {
    await read(times.idle, 500);
    let isReading = true;
    const searching = askers.map(async (asker) => {
      while (isReading) await asker.get(`/v1/games/${id}/analysis?thinkMs=1000`);
    });
    await read(times.busy, 500);
    isReading = false;
    await Promise.all(searching);
  }
  const [idle, busy, peakMb] = [median(times.idle), median(times.busy), server.peakMb()];
  for (const connection of [reader, ...askers]) connection.close();
  server.stop();
  const figures = { 'idle ms': rounded(idle, 2), 'busy ms': rounded(busy, 2), ratio: rounded(busy / idle, 2) };
  return { [`${SEARCHES_IN_FLIGHT} searches`]: { ...figures, 'peak MB': peakMb } };
}
