import { median, rounded } from '../figures.js';
import { openConnection } from './connection.js';
import { gameOfLength, pointOf } from './long-games.js';
import { startInarow } from './processes.js';

const LENGTHS = [0, 150, 300, 600];
const TRIES = 500;

/** The time of one move, by the moves before it. In memory, so that the disk does not hide the growth. */
export async function timeLateMoves() {
  const server = await startInarow('--database', ':memory:', '--rate-limit', '0');
  const connection = await openConnection(server.port);
  const games = [];
  for (const length of LENGTHS) {
    games.push({ ...(await connection.post('/v1/games', gameOfLength(length))), length, times: [] });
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
