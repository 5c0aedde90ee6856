import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '../../../dist/client/index.js';
import { SeededRandom } from '../../../dist/engine/seeded-random.js';
import { pointOf } from '../../../dist/rules/board.js';
import { legalMoves, lineMadeBy, play, startPosition } from '../../../dist/rules/position.js';
import { rulesOf } from '../../../dist/rules/variants.js';
import { rounded } from '../figures.js';
import { startInarow } from '../server/processes.js';

const REVIEWS_IN_FLIGHT = 8;
const REPLY_MS = 100;
const REPLIES = 20;

/** The rules, and the most moves to play under them. */
const GAMES = {
  '15x15, 40 moves': [rulesOf('gomoku'), 40],
  'renju, 200 moves': [rulesOf('renju'), 200],
  '26x26, 5, 675 moves': [rulesOf('gomoku', { rows: 26, cols: 26 }), 675],
  '26x26, 9, 675 moves': [rulesOf('gomoku', { rows: 26, cols: 26, winLength: 9 }), 675],
  '26x26, 12 marks, 499 moves': [rulesOf('gomoku', { rows: 26, cols: 26, maxMarks: 12 }), 499],
  '7x7, 5, 40 moves': [rulesOf('gomoku', { rows: 7, cols: 7 }), 40],
  '4x4, 3, solved': [rulesOf('classic', { rows: 4, cols: 4 }), 15],
  'infinite, 499 moves, solved': [rulesOf('infinite'), 499],
};

/** Moves by chance that make no line. It keeps the longest of a few tries, since one may leave only cells that win. */
function longGame(rules, count) {
  let longest = [];
  for (let seed = 0; seed < 20 && longest.length < count; seed++) {
    const dice = new SeededRandom(seed, 0);
    let game = startPosition(rules, '*');
    while (game.moves.length < count) {
      const quiet = legalMoves(game).filter((cell) => !lineMadeBy(game, game.next, cell));
      // Taking the cells that would win for the other side keeps the game going.
      const blocks = quiet.filter((cell) => lineMadeBy(game, game.next === '*' ? '#' : '*', cell));
      if (quiet.length === 0) break;
      game = play(game, dice.pick(blocks.length > 0 ? blocks : quiet));
    }
    if (game.moves.length > longest.length) longest = game.moves;
  }
  return { rules, opponent: 'local', origin: 0, moves: longest.map(({ cell }) => pointOf(rules, cell)) };
}

async function timed(call) {
  const startedAt = performance.now();
  await call();
  return performance.now() - startedAt;
}

async function withServer(use) {
  const server = await startInarow('--database', ':memory:', '--rate-limit', '0');
  const client = createClient({ baseUrl: `http://127.0.0.1:${server.port}` });
  // Starting a thread comes on top of `thinkMs`, so all of them are started first.
  await Promise.all([1, 2, 3, 4].map(() => client.analysePosition({ variant: 'gomoku', thinkMs: 300 })));
  return use(client).finally(server.stop);
}

/** The whole request's time in ms, for a game that has not been reviewed before. */
export function timeReviews() {
  return withServer(async (client) => {
    const rows = {};
    for (const [name, [rules, count]] of Object.entries(GAMES)) {
      const request = longGame(rules, count);
      rows[name] = { moves: request.moves.length };
      for (const thinkMs of [100, 1000]) {
        const { id } = await client.createGame(request);
        rows[name][`thinkMs ${thinkMs}`] = rounded(await timed(() => client.reviewGame(id, { thinkMs })));
      }
    }
    return rows;
  });
}

/** The slowest of `expert`'s replies, alone and while long reviews want every thread. */
export function timeRepliesBesideReviews() {
  return withServer(async (client) => {
    const slowestReply = async () => {
      let slowest = 0;
      for (let index = 0; index < REPLIES; index++) {
        const { id } = await client.createGame({ variant: 'gomoku', level: 'expert', thinkMs: REPLY_MS });
        slowest = Math.max(slowest, await timed(() => client.move(id, { row: 2, col: 2 + (index % 12) })));
        await sleep(7 * (index % 5));
      }
      return rounded(slowest);
    };
    const alone = await slowestReply();

    const leave = new AbortController();
    const request = longGame(rulesOf('gomoku'), 12);
    const games = await Promise.all(Array.from({ length: REVIEWS_IN_FLIGHT }, () => client.createGame(request)));
    let ended = 0;
    for (const { id } of games) {
      const count = () => ended++;
      client.reviewGame(id, { thinkMs: 10_000 }, { signal: leave.signal }).then(count, count);
    }
    await sleep(300);
    const beside = await slowestReply();
    const stillRunning = REVIEWS_IN_FLIGHT - ended;
    leave.abort();
    return { [`thinkMs ${REPLY_MS}`]: { alone, 'beside reviews': beside, 'reviews still running': stillRunning } };
  });
}
