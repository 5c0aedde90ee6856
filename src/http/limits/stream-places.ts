import type { Response } from 'express';
import { HttpProblem } from '../problems.js';
import { clientOf, PLAYERS_PER_ADDRESS } from './client.js';

export interface StreamLimits {
  total: number;
  perClient: number;
}

/** When an address has its share of streams, each of its players may still have this many of their own. */
const ASSURED_OWN_STREAMS = 4;

/** Counts the open event streams of the server, of each client, and of the players at each address. */
export class StreamPlaces {
  count = 0;

  private readonly byClient = new Map<string, number>();
  /** All the streams of the players at an address, and those that are not their own. */
  private readonly byAddress = new Map<string, number>();
  private readonly sharedByAddress = new Map<string, number>();

  constructor(private readonly limits: StreamLimits) {}

  /**
   * Holds a place until the response closes, or throws. `isOwn` is for a stream that a player needs to keep up
   * with a clock. It takes nothing from the address's share, and a neighbour cannot use up its place.
   */
  take(response: Response, { isOwn }: { isOwn: boolean }): void {
    // Its `close` event has passed, so nothing would give the place back.
    if (response.req.socket.destroyed) return;
    const { id, sharedAddress: address } = clientOf(response.req);
    this.requireRoom(id, address, isOwn);

    const count = (change: 1 | -1) => {
      this.count += change;
      add(this.byClient, id, change);
      if (address !== null) add(this.byAddress, address, change);
      if (address !== null && !isOwn) add(this.sharedByAddress, address, change);
    };
    count(1);
    response.once('close', () => count(-1));
  }

  private requireRoom(client: string, address: string | null, isOwn: boolean): void {
    const { total, perClient } = this.limits;
    const held = this.byClient.get(client) ?? 0;
    if (held >= perClient) throw noRoom(`You already have ${perClient} event streams open; close one first.`);

    if (address !== null) {
      const share = perClient * PLAYERS_PER_ADDRESS;
      const [all, shared] = [this.byAddress.get(address) ?? 0, this.sharedByAddress.get(address) ?? 0];
      const isShareUsed = isOwn ? all >= share && held >= ASSURED_OWN_STREAMS : shared >= share;
      // Players cost nothing to make, so even their own streams must leave room for the rest of the world.
      if (isShareUsed || all >= Math.max(total / 2, 2 * share)) {
        throw noRoom(`The players at your address have ${all} event streams open; retry later, or poll the game.`);
      }
    }
    if (this.count >= total) {
      throw noRoom(`The server has all its ${total} event streams open; retry later, or poll the game.`);
    }
  }
}

function noRoom(detail: string): HttpProblem {
  return new HttpProblem('too-many-streams', detail);
}

function add(counts: Map<string, number>, key: string, change: number): void {
  const count = (counts.get(key) ?? 0) + change;
  if (count === 0) counts.delete(key);
  else counts.set(key, count);
}
