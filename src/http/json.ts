import type { Response } from 'express';

/** Takes the place of Express's `json`, to end with a newline: a shell's next prompt then starts a line of its own. */
export function sendJson(this: Response, body: unknown): Response {
  if (!this.hasHeader('Content-Type')) this.setHeader('Content-Type', 'application/json; charset=utf-8');
  const text = `${JSON.stringify(body)}\n`;
  // A POST skips Express's `send`, whose checks for conditional requests would only slow it down.
  if (this.req.method !== 'POST') return this.send(text);
  return this.setHeader('Content-Length', Buffer.byteLength(text)).end(text);
}
