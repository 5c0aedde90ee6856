import type { Request, Response } from 'express';
import { Slots } from './limits/slots.js';

/** Bounds the time and the memory for a very tall board, which then gets a narrower picture. */
const MOST_HEIGHT = 2400;

/** Renders off the event loop, one picture at a time for each address, so that none can fill libuv's thread pool. */
export class PngRenderer {
  private readonly slots = new Slots(1);

  /** If `isPaced`, an address pauses after each picture for twice as long as it took, as after any heavy request. */
  constructor(private readonly isPaced: boolean) {}

  /** Throws an `AbortError` if the client leaves before its turn. */
  async render(svg: string, width: number, request: Request, response: Response): Promise<Buffer> {
    // Loaded on first use, since it takes some 30 MB.
    const { default: sharp } = await import('sharp');
    sharp.cache(false);
    const release = await new Promise<() => void>((resolve, reject) => {
      const leave = () => reject(new DOMException('The client has left.', 'AbortError'));
      if (request.socket.destroyed) return leave();
      response.once('close', leave);
      this.slots.run(request, response, resolve);
    });
    const startedAt = performance.now();
    try {
      return await sharp(Buffer.from(svg)).resize({ width, height: MOST_HEIGHT, fit: 'inside' }).png().toBuffer();
    } finally {
      setTimeout(release, this.isPaced ? 2 * (performance.now() - startedAt) : 0);
    }
  }
}
