import { createServer, IncomingMessage, ServerResponse, type Server } from 'node:http';
import type { Express } from 'express';

/** How long a client may take to send its headers, and its whole request. */
export const HEADERS_TIMEOUT_MS = 10_000;
export const REQUEST_TIMEOUT_MS = 15_000;
/** The keep-alive timeout is longer than nginx's, so that nginx never sends on a connection that is closing. */
const KEEP_ALIVE_MS = 65_000;

/** An HTTP server tuned for the app. `Intake` passes its requests on to the app. */
export function createHttpServer(app: Express): Server {
  // Express swaps the prototype of every request and response, which defeats V8's optimiser.
  // Creating them with Express's prototype in the first place makes the swap a no-op.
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
    // Node would refuse a request without Host with an empty answer, and nothing here reads that header.
    requireHostHeader: false,
  });
}
