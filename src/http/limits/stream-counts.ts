import type { Response } from 'express';
import { HttpProblem } from '../problems.js';
import { addCount, clientOf, PLAYERS_PER_ADDRESS } from './client.js';

export interface StreamLimits {
  total: number;
  perClient: number;
}

/** When an address has used its share of streams, each player there may still follow their own games with this many. */
const ASSURED_OWN_STREAMS = 4;

/** Counts the open event streams of the server, of each client, and of the players at each address. */
export class StreamCounts {
  private count = 0;
  private readonly byClient = new Map<string, number>();
  /** All the streams of the players at each address. */
  private readonly byAddress = new Map<string, number>();
  /** The streams at each address with which players follow other people's games. */
  private readonly sharedByAddress = new Map<string, number>();

  constructor(private readonly limits: StreamLimits) {}

  /**
   * Counts a stream until its response closes, or throws if a limit is reached. `isOwn` marks a stream that a player
   * needs to keep up with their clock, which other players at the same address cannot crowd out.
   */
  take(response: Response, { isOwn }: { isOwn: boolean }): void {
    // A closed response emits no more `close` event, so it would stay counted for ever.
    if (response.req.socket.destroyed) return;
    const { id, sharedAddress: address } = clientOf(response.req);
    this.requireRoom(id, address, isOwn);

    const count = (change: 1 | -1) => {
      this.count += change;
      addCount(this.byClient, id, change);
      if (address !== null) addCount(this.byAddress, address, change);
      if (address !== null && !isOwn) addCount(this.sharedByAddress, address, change);
    };
    count(1);
    response.once('close', () => count(-1));
  }

  private requireRoom(client: string, address: string | null, isOwn: boolean): void {
    const { total, perClient } = this.limits;
    const held = this.byClient.get(client) ?? 0;
    if (held >= perClient)
      throw noRoom(`You already have ${perClient} event streams and long polls open; close one first.`);

    if (address !== null) {
      const share = perClient * PLAYERS_PER_ADDRESS;
      const [all, shared] = [this.byAddress.get(address) ?? 0, this.sharedByAddress.get(address) ?? 0];
      const isShareUsed = isOwn ? all >= share && held >= ASSURED_OWN_STREAMS : shared >= share;
      // Players cost nothing to make, so even their own streams must leave room for the rest of the world.
      if (isShareUsed || all >= Math.max(total / 2, 2 * share)) {
        throw noRoom(
          `The players at your address have ${all} event streams and long polls open; retry later, or read the game without waiting.`,
        );
      }
    }
    if (this.count >= total) {
      throw noRoom(
        `The server has all its ${total} event streams and long polls open; retry later, or read the game without waiting.`,
      );
    }
  }
}

function noRoom(detail: string): HttpProblem {
  return new HttpProblem('too-many-streams', detail);
}
