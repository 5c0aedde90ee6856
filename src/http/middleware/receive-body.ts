import express, { type RequestHandler } from 'express';

const MAX_BODY_BYTES = 64 * 1024;

declare module 'express-serve-static-core' {
  interface Request {
    /** When the last byte arrived, by the store's clock. */
    arrivedAt: number;
  }
}

/** Puts the body's bytes in `request.body`, whatever its type: curl -d calls JSON a form. */
export function receiveBody(): RequestHandler {
  const receiveAny: RequestHandler = express.raw({ type: () => true, limit: MAX_BODY_BYTES });
  return (request, response, next) => {
    const received = (error?: unknown) => {
      request.arrivedAt = request.app.locals.services.store.now();
      next(error);
    };
    const { 'content-length': length, 'content-encoding': encoding } = request.headers;
    // Nearly every body is short, plain and of known length, and Node itself holds it to that length.
    const isPlain = encoding === undefined && Number(length) <= MAX_BODY_BYTES;
    if (!isPlain) {
      receiveAny(request, response, received);
      return;
    }
    const chunks: Buffer[] = [];
    request.on('data', (chunk: Buffer) => chunks.push(chunk));
    request.on('end', () => {
      request.body = Buffer.concat(chunks);
      received();
    });
  };
}
