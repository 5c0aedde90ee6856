import { randomUUID } from 'node:crypto';
import type { RequestHandler } from 'express';
import type { Logger } from 'pino';
import type { Metrics } from '../metrics.js';
import { routeOf } from '../operations.js';

const PLAIN_ID = /^[\w.-]{8,64}$/;
/** nginx's status code for a request whose client left before the answer. */
const CLIENT_LEFT = 499;

/**
 * Gives each request an id, a log line and a place in the metrics. Both show the route and not the
 * URL, since whoever knows a game's id may change the game, and a URL is untrusted text.
 */
export function observe(log: Logger, metrics: Metrics | null): RequestHandler {
  return (request, response, next) => {
    const startedAt = performance.now();
    const given = request.headers['x-request-id'];
    const id = typeof given === 'string' && PLAIN_ID.test(given) ? given : randomUUID();
    response.locals.requestId = id;
    response.setHeader('X-Request-Id', id);

    response.on('close', () => {
      const ms = performance.now() - startedAt;
      const { method } = request;
      const route = routeOf(request) ?? 'other';
      const status = response.headersSent ? response.statusCode : CLIENT_LEFT;
      log.info({ id, method, route, status, code: response.locals.problem, ms: Math.round(ms * 10) / 10 }, 'request');
      metrics?.requestDone({ method, route, status }, ms / 1000);
    });
    next();
  };
}
