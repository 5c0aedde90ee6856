import type { Game, Mark } from '../../client/index.js';

/** Kept back for the move's way to the server. */
const NETWORK_RESERVE_MS = 100;
/** A move gets this part of the clock that is left. Games are mostly decided early. */
const MOVES_TO_PLAN_FOR = 20;

/** The server's time, by which deadlines are set. This machine's own clock may be far from it. */
export class ServerClock {
  private offset = Date.now() - performance.now();
  private isExact = false;

  now(): number {
    return performance.now() + this.offset;
  }

  /** Until there is better, takes an answer's `Date` header. It has whole seconds, so the latest it can mean is used. */
  guess(header: string | null): void {
    const time = Date.parse(header ?? '');
    if (!this.isExact && !Number.isNaN(time)) this.offset = time + 1000 - performance.now();
  }

  /** Takes the time of something that has just happened. The news that travelled fastest is nearest the truth. */
  learn(time: number): void {
    const offset = time - performance.now();
    this.offset = this.isExact ? Math.max(this.offset, offset) : offset;
    this.isExact = true;
  }

  /** Lets the next news replace what is known, in case the server's clock has been set back. */
  doubt(): void {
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

export interface TurnTime {
  thinkMs: number;
  /** When to stop waiting for the thinker, and make some move in time. Infinite without a clock. */
  patienceMs: number;
}

/** The time for a turn that is to be played `now`, of which at most `mostMs` are spent thinking. */
export function timeForTurn(game: Timed, side: Mark, now: number, mostMs: number): TurnTime {
  const usable = game.deadline === null ? Infinity : Math.max(0, Date.parse(game.deadline) - now - NETWORK_RESERVE_MS);
  const allowance = allowanceMs(game, side);
  // A thinker that hangs must not use up the clock of the whole game at one move.
  const byClock = Math.max(2 * allowance, (clockOf(game, side) ?? Infinity) / 4);
  return {
    thinkMs: Math.max(1, Math.floor(Math.min(mostMs, allowance, usable / 2))),
    patienceMs: Math.min(usable * 0.8, byClock),
  };
}
