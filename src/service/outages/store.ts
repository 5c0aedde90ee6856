import type { GameState } from '../../game/game.js';

/** The heartbeat is the time at which a server was last known to take moves. */
export interface OutageStore {
  /** Whether only one server uses the database, so that its restart is always an outage. */
  readonly hasOneServer: boolean;
  lastHeartbeat(): Promise<number>;
  /** Does nothing if another server has replaced `last` meanwhile. */
  beat(last: number, now: number): Promise<void>;
  /** The games with a deadline within these bounds and no change at or after `unchangedSince`, latest deadline first. */
  stalledGames(range: { dueAfter: number; dueBy: number; unchangedSince: number }, limit: number): Promise<GameState[]>;
}
