import type { Mark } from '../rules/rules.js';
import type { GameState } from './game.js';
import { Refusal } from './refusal.js';
import { isWaitingForGuest, lastMoveOf, turnOf } from './turns.js';

/* The one place that says what a side may do. `apply` and `actionsOf` both ask it. */

export type ActionName = 'move' | 'undo' | 'resign' | 'join' | 'rematch';

/** Why an action is not allowed now. It is no `Refusal` yet, since making an error for each would slow `actionsOf`. */
type Objection = Pick<Refusal, 'code' | 'message'>;

type Check = (game: GameState, by: Mark) => Objection | null;

const CHECKS: Record<ActionName, Check> = {
  move: (game, by) => unlessOnTurn(game, by),
  undo(game, by) {
    if (game.settings.opponent === 'online') return notAvailable('Online games have no undo; play on or resign.');
    if (game.rematchId !== null) return notAvailable('This game has a rematch; play that, or delete it to undo here.');
    if (game.ending !== null) return { code: 'game-over', message: `The ${game.ending} is final; ask for a rematch.` };
    return unlessHasMoved(game, by);
  },
  resign: (game) => unlessRunning(game),
  join(game) {
    if (game.settings.opponent !== 'online') {
      return notAvailable('Only online games can be joined; create one with opponent "online".');
    }
    if (game.guest)
      return { code: 'seat-taken', message: 'Another player has joined; find an open game in the lobby.' };
    return unlessBothRemain(game);
  },
  rematch(game) {
    if (game.status === 'C') return { code: 'game-not-over', message: 'This game is not over; finish it or resign.' };
    return game.rematchId === null ? unlessBothRemain(game) : null;
  },
};

export function requireAllowed(action: ActionName, game: GameState, by: Mark): void {
  const objection = CHECKS[action](game, by);
  if (objection) throw new Refusal(objection.code, objection.message);
}

/** The calls that some side could make now. */
export function actionsOf(game: GameState): ActionName[] {
  const sides: Mark[] = game.settings.opponent === 'computer' ? ['*'] : ['*', '#'];
  return (Object.keys(CHECKS) as ActionName[]).filter((action) => sides.some((by) => !CHECKS[action](game, by)));
}

function notAvailable(message: string): Objection {
  return { code: 'not-available', message };
}

function gameOver({ status }: GameState): Objection {
  const result = status === 'Q' ? 'it is a draw' : `${status} won`;
  return { code: 'game-over', message: `This game is over: ${result}. Ask for a rematch, or create a new game.` };
}

function unlessRunning(game: GameState): Objection | null {
  if (game.status !== 'C') return gameOver(game);
  if (!isWaitingForGuest(game)) return null;
  return { code: 'game-not-started', message: 'This game has no guest yet; wait until a player joins.' };
}

function unlessOnTurn(game: GameState, by: Mark): Objection | null {
  const turn = turnOf(game);
  if (turn === null) return unlessRunning(game);
  return turn === by ? null : { code: 'not-your-turn', message: `It is ${turn}'s turn; wait for that move.` };
}

function unlessHasMoved(game: GameState, by: Mark): Objection | null {
  if (lastMoveOf(game, by) !== null) return null;
  return { code: 'nothing-to-undo', message: 'There is no move of yours to take back; make one first.' };
}

/** A game against a deleted player could only be lost or left. */
function unlessBothRemain({ host, guest }: GameState): Objection | null {
  if (host?.name !== null && guest?.name !== null) return null;
  return notAvailable('The other player has been deleted; find an open game in the lobby.');
}
