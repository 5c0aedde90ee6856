import { createClient, type Client } from '../../client/index.js';

/** The page's own folder, so that it works behind any path prefix. */
export const BASE_URL = new URL('.', location.href).href;

/** The Date header has whole seconds, so only a larger difference says that this device's clock is off. */
const DATE_HEADER_ERROR_MS = 2000;

let clockOffsetMs = 0;

/** The server's estimated time, in which deadlines are given. */
export function serverNow(): number {
  return Date.now() + clockOffsetMs;
}

export function setServerTime(now: number): void {
  clockOffsetMs = now - Date.now();
}

/** With `keepalive`, a request is still sent when the page closes. */
export function api(token?: string, { keepalive = false } = {}): Client {
  return createClient({
    baseUrl: BASE_URL,
    token,
    async fetch(request) {
      // Bypass the cache: a server restored from a backup reuses versions, so a cached ETag could match wrongly.
      const response = await fetch(request, { cache: 'no-store', keepalive });
      const sentAt = Date.parse(response.headers.get('Date') ?? '');
      if (Math.abs(sentAt - serverNow()) > DATE_HEADER_ERROR_MS) setServerTime(sentAt + 500);
      return response;
    },
  });
}
