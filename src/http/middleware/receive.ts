import express, { type Request, type RequestHandler } from 'express';
import { findOperation, isRead, takesText } from '../operations.js';
import { HttpProblem } from '../problems.js';

/** Bodies are read as bytes whatever their `Content-Type`, since curl -d labels JSON as a form. */
function bodyLimit(text: string, bytes: number): { text: string; read: RequestHandler } {
  return { text, read: express.raw({ type: () => true, limit: bytes }) };
}

const BODY_LIMITS = { fields: bodyLimit('64 KiB', 64 * 1024), record: bodyLimit('1 MiB', 1024 * 1024) };

const OPTIONAL_HEADERS = ['idempotency-key', 'if-match', 'if-none-match'] as const;

/** Empty headers and query parameters count as absent, since Postman sends every one that the spec lists. */
function dropEmptyParameters(request: Request): void {
  for (const name of OPTIONAL_HEADERS) if (request.headers[name] === '') request.headers[name] = undefined;
  const start = request.url.indexOf('?') + 1;
  if (start === 0) return;
  const parameters = request.url.slice(start).split('&');
  request.url = request.url.slice(0, start) + parameters.filter((each) => /^[^=]*=./.test(each)).join('&');
}

/** Finds a request's operation in the spec, reads its body, and notes the time by which a game's clock judges it. */
export const receive: RequestHandler = (request, response, next) => {
  dropEmptyParameters(request);
  const { operation, gameId } = findOperation(request);
  request.operation = operation;
  request.gameId = gameId;
  const limit = operation && takesText(operation) ? BODY_LIMITS.record : BODY_LIMITS.fields;

  limit.read(request, response, (error?: unknown) => {
    if (request.socket.destroyed) return;
    const isTooLarge = (error as { status?: number } | undefined)?.status === 413;
    request.readError ??= isTooLarge
      ? new HttpProblem('body-too-large', `The body is over ${limit.text}; send less.`)
      : error;

    const { store, clocks } = request.app.locals.services;
    request.arrivedAt = store.now();
    // Only games with players have clocks, so a change without a token cannot be racing a timeout.
    const mayBeOnClock = gameId !== null && !isRead(request) && request.headers.authorization !== undefined;
    if (mayBeOnClock && !request.readError) response.once('close', clocks.expectChange(gameId, request.arrivedAt));
    next();
  });
};
