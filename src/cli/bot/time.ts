import type { Game, Mark, Tournament } from '../../client/index.js';

/** A safety margin for the move to reach the server. */
const NETWORK_RESERVE_MS = 100;
/** A move gets the remaining clock time divided by this. Games are mostly decided early. */
const MOVES_TO_PLAN_FOR = 20;
const SHORTEST_TIMEOUT_MS = 1000;
const QUIET_MS = { shortest: 250, longest: 60_000 };

/** Estimates the server's time, in which deadlines are given. The local clock may be far off. */
export class ServerClock {
  private offset = Date.now() - performance.now();
  private isExact = false;

  now(): number {
    return performance.now() + this.offset;
  }

  /** A rough sync until an event gives a better one. `Date` has whole seconds, so the latest it can mean is used. */
  syncToHeader(header: string | null): void {
    const time = Date.parse(header ?? '');
    if (!this.isExact && !Number.isNaN(time)) this.offset = time + 1000 - performance.now();
  }

  /** Syncs to a fresh event's timestamp. The largest offset is kept, since it had the least network delay. */
  syncToEvent(time: number): void {
    const offset = time - performance.now();
    this.offset = this.isExact ? Math.max(this.offset, offset) : offset;
    this.isExact = true;
  }

  /** Lets the next sync replace the offset, in case the server's clock has been set back. */
  allowResync(): void {
    this.isExact = false;
  }
}

type Timed = Pick<Game, 'moveSeconds' | 'incrementSeconds' | 'timeLeft' | 'deadline'>;

export function clockOf({ timeLeft }: Timed, side: Mark): number | null {
  return timeLeft && (side === '*' ? timeLeft.host : timeLeft.guest);
}

/** What one of a side's turns may take in this game, waiting included. Infinite without a clock. */
export function allowanceMs(game: Timed, side: Mark): number {
  const clock = clockOf(game, side) ?? Infinity;
  const byClock = (clock - NETWORK_RESERVE_MS) / MOVES_TO_PLAN_FOR + ((game.incrementSeconds ?? 0) * 1000) / 2;
  const byMove = (Math.min((game.moveSeconds ?? Infinity) * 1000, clock) - NETWORK_RESERVE_MS) / 2;
  return Math.max(0, Math.min(byClock, byMove));
}

/** How long a side may go without news of its game, and still move in time if its stream has died silently. */
export function quietMs(game: Timed, side: Mark): number {
  return Math.min(QUIET_MS.longest, Math.max(QUIET_MS.shortest, allowanceMs(game, side) / 2));
}

/** Like `quietMs`, for a tournament's game that may have started unannounced. */
export function quietMsBetweenGames({ moveSeconds, totalSeconds, incrementSeconds }: Tournament): number {
  const timeLeft = totalSeconds === null ? null : { host: totalSeconds * 1000, guest: totalSeconds * 1000 };
  return quietMs({ moveSeconds, incrementSeconds, timeLeft, deadline: null }, '*');
}

/** How long to wait for a call at first. What killed a stream may have killed the connections of other calls too. */
export function firstTimeoutMs(quiet: number): number {
  return Math.max(SHORTEST_TIMEOUT_MS, quiet);
}

export interface TurnTime {
  thinkMs: number;
  /** When to stop waiting for the thinker, and make some move in time. Infinite without a clock. */
  timeoutMs: number;
}

/** The time limits for a turn that starts `now`. `mostMs` caps the thinking time. */
export function timeForTurn(game: Timed, side: Mark, now: number, mostMs: number): TurnTime {
  const usable = game.deadline === null ? Infinity : Math.max(0, Date.parse(game.deadline) - now - NETWORK_RESERVE_MS);
  const allowance = allowanceMs(game, side);
  // A thinker that hangs must not use up the clock of the whole game at one move.
  const byClock = Math.max(2 * allowance, (clockOf(game, side) ?? Infinity) / 4);
  return {
    thinkMs: Math.max(1, Math.floor(Math.min(mostMs, allowance, usable / 2))),
    timeoutMs: Math.min(usable * 0.8, byClock),
  };
}
