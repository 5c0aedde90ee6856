import type { RequestHandler } from 'express';
import { MemoryStore, type Options } from 'express-rate-limit';
import { addressOf } from '../limits/client.js';
import { HttpProblem } from '../problems.js';

const WINDOW_SECONDS = 60;

/** The library counts and forgets. Its own middleware, with all its options, would add a twentieth to every move. */
export function limitRate(perMinute: number): RequestHandler {
  const counts = new MemoryStore();
  counts.init({ windowMs: WINDOW_SECONDS * 1000 } as Options);
  const policy = `${perMinute};w=${WINDOW_SECONDS}`;

  return async (request, response, next) => {
    // A load balancer must not take a busy server for a dead one.
    if (request.path === '/healthz') return next();
    const { totalHits, resetTime } = await counts.increment(addressOf(request));
    const seconds = Math.max(1, Math.ceil((Number(resetTime) - Date.now()) / 1000));
    const remaining = Math.max(0, perMinute - totalHits);
    response.setHeader('RateLimit-Policy', policy);
    response.setHeader('RateLimit', `limit=${perMinute}, remaining=${remaining}, reset=${seconds}`);
    if (totalHits <= perMinute) return next();
    response.setHeader('Retry-After', seconds);
    throw new HttpProblem(
      'rate-limited',
      `You have used your ${perMinute} requests for this minute; wait ${seconds} s.`,
    );
  };
}
