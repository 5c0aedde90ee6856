import type { Mark } from '../rules/rules.js';
import type { Clock, GameState, Terms } from './game.js';
import { withSameBoard } from './offers.js';
import { turnOf } from './turns.js';

/** An action's times. The mover's clock stops at `arrivedAt`, and the opponent's starts at `now`. */
export interface Moment {
  now: number;
  arrivedAt: number;
}

const SEAT = { '*': 'host', '#': 'guest' } as const satisfies Record<Mark, string>;

/** After an outage, a clock stands still for this long, so that its player can reconnect. */
const RECONNECT_MS = 10_000;

export function fullClock({ totalSeconds }: Terms): Clock | null {
  if (totalSeconds === null) return null;
  return { timeLeft: { host: totalSeconds * 1000, guest: totalSeconds * 1000 }, turnBeganAt: null };
}

export function isOverdue({ deadline }: GameState, time: number): boolean {
  return deadline !== null && time >= deadline;
}

/** Sets the clock and the deadline after an action. Only a change of turn, or a takeback, touches them. */
export function updateClock(
  before: GameState,
  after: GameState,
  { now, arrivedAt }: Moment,
  { earnsIncrement }: { earnsIncrement: boolean },
): GameState {
  const [had, has] = [turnOf(before), turnOf(after)];
  if (had === has && after.moves.length >= before.moves.length) return after;
  if (!after.clock || had === null) return withTurnBegun(after, now);

  const { timeLeft, turnBeganAt } = after.clock;
  // Counted back from the deadline, which an outage moves, so that the time given back is not charged.
  const unused = Math.max(0, (before.deadline ?? 0) - Math.max(arrivedAt, turnBeganAt ?? arrivedAt));
  const spent = allowedMs(before, had) - unused;
  const gained = earnsIncrement && has !== null ? (after.settings.incrementSeconds ?? 0) * 1000 : 0;
  const left = Math.max(0, timeLeft[SEAT[had]] - spent) + gained;
  return withTurnBegun({ ...after, clock: { timeLeft: { ...timeLeft, [SEAT[had]]: left }, turnBeganAt } }, now);
}

/** Starts the clock of the side to move, or stops it if there is none. */
export function withTurnBegun(game: GameState, now: number): GameState {
  const { clock, settings } = game;
  if (clock === null && settings.moveSeconds === null) return game;
  const turn = turnOf(game);
  if (turn === null) return { ...game, deadline: null, clock: clock && { ...clock, turnBeganAt: null } };
  return { ...game, deadline: now + allowedMs(game, turn), clock: clock && { ...clock, turnBeganAt: now } };
}

/** Gives a running clock back the length of an outage, and time to reconnect. */
export function withOutageGivenBack(game: GameState, beganAt: number, endedAt: number): GameState {
  const { clock, deadline } = game;
  const delay = endedAt - beganAt + RECONNECT_MS;
  return {
    ...withSameBoard(game),
    deadline: deadline && deadline + delay,
    clock: clock && { ...clock, turnBeganAt: Math.max(clock.turnBeganAt ?? beganAt, beganAt) + delay },
  };
}

/** The length of a whole turn. */
function allowedMs({ settings, clock }: GameState, side: Mark): number {
  return Math.min((settings.moveSeconds ?? Infinity) * 1000, clock?.timeLeft[SEAT[side]] ?? Infinity);
}
