import type { CellIndex } from '../rules/board.js';
import { play, statusOf, type Status } from '../rules/position.js';
import { other, type Mark } from '../rules/rules.js';
import { isOverdue, keepTime } from './clock.js';
import { positionOf, type Ending, type GameState, type SeatedPlayer } from './game.js';
import { requireAllowed } from './objections.js';
import { lastMoveOf, turnOf } from './turns.js';

export type Action =
  { type: 'move'; cell: CellIndex } | { type: 'undo' | 'resign' } | { type: 'join'; guest: SeatedPlayer };

/** What has followed from an action, for others to act on. `counts` is whether it goes into the players' records. */
export interface GameEvent {
  type: 'ended';
  counts: boolean;
}

export interface Transition {
  game: GameState;
  events: GameEvent[];
}

/**
 * The game after a side has acted, or the same object if that changes nothing. The caller settles the clock first.
 * Throws `Refusal`, and `IllegalMove` for a cell that the rules refuse.
 */
export function apply(game: GameState, by: Mark, action: Action, now: number): Transition {
  requireAllowed(action.type, game, by);
  return transition(game, keepTime(game, effectOf(action, game, by), now));
}

/** Ends a game whose clock has run out by `time`. */
export function settleClock(game: GameState, time: number): Transition {
  const late = turnOf(game);
  if (late === null || !isOverdue(game, time)) return { game, events: [] };
  const over = game.moves.length < 2 ? ended(game, 'abandoned', 'Q') : ended(game, 'timeout', other(late));
  return transition(game, keepTime(game, over, time));
}

/** A game is born `before` anything, so one that its opening has ended has that event too. */
export function transition(before: GameState | null, game: GameState): Transition {
  const hasEnded = game.status !== 'C' && (before?.status ?? 'C') === 'C';
  const counts = game.guest !== null && game.ending !== 'abandoned';
  return { game, events: hasEnded ? [{ type: 'ended', counts }] : [] };
}

function effectOf(action: Action, game: GameState, by: Mark): GameState {
  switch (action.type) {
    case 'move':
      return { ...game, moves: [...game.moves, action.cell], status: statusOf(play(positionOf(game), action.cell)) };
    case 'undo':
      return takenBack(game, by);
    case 'resign':
      return ended(game, 'resignation', other(by));
    case 'join':
      return { ...game, guest: action.guest };
  }
}

function takenBack(game: GameState, side: Mark): GameState {
  return { ...game, moves: game.moves.slice(0, lastMoveOf(game, side) ?? undefined), status: 'C' };
}

function ended(game: GameState, ending: Ending, status: Status): GameState {
  return { ...game, ending, status };
}
