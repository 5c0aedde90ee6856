import { performance } from 'node:perf_hooks';
import type { Request, Response } from 'express';
import { addressOf } from '../limits/client.js';
import { Lane, type Job } from './lane.js';

/** In each turn of the event loop an address may start as many ordinary requests as take about this long. */
const TURN_MS = 4;
const MAX_STARTS_PER_TURN = 16;
/** What a request takes is judged from this many of the latest. */
const SAMPLE = 32;
/** A costly request that is not answered by then is waiting for a search or the database, and gives up its place. */
const COSTLY_PLACE_MS = 50;
const LOOK_EVERY_MS = 2;
const LEAST_REST_MS = 2;

/**
 * Keeps each turn of the event loop short, however many connections one address opens. A move needs a few turns,
 * so their length is what a bystander feels of a flood.
 */
export class Turns {
  private readonly ordinary = new Lane(2);
  private readonly costly = new Lane(1);
  private sampled = 0;
  private sampleBegan = performance.eventLoopUtilization();

  /** Calls `start` now or later. Returns the way to call that off. */
  wait(request: Request, response: Response, isCostly: boolean, start: () => void): () => void {
    const lane = isCostly ? this.costly : this.ordinary;
    const address = addressOf(request);
    // The token is not checked yet. A made-up one gains only a quicker 401.
    const caller = request.headers.authorization ?? '';
    const job: Job = (leave) => {
      if (isCostly) leaveAfterRest(response, leave);
      else setImmediate(leave);
      if (++this.sampled === SAMPLE) this.setPace();
      start();
    };
    lane.enter(address, caller, job);
    return () => lane.withdraw(address, caller, job);
  }

  /** A move in a long game costs ten times one in tic-tac-toe, and nothing tells which it is before it runs. */
  private setPace(): void {
    const msEach = performance.eventLoopUtilization(this.sampleBegan).active / SAMPLE;
    this.ordinary.places = Math.min(Math.ceil(TURN_MS / msEach), MAX_STARTS_PER_TURN);
    this.sampled = 0;
    this.sampleBegan = performance.eventLoopUtilization();
  }
}

/** The next costly request waits twice as long as this one kept the event loop busy, so others get two thirds. */
function leaveAfterRest(response: Response, leave: () => void): void {
  const before = performance.eventLoopUtilization();
  whenAnswered(response, () => {
    const busyMs = performance.eventLoopUtilization(before).active;
    if (busyMs < LEAST_REST_MS) setImmediate(leave);
    else setTimeout(leave, 2 * busyMs);
  });
}

function whenAnswered(response: Response, then: () => void): void {
  const giveUpAt = performance.now() + COSTLY_PLACE_MS;
  const finish = () => {
    clearInterval(looking);
    response.off('close', finish);
    then();
  };
  // No event tells that a stream has begun.
  const looking = setInterval(() => {
    if (response.headersSent || performance.now() > giveUpAt) finish();
  }, LOOK_EVERY_MS);
  response.on('close', finish);
}
