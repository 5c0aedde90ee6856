import type { Request } from 'express';
import { ipKeyGenerator } from 'express-rate-limit';

declare module 'express-serve-static-core' {
  interface Request {
    address?: string;
  }
}

/** How many times one player's requests and streams all the players at an address get together. */
export const PLAYERS_PER_ADDRESS = 10;

/** Whom the limits count. */
export interface Client {
  /** The player's id, or the address of a caller without a token. */
  id: string;
  /** For a player, the address that other players may share. Null without a token. */
  sharedAddress: string | null;
}

/** Some proxies write `192.0.2.1:5678` or `[2001:db8::1]:5678`, and the port changes with each connection. */
const WITH_PORT = /^(?:\[(.+)\](?::\d+)?|([^:]+):\d+)$/;

/** An IPv4 address, or an IPv6 network, since one client commands many such addresses. */
export function networkOf(ip: string): string {
  return ip.includes(':') ? ipKeyGenerator(ip.replace(WITH_PORT, '$1$2')) : ip;
}

/** Worked out once, while the socket is open and still knows its peer. */
export function addressOf(request: Request): string {
  return (request.address ??= networkOf(request.ip ?? ''));
}

export function clientOf(request: Request): Client {
  const address = addressOf(request);
  return request.user ? { id: request.user.id, sharedAddress: address } : { id: address, sharedAddress: null };
}
