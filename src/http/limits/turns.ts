import { performance } from 'node:perf_hooks';
import type { Request, RequestHandler, Response } from 'express';
import { HttpProblem } from '../problems.js';
import { addCount, addressOf } from './client.js';
import { Slots } from './slots.js';

/** In each turn of the event loop, an address may start as many light requests as take about this long. */
const TURN_MS = 4;
const MAX_STARTS_PER_TURN = 16;
/** The cost of a request is averaged over this many. */
const SAMPLE_SIZE = 32;
/** A heavy request that is not answered in this time is waiting for a search or the database, so the next may start. */
const HEAVY_SLOT_MS = 50;
const POLL_MS = 2;
/** A request whose body is larger counts as heavy, whatever its route declares. */
const LIGHT_BODY_BYTES = 2048;
/** Bounds the memory in an address's waiting bodies, which may be a thousand times larger than they were sent. */
const MAX_WAITING_BYTES = 32 * 1024 * 1024;

/**
 * Fair scheduling: keeps each turn of the event loop short, however many connections one address opens. A move needs
 * a few turns, so their length is the delay that a flood causes to others. Routes declare their class as `x-cost`.
 */
export class Turns {
  private readonly light = new Slots(2);
  private readonly heavy = new Slots(1);
  private readonly uploads = new Slots(1);
  private readonly waitingBytes = new Map<string, number>();
  private sampled = 0;
  private sampleStart = performance.eventLoopUtilization();

  /** Paces the reading of large and compressed bodies. Node would read all that have arrived in a single turn. */
  readonly beforeBody: RequestHandler = (request, response, next) => {
    const { 'content-length': length = 0, 'content-encoding': encoding } = request.headers;
    if (Number(length) <= LIGHT_BODY_BYTES && encoding === undefined) return next();
    this.uploads.run(request, response, (release) => {
      releaseAfterPause(response, release);
      next();
    });
  };

  readonly afterBody: RequestHandler = (request, response, next) => {
    const bytes = Buffer.isBuffer(request.body) ? request.body.length : 0;
    if (bytes > LIGHT_BODY_BYTES) this.holdBytes(request, response, bytes);
    const isLight = bytes <= LIGHT_BODY_BYTES && request.operation?.['x-cost'] === 'light';
    (isLight ? this.light : this.heavy).run(request, response, (release) => {
      if (isLight) setImmediate(release);
      else releaseAfterPause(response, release);
      if (++this.sampled === SAMPLE_SIZE) this.adaptSlots();
      next();
    });
  };

  private holdBytes(request: Request, response: Response, bytes: number): void {
    const address = addressOf(request);
    if ((this.waitingBytes.get(address) ?? 0) + bytes > MAX_WAITING_BYTES) {
      response.setHeader('Retry-After', 1);
      throw new HttpProblem('rate-limited', 'You have too many large requests under way; wait for their answers.');
    }
    addCount(this.waitingBytes, address, bytes);
    response.once('close', () => addCount(this.waitingBytes, address, -bytes));
  }

  /** Sizes the light slots by measured cost, since a move in a long game costs ten times one in tic-tac-toe. */
  private adaptSlots(): void {
    const msEach = performance.eventLoopUtilization(this.sampleStart).active / SAMPLE_SIZE;
    this.light.perAddress = Math.min(Math.ceil(TURN_MS / msEach), MAX_STARTS_PER_TURN);
    this.sampled = 0;
    this.sampleStart = performance.eventLoopUtilization();
  }
}

/** After a heavy request, pauses for twice as long as it kept the event loop busy, so that others get two thirds. */
function releaseAfterPause(response: Response, release: () => void): void {
  const [before, giveUpAt] = [performance.eventLoopUtilization(), performance.now() + HEAVY_SLOT_MS];
  const finish = () => {
    clearInterval(polling);
    response.off('close', finish);
    const busyMs = performance.eventLoopUtilization(before).active;
    if (busyMs < POLL_MS) setImmediate(release);
    else setTimeout(release, 2 * busyMs);
  };
  // An event stream stays open, and Node has no event for sent headers, so this polls for them.
  const polling = setInterval(() => {
    if (response.headersSent || performance.now() > giveUpAt) finish();
  }, POLL_MS);
  response.on('close', finish);
}
