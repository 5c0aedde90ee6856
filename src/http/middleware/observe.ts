import { randomUUID } from 'node:crypto';
import type { RequestHandler } from 'express';
import type { Logger } from 'pino';
import type { Metrics } from '../metrics.js';
import { routeOf } from '../operations.js';

const PLAIN_ID = /^[\w.-]{8,64}$/;
/** nginx's number for a request whose client left before the answer. */
const CLIENT_LEFT = 499;

/**
 * Gives each request an id, a log line and a place in the metrics. Both name the route and not the
 * URL: a game's id is the right to change it, and a URL is the client's own text.
 */
export function observe(log: Logger, metrics: Metrics | null): RequestHandler {
  return (request, response, next) => {
    const given = request.headers['x-request-id'];
    const id = typeof given === 'string' && PLAIN_ID.test(given) ? given : randomUUID();
    response.locals.requestId = id;
    response.setHeader('X-Request-Id', id);

    response.on('close', () => {
      const ms = performance.now() - request.begunAt;
      const { method } = request;
      const route = routeOf(request) ?? 'other';
      const status = response.headersSent ? response.statusCode : CLIENT_LEFT;
      log.info({ id, method, route, status, code: response.locals.problem, ms: Math.round(ms * 10) / 10 }, 'request');
      metrics?.requestDone({ method, route, status }, ms / 1000);
    });
    next();
  };
}
