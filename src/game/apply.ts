import type { CellIndex } from '../rules/board.js';
import { play, statusOf, type Status } from '../rules/position.js';
import { other, type Mark } from '../rules/rules.js';
import type { Take } from '../rules/swap2.js';
import { isOverdue, updateClock, type Moment } from './clock.js';
import { positionOf, type Ending, type GameState, type OfferKind, type SeatedPlayer } from './game.js';
import { requireAllowed, requireChoice } from './objections.js';
import { isAcceptance, isOffering, offersAfterMove, offersAfterTakeback, withOffer, withoutOffer } from './offers.js';
import { withChoice } from './swap2.js';
import { isUnderWay, lastMoveOf, turnOf } from './turns.js';

export type Action =
  | { type: 'move'; cell: CellIndex }
  | { type: 'choose'; take: Take }
  | { type: 'undo' | 'resign' | 'draw' | 'takeback' | 'decline' }
  | { type: 'dismiss'; kind: OfferKind }
  | { type: 'join'; guest: SeatedPlayer };

/** A result of an action, for the service to handle. `counts` is whether it goes into the players' records. */
export interface GameEvent {
  type: 'ended';
  counts: boolean;
}

export interface Transition {
  game: GameState;
  events: GameEvent[];
}

/**
 * The game after a side has acted, or the same object if that changes nothing. Call `settleClock` first.
 * Throws `Refusal`, and `IllegalMove` for a cell that the rules refuse.
 */
export function apply(game: GameState, by: Mark, action: Action, moment: Moment): Transition {
  if (action.type !== 'dismiss') requireAllowed(action.type, game, by);
  const earnsIncrement = action.type === 'move' || action.type === 'choose';
  return transition(game, updateClock(game, effectOf(action, game, by), moment, { earnsIncrement }));
}

/** Ends a game whose clock has run out by `time`. One that is not under way is lost only if `isWalkover`. */
export function settleClock(game: GameState, time: number, { isWalkover = false } = {}): Transition {
  const late = turnOf(game);
  if (late === null || !isOverdue(game, time)) return { game, events: [] };
  return isUnderWay(game) || isWalkover ? endAt(game, time, 'timeout', other(late)) : abandon(game, time);
}

/** Ends a game with no result. */
export function abandon(game: GameState, time: number): Transition {
  return endAt(game, time, 'abandoned', 'Q');
}

function endAt(game: GameState, time: number, ending: Ending, status: Status): Transition {
  const moment = { now: time, arrivedAt: time };
  return transition(game, updateClock(game, ended(game, ending, status), moment, { earnsIncrement: false }));
}

/** Pairs the new state with an `ended` event if it has just ended. `before` is null for a new game. */
export function transition(before: GameState | null, game: GameState): Transition {
  const hasEnded = game.status !== 'C' && (before?.status ?? 'C') === 'C';
  const counts = game.guest !== null && game.ending !== 'abandoned';
  return { game, events: hasEnded ? [{ type: 'ended', counts }] : [] };
}

function effectOf(action: Action, game: GameState, by: Mark): GameState {
  switch (action.type) {
    case 'move': {
      const status = statusOf(play(positionOf(game), action.cell));
      const offers = status === 'C' ? offersAfterMove(game, by) : null;
      return { ...game, moves: [...game.moves, action.cell], status, offers };
    }
    case 'choose':
      requireChoice(game, action.take);
      return { ...withChoice(game, by, action.take), offers: offersAfterMove(game, by) };
    case 'undo':
      return takenBack(game, by);
    case 'resign':
      return ended(game, 'resignation', other(by));
    case 'draw':
      if (game.settings.opponent === 'local' || isAcceptance(game, 'draw', by)) return ended(game, 'agreement', 'Q');
      return offered(game, 'draw', by);
    case 'takeback':
      return isAcceptance(game, 'takeback', by) ? takenBack(game, other(by)) : offered(game, 'takeback', by);
    case 'dismiss':
      return withoutOffer(game, action.kind);
    case 'join':
      return { ...game, guest: action.guest };
    case 'decline':
      return ended(game, 'declined', 'Q');
  }
}

function offered(game: GameState, kind: OfferKind, by: Mark): GameState {
  return isOffering(game, kind, by) ? game : withOffer(game, { kind, by });
}

function takenBack(game: GameState, side: Mark): GameState {
  const moves = game.moves.slice(0, lastMoveOf(game, side) ?? undefined);
  const underWayPly = isUnderWay(game) ? 0 : game.underWayPly;
  return { ...game, moves, status: 'C', offers: offersAfterTakeback(game), underWayPly };
}

function ended(game: GameState, ending: Ending, status: Status): GameState {
  return { ...game, ending, status, offers: null };
}
