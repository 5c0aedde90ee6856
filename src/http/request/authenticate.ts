import type { Request } from 'express';
import type { Player } from '../../service/players/store.js';
import { Refusal } from '../../service/refusal.js';
import { operationOf, takesText } from '../operations.js';
import { readFields, readText } from './body.js';

/**
 * tsoa calls this first on every route of the API. The body is read here too, because an unreadable
 * request is reported before a wrong token. Without a token the player is null, which most calls allow.
 */
export async function expressAuthentication(request: Request, ..._scheme: unknown[]): Promise<Player | null> {
  request.body = takesText(operationOf(request)) ? readText(request) : readFields(request);
  return playerOf(request);
}

/** The caller's player. The rate limit and the route both need it, so the lookup is cached on the request. */
export function playerOf(request: Request): Promise<Player | null> {
  return (request.authentication ??= authenticate(request));
}

/** The one parser of the bearer token. Throws `Refusal` if the token is malformed or does not work. */
export async function authenticate(request: Request): Promise<Player | null> {
  const header = request.headers.authorization;
  if (header === undefined) return null;
  const token = /^Bearer +(\S+)$/i.exec(header)?.[1];
  if (!token) throw new Refusal('unauthorized', 'The Authorization header must be "Bearer TOKEN", or be left out.');
  return request.app.locals.services.players.authenticate(token);
}
