import { readFileSync } from 'node:fs';
import type { Request } from 'express';
import type { Operation, Spec } from './openapi.js';

export const SPEC_TEXT = readFileSync(new URL('../../openapi.json', import.meta.url), 'utf8');
export const SPEC = JSON.parse(SPEC_TEXT) as Spec;

/** The paths of the spec, those without an id first so that `/games/import` is not taken for one. */
const ROUTES = Object.entries(SPEC.paths)
  .toSorted(([a], [b]) => Number(a.includes('{')) - Number(b.includes('{')))
  .map(([path, operations]) => ({
    pattern: new RegExp(`^${path.replaceAll('.', '\\.').replace(/\{\w+\}/g, '[^/]+')}/?$`, 'i'),
    expressPath: path.replace(/\{(\w+)\}/g, ':$1'),
    operations,
  }));

const BY_EXPRESS_PATH = new Map(ROUTES.map((route) => [route.expressPath, route.operations]));

export function methodsAt(path: string): string[] {
  const route = ROUTES.find(({ pattern }) => pattern.test(path));
  return Object.keys(route?.operations ?? {}).map((method) => method.toUpperCase());
}

/** The pattern of the route that took a request, such as `/v1/games/:id`. */
export function routeOf(request: Request): string | undefined {
  return (request.route as { path: string } | undefined)?.path;
}

/** What the spec says of the route that took a request. */
export function operationOf(request: Request): Operation {
  const method = request.method === 'HEAD' ? 'get' : request.method.toLowerCase();
  const operation = BY_EXPRESS_PATH.get(routeOf(request) ?? '')?.[method];
  if (!operation) throw new Error('openapi.json lacks this route: run npm run build');
  return operation;
}
