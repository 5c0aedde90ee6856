import type { Asker } from '../engine/pool.js';
import type { Player } from './store.js';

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
}
