import type { RequestHandler } from 'express';
import { rateLimit } from 'express-rate-limit';
import { HttpProblem } from '../problems.js';
import { clientOf } from '../request/call.js';

export function limitRate(perMinute: number): RequestHandler {
  return rateLimit({
    windowMs: 60_000,
    limit: perMinute,
    keyGenerator: clientOf,
    // A load balancer must not take a busy server for a dead one.
    skip: (request) => request.path === '/healthz',
    standardHeaders: 'draft-7',
    legacyHeaders: false,
    // Its checks warn of X-Forwarded-For from an untrusted sender, which any client can cause.
    validate: false,
    handler: (_request, response, next) => {
      const seconds = Math.max(1, Number(response.getHeader('Retry-After')));
      response.setHeader('Retry-After', seconds);
      next(
        new HttpProblem('rate-limited', `You have used your ${perMinute} requests for this minute; wait ${seconds} s.`),
      );
    },
  });
}
