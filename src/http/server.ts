import { createServer, IncomingMessage, ServerResponse, STATUS_CODES, type Server } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { Express } from 'express';
import { problemDocument, type ProblemCode } from './problems.js';

/** How long a client may take to send its headers, and its whole request. Answers have no limit. */
const HEADERS_TIMEOUT_MS = 10_000;
const REQUEST_TIMEOUT_MS = 15_000;
/** Longer than nginx keeps an idle connection, so that it never sends on one that is closing. */
const KEEP_ALIVE_MS = 65_000;

export function createHttpServer(app: Express, { allowsAnyOrigin }: { allowsAnyOrigin: boolean }): Server {
  // Express swaps the prototype of every request and response, which defeats V8's optimiser.
  // Objects that are born with that prototype make the swap a no-op.
  class AppRequest extends IncomingMessage {}
  class AppResponse<Request extends IncomingMessage> extends ServerResponse<Request> {}
  app.request = Object.setPrototypeOf(AppRequest.prototype, app.request) as Express['request'];
  app.response = Object.setPrototypeOf(AppResponse.prototype, app.response) as Express['response'];

  const server: Server = createServer({
    IncomingMessage: AppRequest,
    ServerResponse: AppResponse,
    headersTimeout: HEADERS_TIMEOUT_MS,
    requestTimeout: REQUEST_TIMEOUT_MS,
    connectionsCheckingInterval: 1000,
    keepAliveTimeout: KEEP_ALIVE_MS,
    // Node would refuse such a request with an empty answer, and nothing here reads the header.
    requireHostHeader: false,
  });
  const handle = (request: IncomingMessage, response: ServerResponse) => {
    if (!server.listening) response.shouldKeepAlive = false;
    if (!response.socket) closeWith(request.socket, response);
    app(request, response);
  };
  return server
    .on('request', handle)
    .on('checkExpectation', handle)
    .on('clientError', (error, socket) => refuseConnection(error, socket, allowsAnyOrigin));
}

/** A pipelined request's answer waits for its turn on the socket. If that never comes, Node does not close it. */
function closeWith(socket: Socket, response: ServerResponse): void {
  const close = () => response.emit('close');
  socket.setMaxListeners(0).once('close', close);
  response.once('socket', () => socket.off('close', close));
}

/** For what never becomes a request, and so never reaches Express. */
function refuseConnection(error: NodeJS.ErrnoException, socket: Duplex, allowsAnyOrigin: boolean): void {
  const limits = `its headers may take ${HEADERS_TIMEOUT_MS / 1000} s, and all of it ${REQUEST_TIMEOUT_MS / 1000} s`;
  const [code, detail]: [ProblemCode, string] =
    error.code === 'ERR_HTTP_REQUEST_TIMEOUT'
      ? ['request-timeout', `The request was too slow: ${limits}. Send it again.`]
      : ['malformed-request', `The request is not valid HTTP (${error.message}); correct it.`];
  const problem = problemDocument(code, detail, '/');
  const body = `${JSON.stringify(problem)}\n`;
  const head = [
    `HTTP/1.1 ${problem.status} ${String(STATUS_CODES[problem.status])}`,
    'Content-Type: application/problem+json; charset=utf-8',
    `Content-Length: ${Buffer.byteLength(body)}`,
    ...(allowsAnyOrigin ? ['Access-Control-Allow-Origin: *'] : []),
    'Connection: close',
  ];
  if (socket.writable) socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  socket.destroy();
}
