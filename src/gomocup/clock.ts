import { DEFAULT_THINK_MS } from '../engine/levels.js';
import { UNLIMITED_MS } from './protocol.js';

/** A safety margin on each turn, for garbage collection and for the answer to reach the manager. */
const TURN_RESERVE = { ms: 15, share: 0.03 };
/** Match time reserved for each move that may still come, so that the last one is in time too. */
const RESERVE_PER_MOVE_MS = 10;
/** A move gets the remaining match time divided by this. Games are mostly decided early. */
const MOVES_TO_PLAN_FOR = 20;

/** The time limits that a manager has set, and how long a move may take under them. */
export class Clock {
  private turnMs: number | null = null;
  /** The time limit of the whole match, or Infinity for none. */
  private matchMs: number | null = null;
  private leftMs = Infinity;

  /** Takes an `INFO` line's key and value, and ignores those that are not about time. */
  inform(key: string, ms: number): void {
    if (key === 'timeout_turn' && ms >= 0) this.turnMs = ms;
    if (key === 'timeout_match' && ms >= 0) this.leftMs = this.matchMs = ms === 0 ? Infinity : limitOf(ms);
    if (key === 'time_left' && this.matchMs !== Infinity) this.leftMs = limitOf(ms);
  }

  startMatch(): void {
    this.leftMs = this.matchMs ?? Infinity;
  }

  /** Deducts time spent, for a manager that does not send `time_left`. */
  charge(ms: number): void {
    this.leftMs -= ms;
  }

  thinkMs(emptyCells: number): number {
    const ownMoves = Math.ceil(emptyCells / 2);
    const byMatch = (this.leftMs - ownMoves * RESERVE_PER_MOVE_MS) / Math.min(ownMoves + 1, MOVES_TO_PLAN_FOR);
    const byTurn = this.turnMs === null ? Infinity : this.turnMs * (1 - TURN_RESERVE.share) - TURN_RESERVE.ms;
    const ms = Math.min(byMatch, byTurn);
    return ms === Infinity ? DEFAULT_THINK_MS : Math.max(1, Math.floor(ms));
  }
}

function limitOf(ms: number): number {
  return ms >= UNLIMITED_MS ? Infinity : ms;
}
