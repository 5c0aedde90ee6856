import type { Request } from 'express';

/**
 * The relative path from a request's URL up to the server's root, such as `../../`. Links that start with it
 * hold behind a proxy that strips a path prefix, and the server needs no setting for that.
 */
export function rootOf(request: Request): string {
  const [path] = request.originalUrl.replace(/^\w+:\/\/[^/]*/, '').split('?');
  return '../'.repeat(Math.max(0, path.split('/').length - 2)) || './';
}
