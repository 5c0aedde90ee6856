import { firstLegalCell } from './api.js';

const CLIENTS = 16;
const MOST_REQUESTS = 20_000;

/**
 * Plays classic games against a server until it dies or `stop` is called. `acknowledged` holds each
 * game as it was last answered, and `unanswered` the requests that the server's end cut off.
 */
export function startLoad(url) {
  const load = { acknowledged: new Map(), unanswered: [], answers: 0, isStopped: false };

  async function client() {
    let game = null;
    while (!load.isStopped && load.answers < MOST_REQUESTS) {
      const [row, col] = game?.status === 'C' ? firstLegalCell(game) : [];
      const request = {
        path: row ? `/v1/games/${game.id}/moves` : '/v1/games',
        body: row ? { row, col } : {},
        headers: { 'Idempotency-Key': crypto.randomUUID() },
        before: row ? game : null,
      };
      try {
        const response = await fetch(url + request.path, {
          method: 'POST',
          headers: request.headers,
          body: JSON.stringify(request.body),
        });
        game = await response.json();
      } catch {
        return void load.unanswered.push(request);
      }
      if (game.code) throw new Error(game.detail);
      load.acknowledged.set(game.id, game);
      load.answers++;
    }
  }

  const clients = Promise.all(Array.from({ length: CLIENTS }, client));
  return Object.assign(load, {
    async stop() {
      load.isStopped = true;
      await clients;
    },
  });
}
