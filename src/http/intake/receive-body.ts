import express, { type Request, type RequestHandler, type Response } from 'express';
import { HttpProblem } from '../problems.js';

const KIB = 1024;
const MIB = 1024 * KIB;

function bodyLimit(bytes: number, text: string) {
  const receive: RequestHandler = express.raw({ type: () => true, limit: bytes });
  return { bytes, text, receive };
}

export const BODY_LIMITS = { usual: bodyLimit(64 * KIB, '64 KiB'), import: bodyLimit(MIB, '1 MiB') };
export type BodyLimit = ReturnType<typeof bodyLimit>;

/** The most memory that receiving this body can take. */
export function roomForBody({ headers }: Request, limit: BodyLimit): number {
  // A decompressor has buffers of its own.
  if (headers['content-encoding'] !== undefined) return MIB;
  if (headers['transfer-encoding'] !== undefined) return limit.bytes;
  return Math.min(Number(headers['content-length'] ?? 0), limit.bytes);
}

/** Puts the body's bytes in `request.body`, whatever its type: curl -d calls JSON a form. */
export function receiveBody(request: Request, response: Response, limit: BodyLimit, done: (fault?: unknown) => void) {
  const { 'content-length': length, 'content-encoding': encoding, 'transfer-encoding': transfer } = request.headers;
  if (length === undefined && transfer === undefined) {
    done();
  } else if (encoding === undefined && Number(length) <= limit.bytes) {
    // Nearly every body is short, plain and of known length, and Node itself holds it to that length.
    const chunks: Buffer[] = [];
    request.on('data', (chunk: Buffer) => chunks.push(chunk));
    request.on('end', () => {
      request.body = Buffer.concat(chunks.splice(0));
      done();
    });
  } else {
    limit.receive(request, response, (fault?: unknown) => {
      const isTooLarge = (fault as { status?: number } | undefined)?.status === 413;
      done(isTooLarge ? new HttpProblem('body-too-large', `The body is over ${limit.text}; send less.`) : fault);
    });
  }
}
