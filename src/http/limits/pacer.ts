import type { Request, Response } from 'express';
import { clientLeft } from '../client-left.js';
import { Slots } from './slots.js';

/** Runs the costly steps that come after a request has begun, one at a time for each address. */
export class Pacer {
  private readonly slots = new Slots(1);

  /** If `pauses`, an address rests after each step for twice as long as it took, as after any heavy request. */
  constructor(private readonly pauses: boolean) {}

  /** Throws an `AbortError` if the client leaves before its turn. */
  async run<Result>(request: Request, response: Response, step: () => Promise<Result>): Promise<Result> {
    const release = await new Promise<() => void>((resolve, reject) => {
      const leave = () => reject(clientLeft());
      if (request.socket.destroyed) return leave();
      response.once('close', leave);
      this.slots.run(request, response, (release) => {
        response.off('close', leave);
        resolve(release);
      });
    });
    const startedAt = performance.now();
    try {
      return await step();
    } finally {
      setTimeout(release, this.pauses ? 2 * (performance.now() - startedAt) : 0).unref();
    }
  }
}
