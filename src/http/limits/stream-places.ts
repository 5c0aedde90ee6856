import type { Response } from 'express';
import { HttpProblem } from '../problems.js';
import { clientOf, PLAYERS_PER_ADDRESS } from './client.js';

export interface StreamLimits {
  total: number;
  perClient: number;
}

/** Counts the open event streams of the server, of each client, and of the players at each address. */
export class StreamPlaces {
  count = 0;

  private readonly byClient = new Map<string, number>();
  private readonly byAddress = new Map<string, number>();

  constructor(private readonly limits: StreamLimits) {}

  /**
   * Holds a place until the response closes, or throws. `isOwn` is for a stream that a player needs to keep up
   * with a clock. It counts against that player alone, so that a neighbour cannot use up its place.
   */
  take(response: Response, { isOwn }: { isOwn: boolean }): void {
    // Its `close` event has passed, so nothing would give the place back.
    if (response.req.socket.destroyed) return;
    const { id, sharedAddress } = clientOf(response.req);
    const address = isOwn ? null : sharedAddress;
    this.requireRoom(id, address);

    const count = (change: 1 | -1) => {
      this.count += change;
      add(this.byClient, id, change);
      if (address !== null) add(this.byAddress, address, change);
    };
    count(1);
    response.once('close', () => count(-1));
  }

  private requireRoom(client: string, address: string | null): void {
    const { total, perClient } = this.limits;
    const perAddress = perClient * PLAYERS_PER_ADDRESS;
    if ((this.byClient.get(client) ?? 0) >= perClient) {
      throw noRoom(`You already have ${perClient} event streams open; close one first.`);
    }
    if (address !== null && (this.byAddress.get(address) ?? 0) >= perAddress) {
      throw noRoom(`The players at your address have ${perAddress} event streams open; retry later, or poll the game.`);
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
