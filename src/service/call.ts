import type { Asker } from '../engine/pool.js';
import type { Player } from './model.js';

/** What makes a call safe to repeat. */
export interface Retry {
  key: string;
  /** The call in full. A key may be used again only with the same. */
  request: string;
}

/** Who is calling, and on what conditions. */
export interface Call extends Asker {
  readonly player: Player | null;
  /** The versions of the game that the caller means to change, or null for any. */
  readonly ifVersion: number[] | null;
  readonly retry: Retry | null;
  /** When the request's last byte arrived, by the store's clock. A game's clock is judged at that time. */
  readonly arrivedAt: number;
  /** Whether the caller means to change the game only if it is not at this version. */
  excludes(version: number): boolean;
}
