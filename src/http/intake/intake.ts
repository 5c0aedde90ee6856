import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Express, Request, Response } from 'express';
import { HEADERS_TIMEOUT_MS, REQUEST_TIMEOUT_MS } from '../server.js';
import { Backlog } from './backlog.js';
import { Connection, type ConnectionOptions } from './connection.js';
import { Exchange, type Intake } from './exchange.js';
import { ParkedChanges } from './fair-time.js';
import { Lane } from './lane.js';
import { Turns } from './turns.js';

export interface IntakeOptions {
  allowsAnyOrigin: boolean;
  limitsClients: boolean;
  maxWaitingChanges: number;
  /** Then the connections are the proxy's, and only requests have a client. */
  isBehindProxy: boolean;
}

/** Room for all the streams of an address, and as many again. */
const CONNECTIONS_PER_ADDRESS = 2048;
/** How long an answer may stay unread. */
const UNREAD_MS = 30_000;

/** Stands between the server's sockets and the app, and decides when each request starts. */
export function takeRequests(server: Server, app: Express, options: IntakeOptions): void {
  const connections = new WeakMap<object, Connection>();
  const crowds = new Map<string, Set<Connection>>();
  const shared: ConnectionOptions = {
    allowsAnyOrigin: options.allowsAnyOrigin,
    countsByAddress: options.limitsClients && !options.isBehindProxy,
    backlog: new Backlog(),
    reading: new Lane(1),
  };
  const intake: Intake = {
    services: app.locals.services,
    backlog: shared.backlog,
    parked: new ParkedChanges(),
    turns: options.limitsClients ? new Turns() : null,
    maxWaitingChanges: options.maxWaitingChanges,
    handle(request, response) {
      // A server that is stopping closes the connection after this answer, and so starts nothing behind it.
      if (!server.listening) response.shouldKeepAlive = false;
      app(request, response);
    },
  };

  server.on('connection', (socket) => {
    const connection = new Connection(socket, shared);
    connections.set(socket, connection);
    if (shared.countsByAddress) joinCrowd(crowds, connection);
  });

  const receive = (request: IncomingMessage, response: ServerResponse) => {
    const connection = connections.get(request.socket);
    // They are Express's kinds from birth: see `createHttpServer`.
    const [appRequest, appResponse] = [request as Request, response as Response];
    if (!connection?.takesRequests) return;
    if (!options.isBehindProxy) appRequest.address = connection.address;
    new Exchange(appRequest, appResponse, connection, intake).receive();
  };
  server.on('request', receive).on('checkExpectation', receive);

  server.on('clientError', (error: NodeJS.ErrnoException, socket) => {
    const connection = connections.get(socket);
    if (error.code === 'ERR_HTTP_REQUEST_TIMEOUT') {
      const limits = `its headers may take ${HEADERS_TIMEOUT_MS / 1000} s, and all of it ${REQUEST_TIMEOUT_MS / 1000} s`;
      connection?.refuse('request-timeout', `The request was too slow: ${limits}. Send it again.`);
    } else {
      connection?.refuse('malformed-request', `The request is not valid HTTP (${error.message}); correct it.`);
    }
  });

  // A socket is also silent during a long search, or between the events of a stream, and those stay open.
  server.setTimeout(UNREAD_MS, (socket: Socket) => {
    if (socket.writableLength > 0 || !connections.get(socket)?.length) socket.destroy();
  });
}

/** An address with too many connections loses its oldest idle one. Refusing the new one would lock a neighbour out. */
function joinCrowd(crowds: Map<string, Set<Connection>>, connection: Connection): void {
  const { address } = connection;
  const crowd = crowds.get(address) ?? new Set();
  if (crowd.size >= CONNECTIONS_PER_ADDRESS) {
    const idle = [...crowd].find(({ isAnswering, socket }) => !isAnswering && !socket.destroyed);
    idle?.cutOff('rate-limited', `Your address has ${CONNECTIONS_PER_ADDRESS} connections open; close some.`);
  }
  crowds.set(address, crowd.add(connection));
  connection.socket.once('close', () => {
    if (crowd.delete(connection) && crowd.size === 0) crowds.delete(address);
  });
}
