import { apply, type Action, type Transition } from '../../game/apply.js';
import type { GameState } from '../../game/game.js';
import { requireAllowed } from '../../game/objections.js';
import { markOf } from '../../game/turns.js';
import { IllegalMove } from '../../rules/position.js';
import type { Call } from '../ledger/call.js';
import { fieldError, invalidRequest, Refusal } from '../refusal.js';
import { describeFault, toCell } from './coordinates.js';
import { requirePlayer, sideOf } from './permissions.js';
import type { MoveRequest } from './requests.js';

/** An action as a client asks for it: a move has a row and a column, and the player who joins is the caller. */
export type ActionRequest =
  Exclude<Action, { type: 'move' | 'join' }> | { type: 'move'; move: MoveRequest } | { type: 'join' };

/** Applies a client's action to a game, for the caller's side. Throws `Refusal`. */
export function applyRequest(game: GameState, request: ActionRequest, call: Call, now: number): Transition {
  const side = sideOf(game, call.player);
  const act = (action: Action) => apply(game, side, action, { now, arrivedAt: call.arrivedAt });

  if (request.type === 'join') {
    const guest = requirePlayer(call.player, 'Joining a game');
    return guest.id === game.guest?.id ? { game, events: [] } : act({ type: 'join', guest });
  }
  if (request.type !== 'move') return act(request);

  const { move } = request;
  const mark = markOf(game, game.moves.length);
  if (move.mark !== undefined && move.mark !== mark) {
    requireAllowed('move', game, side);
    throw invalidRequest(fieldError('mark', `must be "${mark}", the mark that is placed next, or be left out`));
  }
  try {
    return act({ type: 'move', cell: toCell(game.settings, move, game.moves) });
  } catch (error) {
    if (!(error instanceof IllegalMove)) throw error;
    throw new Refusal(error.fault, `The move ${describeFault(game.settings, move, game.moves, error.reason)}.`);
  }
}
