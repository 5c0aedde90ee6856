import express, { type Express } from 'express';
import type { Logger } from 'pino';
import { answerError, refuseRoute } from './errors.js';
import { sendJson } from './json.js';
import { limitRate } from './limits/rate-limit.js';
import { Turns } from './limits/turns.js';
import type { Metrics } from './metrics.js';
import { crossOrigin, securityHeaders } from './middleware/headers.js';
import { observe } from './middleware/observe.js';
import { receive } from './middleware/receive.js';
import { PAGE_PATHS, registerPages } from './pages.js';
import type { Services } from './services.js';
import { RegisterRoutes } from './generated/routes.js';

export interface AppOptions {
  log: Logger;
  metrics: Metrics | null;
  /** Requests a minute for each client; 0 for no limit. */
  rateLimit: number;
  corsOrigins: '*' | string[];
  /** How many proxies stand in front of the server. */
  trustProxy: number;
  /** A folder to serve in place of the web page. */
  static?: string;
}

export function createApp(
  services: Services,
  { log, metrics, rateLimit, corsOrigins, trustProxy, static: ownPage }: AppOptions,
): Express {
  const app = express();
  Object.assign(app.locals, { services, log });
  app.response.json = sendJson;
  app.set('trust proxy', trustProxy);
  // A game's ETag is its version, so there is no need to hash each answer.
  app.disable('etag').disable('x-powered-by');

  app.use(observe(log, metrics), securityHeaders(), crossOrigin(corsOrigins));
  const turns = new Turns();
  app.use(rateLimit > 0 ? [turns.beforeBody, receive, turns.afterBody, limitRate(rateLimit)] : [receive]);
  app.use((request, _response, next) => next(request.readError));

  const refuse = refuseRoute(PAGE_PATHS);
  // Without this, GET and DELETE would match /v1/games/{id} with "import" as the id, and answer 404 for 405.
  app.route('/v1/games/import').get(refuse).delete(refuse);
  RegisterRoutes(app);
  registerPages(app, metrics, ownPage);
  app.use(refuse, answerError);
  return app;
}
