import type { Request, Response } from 'express';
import { FairQueue } from '../../concurrency/fair-queue.js';
import { addCount, addressOf } from './client.js';

/** Starts a request, and calls `release` when its slot is free for the next. */
type Job = (release: () => void) => void;

/** A semaphore for each address. The clients at an address wait for its slots in a fair queue. */
export class Slots {
  private readonly inUse = new Map<string, number>();
  private readonly waiting = new FairQueue<Job>();

  constructor(public perAddress: number) {}

  run(request: Request, response: Response, job: Job): void {
    // Tokens have not been checked yet, so the header's text stands for the client.
    const [address, client] = [addressOf(request), request.headers.authorization ?? ''];
    if ((this.inUse.get(address) ?? 0) < this.perAddress) return this.start(address, job);
    const leave = () => this.waiting.remove(address, client, start);
    const start: Job = (release) => {
      response.off('close', leave);
      job(release);
    };
    this.waiting.add(address, client, start);
    response.once('close', leave);
  }

  private start(address: string, job: Job): void {
    addCount(this.inUse, address, 1);
    job(() => {
      addCount(this.inUse, address, -1);
      for (let next; (this.inUse.get(address) ?? 0) < this.perAddress && (next = this.waiting.take(address));) {
        this.start(address, next);
      }
    });
  }
}
