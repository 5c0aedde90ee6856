import { readFileSync } from 'node:fs';
import { unescape } from 'node:querystring';
import type { Request } from 'express';
import type { Operation, Spec } from './openapi.js';

export const SPEC_TEXT = readFileSync(new URL('../../openapi.json', import.meta.url), 'utf8');
export const SPEC = JSON.parse(SPEC_TEXT) as Spec;

/** The paths of the spec, those without an id first so that `/games/import` is not taken for a game's id. */
const ROUTES = Object.entries(SPEC.paths)
  .toSorted(([a], [b]) => Number(a.includes('{')) - Number(b.includes('{')))
  .map(([path, operations]) => ({
    pattern: new RegExp(`^${path.replaceAll('.', '\\.').replace(/\{\w+\}/g, '([^/]+)')}/?$`, 'i'),
    isOfGame: path.startsWith('/v1/games/{id}'),
    operations,
  }));

/** What the spec declares for a request. The limits need this before Express routes it. */
export function findOperation(request: Request): Pick<Request, 'operation' | 'gameId'> {
  const { path } = request;
  const route = ROUTES.find(({ pattern }) => pattern.test(path));
  return {
    operation: route?.operations[isRead(request) ? 'get' : request.method.toLowerCase()],
    gameId: route?.isOfGame ? unescape(route.pattern.exec(path)?.[1] ?? '') : null,
  };
}

export function methodsAt(path: string): string[] {
  const route = ROUTES.find(({ pattern }) => pattern.test(path));
  return Object.keys(route?.operations ?? {}).map((method) => method.toUpperCase());
}

/** The pattern of the route that took a request, such as `/v1/games/:id`. */
export function routeOf(request: Request): string | undefined {
  return (request.route as { path: string } | undefined)?.path;
}

/** The operation of a request that has reached a controller. */
export function operationOf({ operation }: Request): Operation {
  if (!operation) throw new Error('openapi.json lacks this route: run npm run build');
  return operation;
}

export function isRead({ method }: Request): boolean {
  return method === 'GET' || method === 'HEAD';
}

/** Whether the operation's body is a game record, and not JSON or a form. */
export function takesText({ requestBody }: Operation): boolean {
  return requestBody !== undefined && 'text/plain' in requestBody.content;
}
