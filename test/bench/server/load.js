import { openConnection } from './connection.js';

export const CONNECTIONS = 64;

/* A step makes a connection's next request, given its last answer. */

export const echoStep = (connection) => connection.post('/', { row: 2, col: 2 });

/** Whole classic games: every request is a durable write. */
export function gameStep(connection, game) {
  if (game?.status !== 'C') return connection.post('/v1/games');
  const cell = game.board.join('').indexOf('.');
  return connection.post(`/v1/games/${game.id}/moves`, { row: Math.floor(cell / 3) + 1, col: (cell % 3) + 1 });
}

/** Keeps every connection busy for `seconds`. A refused request ends the benchmark. */
export async function runLoad(port, step, seconds) {
  const connections = await Promise.all(Array.from({ length: CONNECTIONS }, () => openConnection(port)));
  // A busy Node accepts one connection for each turn of its loop, so all are in use before the timing starts.
  const firstAnswers = await Promise.all(connections.map((connection) => step(connection)));
  const times = [];
  const startedAt = performance.now();
  await Promise.all(
    connections.map(async (connection, index) => {
      let answer = firstAnswers[index];
      for (let sentAt = performance.now(); sentAt - startedAt < seconds * 1000; sentAt = performance.now()) {
        answer = await step(connection, answer);
        times.push(performance.now() - sentAt);
      }
      connection.close();
    }),
  );
  return { rate: times.length / ((performance.now() - startedAt) / 1000), times };
}
