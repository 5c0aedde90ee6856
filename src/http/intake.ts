import { STATUS_CODES, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Express, Request } from 'express';
import { HttpProblem, problemDocument } from './problems.js';
import { HEADERS_TIMEOUT_MS, REQUEST_TIMEOUT_MS } from './server.js';

/** A connection is closed if it has more unanswered requests than this, or more bytes in those that wait. */
const MAX_PIPELINED = { requests: 256, bytes: 512 * 1024 };
/** How long a client may leave an answer unread before its connection is closed. */
const UNREAD_TIMEOUT_MS = 30_000;
/** At shutdown, how long running requests have to finish, and how long half-sent ones have to arrive. */
const SHUTDOWN_MS = { running: 20_000, arriving: 4000 };
const SHUTDOWN_POLL_MS = 20;

interface Connection {
  socket: Socket;
  /** The unanswered requests, oldest first. Only the first has started. */
  pipeline: { request: IncomingMessage; response: ServerResponse; bytesRead: number }[];
  /** The error response for bytes that were not HTTP, to be sent after the answers that are still owed. */
  finalResponse?: string;
}

/**
 * Passes a server's requests to the app. Node would run all the requests that a client pipelines at once, and hold
 * their answers in memory. Here each starts when the answer before it has gone out.
 */
export class Intake {
  private readonly connections = new Map<Duplex, Connection>();

  constructor(
    private readonly server: Server,
    private readonly app: Express,
    private readonly allowsAnyOrigin: boolean,
  ) {
    server.on('connection', (socket) => {
      this.connections.set(socket, { socket, pipeline: [] });
      socket.once('close', () => this.connections.delete(socket));
      // Node ends a connection that its client has closed, but not if bytes that are no whole request came before.
      socket.once('end', () => socket.end());
    });
    server.on('request', this.receive).on('checkExpectation', this.receive).on('clientError', this.refuse);
    // A socket is also silent during a long search, or between the events of a stream, and those stay open.
    server.setTimeout(UNREAD_TIMEOUT_MS, (socket: Socket) => {
      if (socket.writableLength > 0 || !this.connections.get(socket)?.pipeline.length) socket.destroy();
    });
  }

  /** Graceful shutdown: resolves when the running requests are answered and `isBusy` is false, or after a timeout. */
  async drain(isBusy: () => boolean): Promise<void> {
    this.server.close();
    const startedAt = performance.now();
    const elapsedMs = () => performance.now() - startedAt;
    while ((this.connections.size > 0 || isBusy()) && elapsedMs() < SHUTDOWN_MS.running) {
      await sleep(SHUTDOWN_POLL_MS);
      this.server.closeIdleConnections();
      for (const { socket, pipeline } of this.connections.values()) {
        const isTooSlow = !pipeline.at(0)?.request.complete && elapsedMs() > SHUTDOWN_MS.arriving;
        // Browsers open connections before they need them, and Node does not count an unused one as idle.
        if (isTooSlow || socket.bytesRead === 0) socket.destroy();
      }
    }
    this.server.closeAllConnections();
  }

  private readonly receive = (request: IncomingMessage, response: ServerResponse): void => {
    const connection = this.connections.get(request.socket);
    if (!connection || connection.finalResponse !== undefined || request.socket.destroyed) return;
    const { socket, pipeline } = connection;
    pipeline.push({ request, response, bytesRead: pipeline.length === 0 ? 0 : socket.bytesRead });
    if (pipeline.length === 1) return this.startNext(connection);
    const waitingBytes = socket.bytesRead - pipeline[1].bytesRead;
    if (pipeline.length > MAX_PIPELINED.requests || waitingBytes > MAX_PIPELINED.bytes) socket.destroy();
  };

  private startNext(connection: Connection): void {
    const { socket, pipeline, finalResponse } = connection;
    if (!socket.writable) return;
    const next = pipeline.at(0);
    if (!next) {
      if (finalResponse !== undefined) socket.end(finalResponse, () => socket.destroy());
      return;
    }
    if (!this.server.listening) next.response.setHeader('Connection', 'close');
    next.response.once('close', () => {
      pipeline.shift();
      // Deferred to the next turn of the event loop, so that other connections are served in between.
      if (pipeline.length > 0 || connection.finalResponse) setImmediate(() => this.startNext(connection));
    });
    this.app(withParsableUrl(next.request), next.response);
  }

  /** Answers bytes that are not HTTP, or a request that is too slow, once the earlier requests have their answers. */
  private readonly refuse = (error: NodeJS.ErrnoException, socket: Duplex): void => {
    const connection = this.connections.get(socket);
    if (!socket.writable) socket.destroy();
    if (!connection || connection.finalResponse !== undefined) return;
    connection.finalResponse = responseTo(error, this.allowsAnyOrigin);
    if (connection.pipeline.at(-1)?.request.complete === false) connection.pipeline.pop();
    if (connection.pipeline.length === 0) this.startNext(connection);
  };
}

/** Express skips all middleware for a URL that it cannot parse. So such a URL is replaced, and noted as an error. */
function withParsableUrl(message: IncomingMessage): IncomingMessage {
  const request = message as Request;
  try {
    if (request.path) return request;
  } catch {
    // Treated like a URL without a path, below.
  }
  request.url = '/';
  request.readError = new HttpProblem('malformed-request', 'The URL cannot be read; send a path such as /v1/variants.');
  return request;
}

function responseTo({ code, message }: NodeJS.ErrnoException, allowsAnyOrigin: boolean): string {
  const limits = `its headers may take ${HEADERS_TIMEOUT_MS / 1000} s, and all of it ${REQUEST_TIMEOUT_MS / 1000} s`;
  const problem =
    code === 'ERR_HTTP_REQUEST_TIMEOUT'
      ? problemDocument('request-timeout', `The request was too slow: ${limits}. Send it again.`, '/')
      : problemDocument('malformed-request', `The request is not valid HTTP (${message}); correct it.`, '/');
  const body = `${JSON.stringify(problem)}\n`;
  const head = [
    `HTTP/1.1 ${problem.status} ${String(STATUS_CODES[problem.status])}`,
    'Content-Type: application/problem+json; charset=utf-8',
    `Content-Length: ${Buffer.byteLength(body)}`,
    ...(allowsAnyOrigin ? ['Access-Control-Allow-Origin: *'] : []),
    'Connection: close',
  ];
  return `${head.join('\r\n')}\r\n\r\n${body}`;
}
