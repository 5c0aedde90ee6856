import type { Request, RequestHandler } from 'express';
import { requirePlayer } from '../../service/permissions.js';
import { Refusal } from '../../service/refusal.js';
import type { Player } from '../../service/model.js';
import { operationOf } from '../operations.js';
import { readFields, readText } from './body.js';
import { validateBody, validateQuery } from './validate.js';

declare module 'express-serve-static-core' {
  interface Request {
    authentication?: Promise<Player | null>;
  }
}

/**
 * tsoa calls this first on every route of the API. The body is read here too, because an unreadable
 * request is reported before a wrong token. No token at all is nobody, which most calls allow.
 */
export async function expressAuthentication(request: Request, ..._scheme: unknown[]): Promise<Player | null> {
  const { requestBody } = operationOf(request);
  request.body = requestBody && 'text/plain' in requestBody.content ? readText(request) : readFields(request);
  return playerOf(request);
}

/** The rate limit and the route both ask, and the token is looked up once. */
export function playerOf(request: Request): Promise<Player | null> {
  return (request.authentication ??= authenticate(request));
}

async function authenticate(request: Request): Promise<Player | null> {
  const header = request.headers.authorization;
  if (header === undefined) return null;
  const token = /^Bearer +(\S+)$/i.exec(header)?.[1];
  if (!token) throw new Refusal('unauthorized', 'The Authorization header must be "Bearer TOKEN", or be left out.');
  return request.app.locals.services.players.authenticate(token);
}

/** Runs after authentication and before the controller. */
export const validateRequest: RequestHandler = (request, _response, next) => {
  const operation = operationOf(request);
  const allowsNobody = operation.security.some((requirement) => Object.keys(requirement).length === 0);
  if (!allowsNobody) requirePlayer(request.user, 'This call');
  validateQuery(operation, request);
  request.body = validateBody(operation, request.body);
  next();
};
