import type { Caller } from '../../engine/pool.js';
import type { Player } from '../players/store.js';

export interface Idempotency {
  key: string;
  /** The whole request in a canonical form. A key may be used again only with an equal one. */
  request: string;
}

/** Who is making a request, and on what conditions. */
export interface Call extends Caller {
  readonly player: Player | null;
  /** The versions of the game that `If-Match` allows, or null for any. */
  readonly ifVersion: number[] | null;
  readonly idempotency: Idempotency | null;
  /** When the request's last byte arrived, by the store's clock. A game's clock is judged at that time. */
  readonly arrivedAt: number;
  /** Whether `If-None-Match` rules out this version of the game. */
  excludes(version: number): boolean;
}
