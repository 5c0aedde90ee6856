import { pipeline } from 'node:stream/promises';
import type { Request, Response } from 'express';
import { clientLeft } from './client-left.js';

/**
 * Sends an answer of any length in bounded memory: each part is made only when the client has taken the one before, and
 * in its address's turn. After a failure the connection is cut, so that no client takes half a file for the whole.
 */
export async function sendInParts(
  request: Request,
  response: Response,
  parts: AsyncIterator<string, void>,
): Promise<void> {
  if (request.method === 'HEAD') return void response.end();
  const { pacer } = request.app.locals.services;
  async function* paced() {
    for (let part; !(part = await pacer.run(request, response, () => parts.next())).done;) yield part.value;
  }
  await pipeline(paced, response).catch((error: unknown) => {
    throw isDisconnect(error) ? clientLeft() : error;
  });
}

/** Both the response and the pacer may notice that the client has left, and then `pipeline` reports both. */
function isDisconnect(error: unknown): boolean {
  if (error instanceof AggregateError) return error.errors.every(isDisconnect);
  const { name, code } = error as NodeJS.ErrnoException;
  return name === 'AbortError' || code === 'ERR_STREAM_PREMATURE_CLOSE';
}
