import { unescape } from 'node:querystring';
import type { Request } from 'express';

/* What a request is for, as far as the limits need to know before it is routed. Like the router, this ignores case. */

const IMPORT = /^\/v1\/games\/import\/?$/i;
const OF_GAME = /^\/v1\/games\/([^/]+)(?:\/([^/]+))?\/?$/i;
/** Calls that handle one game, position or player at most. */
const OF_ONE_THING = /^\/(healthz|v1\/(games(\/.*)?|analysis|boards.*|matches|me|players(\/.*)?|variants.*))\/?$/i;
const ANSWERED_AT_ONCE = /^\/(healthz|v1\/(?!.*\/events\/?$))/i;
const SMALL_BODY_BYTES = 2048;

export interface Target {
  isImport: boolean;
  gameId: string | null;
  /** What follows the game's id, such as `moves`; empty for the game itself. */
  part: string;
}

export function targetOf(path: string): Target {
  const isImport = IMPORT.test(path);
  const match = isImport ? null : OF_GAME.exec(path);
  return { isImport, gameId: match && unescape(match[1]), part: match?.at(2)?.toLowerCase() ?? '' };
}

export function isRead({ method }: Request): boolean {
  return method === 'GET' || method === 'HEAD';
}

/** Whether its answer may go out in parts, as events and files do, for as long as its client likes. */
export function isStreamed(request: Request): boolean {
  return isRead(request) && !ANSWERED_AT_ONCE.test(request.path);
}

/** Whether it can hold the event loop for more than a millisecond or two: a list, a page, a review, a long body. */
export function isCostly(request: Request, { part }: Target): boolean {
  const bodyBytes = Buffer.isBuffer(request.body) ? request.body.length : 0;
  return bodyBytes > SMALL_BODY_BYTES || part === 'review' || !OF_ONE_THING.test(request.path);
}
