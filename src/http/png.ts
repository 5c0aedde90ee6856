import type { Request } from 'express';
import { KeyedMutex } from '../concurrency/keyed-mutex.js';
import { addressOf } from './limits/client.js';

/** Each address renders one picture at a time, so that it cannot fill libuv's thread pool, or the memory. */
const renderers = new KeyedMutex();

/** Renders off the event loop. Throws an `AbortError` if the client has left by its turn. */
export async function svgAsPng(svg: string, width: number, request: Request): Promise<Buffer> {
  // Loaded on first use, since it takes some 30 MB.
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  const address = addressOf(request);
  await renderers.lock(address);
  try {
    if (request.socket.destroyed) throw new DOMException('The client has left.', 'AbortError');
    return await sharp(Buffer.from(svg)).resize({ width }).png().toBuffer();
  } finally {
    renderers.unlock(address);
  }
}
