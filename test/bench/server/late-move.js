import { median, rounded } from '../figures.js';
import { openConnection } from './connection.js';
import { startInarow } from './processes.js';

const SIDE = 26;
const LENGTHS = [0, 150, 300, 600];
const TRIES = 500;

const pointOf = (cell) => ({ row: Math.floor(cell / SIDE) + 1, col: (cell % SIDE) + 1 });

/** The time of one move, by the moves before it. In memory, so that the disk does not hide the growth. */
export async function timeLateMoves() {
  const server = await startInarow('--database', ':memory:', '--rate-limit', '0');
  const connection = await openConnection(server.port);
  const games = [];
  for (const length of LENGTHS) {
    const moves = Array.from({ length }, (_, cell) => pointOf(cell));
    const rules = { rows: SIDE, cols: SIDE, winLength: SIDE };
    games.push({ ...(await connection.post('/v1/games', { opponent: 'local', rules, moves })), length, times: [] });
  }
  for (let round = 0; round < TRIES; round++) {
    for (const { id, length, times } of games) {
      const sentAt = performance.now();
      await connection.post(`/v1/games/${id}/moves`, pointOf(length));
      times.push(performance.now() - sentAt);
      await connection.post(`/v1/games/${id}/undo`);
    }
  }
  connection.close();
  server.stop();

  const first = median(games[0].times);
  const figuresOf = ({ length, times }) => ({
    ms: rounded(median(times), 2),
    'µs for each earlier move': length === 0 ? null : rounded((1000 * (median(times) - first)) / length, 2),
  });
  return Object.fromEntries(games.map((game) => [`move ${game.length + 1}`, figuresOf(game)]));
}
