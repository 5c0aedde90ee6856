import type { Request } from 'express';
import { ipKeyGenerator } from 'express-rate-limit';

/** All the players at one address together get this many times one player's limits on requests and streams. */
export const PLAYERS_PER_ADDRESS = 10;

/** Whom a request counts against in the limits. */
export interface Client {
  /** The player's id, or the address of a caller without a token. */
  id: string;
  /** For a player, the address that other players may share. Null without a token. */
  sharedAddress: string | null;
}

/** Some proxies write `192.0.2.1:5678` or `[2001:db8::1]:5678`, and the port changes with each connection. */
const WITH_PORT = /^(?:\[(.+)\](?::\d+)?|([^:]+):\d+)$/;

/** The caller's IPv4 address, or their IPv6 network, since one client can use many IPv6 addresses. */
export function addressOf(request: Request): string {
  if (request.address !== undefined) return request.address;
  const ip = request.ip ?? '';
  return (request.address = ip.includes(':') ? ipKeyGenerator(ip.replace(WITH_PORT, '$1$2')) : ip);
}

export function clientOf(request: Request): Client {
  const address = addressOf(request);
  return request.user ? { id: request.user.id, sharedAddress: address } : { id: address, sharedAddress: null };
}

/** Adds to a counter in a map, and drops the counter at zero so that the map does not grow for ever. */
export function addCount(counts: Map<string, number>, key: string, change: number): void {
  const count = (counts.get(key) ?? 0) + change;
  if (count === 0) counts.delete(key);
  else counts.set(key, count);
}
