import type { Request, Response } from 'express';
import { addressOf } from '../limits/client.js';
import { HttpProblem } from '../problems.js';
import type { Services } from '../services.js';
import type { Backlog } from './backlog.js';
import type { Connection, Pending } from './connection.js';
import type { ParkedChanges, Parking } from './fair-time.js';
import { BODY_LIMITS, receiveBody, roomForBody } from './receive-body.js';
import { isCostly, isStreamed, targetOf, type Target } from './target.js';
import type { Turns } from './turns.js';

declare module 'express-serve-static-core' {
  interface Request {
    /** When its headers had arrived, by `performance.now()`. */
    begunAt: number;
    /** When its last byte had arrived, by the store's clock. */
    arrivedAt: number;
    target: Target;
    /** What was found wrong with it on arrival. The app answers with this, as with any error. */
    fault: unknown;
  }
}

/** What the exchanges of one server share. */
export interface Intake {
  services: Pick<Services, 'store' | 'ledger'>;
  backlog: Backlog;
  parked: ParkedChanges;
  /** Null if clients have no limits. */
  turns: Turns | null;
  /** The ledger has this limit too, but does not see what waits here. */
  maxWaitingChanges: number;
  handle: (request: Request, response: Response) => void;
}

/** Roughly what Node's objects for a request take, and for each name or value among its headers. */
const REQUEST_BYTES = 4096;
const HEADER_BYTES = 32;
const SMALL_BYTES = 8192;
/** How long a client may leave an answer unread while it has more requests waiting. */
const UNREAD_PIPELINE_MS = 3000;

/** One request, from its headers until its answer has gone out. */
export class Exchange implements Pending {
  changedGame: string | null = null;

  private state: 'arriving' | 'arrived' | 'waiting' | 'started' | 'ended' = 'arriving';
  private readonly owner: string | Connection;
  private heldBytes = 0;
  private stopWaiting: (() => void) | undefined;
  private parking: Parking | undefined;
  private stopExpecting: (() => void) | undefined;

  constructor(
    private readonly request: Request,
    private readonly response: Response,
    private readonly connection: Connection,
    private readonly intake: Intake,
  ) {
    this.owner = intake.turns ? addressOf(request) : connection;
  }

  get isComplete(): boolean {
    return this.state !== 'arriving' || this.request.complete;
  }

  get hasStarted(): boolean {
    return this.state === 'started';
  }

  receive(): void {
    const { request, response, connection } = this;
    request.begunAt = performance.now();
    request.target = targetOf(readablePath(request));
    connection.add(this);
    const limit = request.target.isImport ? BODY_LIMITS.import : BODY_LIMITS.usual;
    this.hold(roomForHead(request) + roomForBody(request, limit));
    receiveBody(request, response, limit, (fault) => this.arrive(fault));
  }

  proceed(): void {
    if (this.state !== 'arrived') return;
    this.state = 'waiting';
    const { request, response } = this;
    const { turns } = this.intake;
    if (turns) this.stopWaiting = turns.wait(request, response, isCostly(request, request.target), () => this.start());
    else this.start();
  }

  end(): void {
    if (this.state === 'waiting') this.stopWaiting?.();
    this.state = 'ended';
    this.endExpectation();
    this.hold(0);
  }

  private arrive(fault: unknown): void {
    if (this.state !== 'arriving') return;
    this.state = 'arrived';
    const { request } = this;
    request.arrivedAt = this.intake.services.store.now();
    request.fault ??= fault;
    this.hold(roomForHead(request) + (Buffer.isBuffer(request.body) ? request.body.length : 0));
    const { gameId } = request.target;
    const isChange = request.method === 'POST' || request.method === 'DELETE';
    if (gameId !== null && isChange && !request.fault && this.connection.socket.writable) this.expectChange(gameId);
    this.connection.advance();
  }

  /** A move that came in time stands, however long it waits here, so the ledger must not settle a timeout first. */
  private expectChange(gameId: string): void {
    const earlier = this.connection.changesTo(gameId);
    if (earlier >= this.intake.maxWaitingChanges) {
      const detail = `You already have ${earlier} changes waiting on this game; wait for their answers.`;
      this.request.fault = new HttpProblem('too-many-changes', detail);
      return;
    }
    this.changedGame = gameId;
    // Only players have clocks.
    if (this.request.headers.authorization === undefined) return;
    this.stopExpecting = this.intake.services.ledger.expect(gameId, this.request.arrivedAt);
    if (this.connection.length > 1) this.parking = this.intake.parked.park(this.request, this.connection.holdUps);
  }

  private chargeForWaiting(): void {
    if (!this.parking || this.changedGame === null) return;
    this.request.arrivedAt += this.parking.leave();
    this.stopExpecting?.();
    this.stopExpecting = this.intake.services.ledger.expect(this.changedGame, this.request.arrivedAt);
  }

  private endExpectation(): void {
    if (this.changedGame !== null) this.stopExpecting?.();
    this.changedGame = null;
    this.parking?.leave();
  }

  private start(): void {
    this.state = 'started';
    this.hold(0);
    this.chargeForWaiting();
    if (isStreamed(this.request)) this.connection.holdUps.begin();
    this.response.on('prefinish', () => this.noteAnswer()).on('close', () => this.connection.answered());
    this.intake.handle(this.request, this.response);
  }

  /** The whole answer has been written, and what the system has not taken of it stays in memory. */
  private noteAnswer(): void {
    if (this.state !== 'started') return;
    this.endExpectation();
    // Node keeps a request for a while yet, and the garbage collector would move a large body each time it ran.
    this.request.body = undefined;
    const { socket, length } = this.connection;
    if (socket.writableLength === 0) return;
    this.connection.holdUps.begin();
    if (length > 1) socket.setTimeout(UNREAD_PIPELINE_MS);
    this.hold(socket.writableLength);
  }

  private hold(size: number): void {
    // One small request is part of what any connection costs, and counting it would slow every move.
    const bytes = size <= SMALL_BYTES && this.connection.length <= 1 ? 0 : size;
    const change = bytes - this.heldBytes;
    this.heldBytes = bytes;
    if (change !== 0) this.intake.backlog.add(this.owner, this.connection, change);
  }
}

function roomForHead({ url, rawHeaders }: Request): number {
  return rawHeaders.reduce((sum, text) => sum + HEADER_BYTES + text.length, REQUEST_BYTES + url.length);
}

/** Express skips all routes and middleware for a URL that it cannot parse, and answers with a page of its own. */
function readablePath(request: Request): string {
  try {
    if (request.path) return request.path;
  } catch {
    // Refused below, like a URL without a path.
  }
  request.fault = new HttpProblem('malformed-request', 'The URL cannot be read; send a path such as /v1/variants.');
  return (request.url = '/');
}
