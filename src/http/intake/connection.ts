import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { networkOf } from '../limits/client.js';
import { problemDocument, type ProblemCode } from '../problems.js';
import type { Backlog } from './backlog.js';
import { HoldUps } from './fair-time.js';
import type { Lane } from './lane.js';
import { Reader } from './reader.js';

/** A request and its answer, as their connection sees them. */
export interface Pending {
  /** All its bytes have come in. */
  readonly isComplete: boolean;
  readonly hasStarted: boolean;
  /** The id of the game that it is about to change, if any. */
  readonly changedGame: string | null;
  /** Says that all earlier answers have gone out. It may be said more than once. */
  proceed(): void;
  /** Gives back all that it holds. */
  end(): void;
}

/** What the connections of one server share. */
export interface ConnectionOptions {
  allowsAnyOrigin: boolean;
  /** Whether a socket's address is a client's, which limits apply to, and not a proxy's. */
  countsByAddress: boolean;
  backlog: Backlog;
  reading: Lane;
}

/**
 * One client's socket. Node starts every pipelined request at once, and keeps all their answers in memory.
 * Here each starts only when the answer before it has gone out.
 */
export class Connection {
  readonly address: string;
  readonly holdUps = new HoldUps();

  private readonly pipeline: Pending[] = [];
  private readonly reader: Reader;
  private unreadBytes = 0;
  /** The refusal that follows the answers still owed. Nothing that arrives after it is a request. */
  private lastWords: string | null = null;

  constructor(
    readonly socket: Socket,
    private readonly options: ConnectionOptions,
  ) {
    this.address = networkOf(socket.remoteAddress ?? '');
    this.reader = new Reader(this, options.reading);
    socket.once('close', () => this.endAll());
  }

  get takesRequests(): boolean {
    return this.lastWords === null && !this.socket.destroyed;
  }

  get length(): number {
    return this.pipeline.length;
  }

  get isAnswering(): boolean {
    return this.first?.hasStarted ?? false;
  }

  get isCrowded(): boolean {
    return this.options.backlog.isCrowded(this.owner);
  }

  add(pending: Pending): void {
    this.pipeline.push(pending);
  }

  changesTo(gameId: string): number {
    return this.pipeline.reduce((count, { changedGame }) => count + Number(changedGame === gameId), 0);
  }

  holdUnread(bytes: number): void {
    const change = (this.socket.destroyed ? 0 : bytes) - this.unreadBytes;
    if (change === 0) return;
    this.unreadBytes += change;
    this.options.backlog.add(this.owner, this, change);
  }

  /** Lets the oldest request go on, unless an earlier answer has closed the connection. */
  advance(): void {
    if (!this.socket.writable) return;
    if (this.first) {
      this.first.proceed();
    } else if (this.lastWords !== null) {
      this.socket.write(this.lastWords);
      this.socket.destroySoon();
    }
  }

  /** The oldest request's answer has gone out. */
  answered(): void {
    this.pipeline.shift()?.end();
    this.holdUps.end();
    if (this.unreadBytes > 0) this.socket.resume();
    // In a later turn of the event loop, so that other connections come between.
    if (this.length > 0 || this.lastWords !== null) setImmediate(() => this.advance());
  }

  /** For bytes that never become a request. The whole requests before them get their own answers first. */
  refuse(code: ProblemCode, detail: string): void {
    if (!this.socket.writable) this.socket.destroy();
    if (!this.takesRequests) return;
    this.lastWords = this.refusal(code, detail);
    if (this.pipeline.at(-1)?.isComplete === false) this.pipeline.pop()?.end();
    this.advance();
  }

  /** Closes at once. It says why only if that cannot be taken for the answer to a request that has started. */
  cutOff(code: ProblemCode, detail: string): void {
    if (this.socket.writable && this.length > 0 && !this.isAnswering) this.socket.write(this.refusal(code, detail));
    this.socket.destroy();
    this.endAll();
  }

  private get owner(): string | Connection {
    return this.options.countsByAddress ? this.address : this;
  }

  private get first(): Pending | undefined {
    return this.pipeline.at(0);
  }

  private endAll(): void {
    for (const pending of this.pipeline.splice(0)) pending.end();
    this.reader.stop();
    this.holdUnread(0);
  }

  private refusal(code: ProblemCode, detail: string): string {
    const problem = problemDocument(code, detail, '/');
    const body = `${JSON.stringify(problem)}\n`;
    const head = [
      `HTTP/1.1 ${problem.status} ${String(STATUS_CODES[problem.status])}`,
      'Content-Type: application/problem+json; charset=utf-8',
      `Content-Length: ${Buffer.byteLength(body)}`,
      ...(code === 'rate-limited' ? ['Retry-After: 1'] : []),
      ...(this.options.allowsAnyOrigin ? ['Access-Control-Allow-Origin: *'] : []),
      'Connection: close',
    ];
    return `${head.join('\r\n')}\r\n\r\n${body}`;
  }
}
