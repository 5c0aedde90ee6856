import { createServer, IncomingMessage, ServerResponse, type Server } from 'node:http';
import type { Express } from 'express';

/** How long a client may take to send its headers, and its whole request. */
export const HEADERS_TIMEOUT_MS = 10_000;
export const REQUEST_TIMEOUT_MS = 15_000;
/** Longer than nginx keeps an idle connection, so that it never sends on one that is closing. */
const KEEP_ALIVE_MS = 65_000;

/** A server tuned for the app. `takeRequests` joins the two. */
export function createHttpServer(app: Express): Server {
  // Express swaps the prototype of every request and response, which defeats V8's optimiser.
  // Objects that are born with that prototype make the swap a no-op.
  class AppRequest extends IncomingMessage {}
  class AppResponse<Request extends IncomingMessage> extends ServerResponse<Request> {}
  app.request = Object.setPrototypeOf(AppRequest.prototype, app.request) as Express['request'];
  app.response = Object.setPrototypeOf(AppResponse.prototype, app.response) as Express['response'];

  return createServer({
    IncomingMessage: AppRequest,
    ServerResponse: AppResponse,
    headersTimeout: HEADERS_TIMEOUT_MS,
    requestTimeout: REQUEST_TIMEOUT_MS,
    connectionsCheckingInterval: 1000,
    keepAliveTimeout: KEEP_ALIVE_MS,
    // Node would refuse such a request with an empty answer, and nothing here reads the header.
    requireHostHeader: false,
  });
}
