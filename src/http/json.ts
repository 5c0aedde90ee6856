import type { Response } from 'express';

/** Takes the place of Express's `json`, to end with a newline: a shell's next prompt then starts a line of its own. */
export function sendJson(this: Response, body: unknown): Response {
  if (!this.hasHeader('Content-Type')) this.setHeader('Content-Type', 'application/json; charset=utf-8');
  return this.send(`${JSON.stringify(body)}\n`);
}
