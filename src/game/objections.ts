import type { Mark } from '../rules/rules.js';
import type { Take } from '../rules/swap2.js';
import { isCompetitive, type GameState, type OfferKind } from './game.js';
import { hasOfferedSinceLastMove, isAcceptance, isOffering } from './offers.js';
import { Refusal } from './refusal.js';
import { choicesOf, chooserOf } from './swap2.js';
import { isWaitingForGuest, lastMoveOf, turnOf } from './turns.js';

/* The one place that says what a side may do. `apply` and `actionsOf` both ask it. */

/** A call that changes a game. `move` and `choose` are for the side in `turn`. */
export type ActionName = 'move' | 'choose' | 'undo' | 'resign' | 'draw' | 'takeback' | 'join' | 'decline' | 'rematch';

/** Why an action is not allowed now. Not an `Error`, since creating those would slow `actionsOf`. */
type Objection = Pick<Refusal, 'code' | 'message'>;

type Check = (game: GameState, by: Mark) => Objection | null;

const DECLINED: Objection = { code: 'game-over', message: 'This game was declined; create a new one.' };
const SEAT_TAKEN: Objection = { code: 'seat-taken', message: 'Another player has joined; find a game in the lobby.' };

const CHECKS: Record<ActionName, Check> = {
  move(game, by) {
    if (chooserOf(game) === null) return checkOnTurn(game, by);
    return notAvailable(`${String(turnOf(game))} has to choose first: POST one of the game's choices to its /choice.`);
  },
  choose(game, by) {
    if (chooserOf(game) !== null) return checkOnTurn(game, by);
    return checkRunning(game) ?? notAvailable('No choice is due, as only swap2 has them, after its opening; move.');
  },
  undo(game, by) {
    if (game.settings.opponent === 'online') return notAvailable('Online games have no undo; ask for a takeback.');
    if (game.rematchId !== null) return notAvailable('This game has a rematch; play that, or delete it to undo here.');
    if (game.ending !== null) return { code: 'game-over', message: `The ${game.ending} is final; ask for a rematch.` };
    return checkHasMoved(game, by);
  },
  resign: (game) => checkRunning(game),
  draw(game, by) {
    if (game.settings.opponent === 'computer') return notAvailable('The computer takes no draws; play on or resign.');
    return checkRunning(game) ?? checkMayOffer(game, 'draw', by);
  },
  takeback(game, by) {
    if (game.settings.opponent !== 'online') return notAvailable('Only online games have takebacks; use undo.');
    if (isCompetitive(game)) return notAvailable('Rated and tournament games have no takebacks; play on.');
    if (isAcceptance(game, 'takeback', by)) return null;
    return checkRunning(game) ?? checkHasMoved(game, by) ?? checkMayOffer(game, 'takeback', by);
  },
  join(game, by) {
    if (game.settings.opponent !== 'online') {
      return notAvailable('Only online games can be joined; create one with opponent "online".');
    }
    if (game.ending === 'declined') return DECLINED;
    if (by === '*') return notAvailable('You host this game; give its id to the player who is to join.');
    return game.guest ? SEAT_TAKEN : checkBothExist(game);
  },
  decline(game, by) {
    if (game.ending === 'declined') return DECLINED;
    if (by === '#' && game.settings.reservedFor !== null && isWaitingForGuest(game)) return null;
    return notAvailable('Only a game that waits for you can be declined; resign one that has begun.');
  },
  rematch(game) {
    if (game.status === 'C') return { code: 'game-not-over', message: 'This game is not over; finish it or resign.' };
    if (game.ending === 'declined') return notAvailable('A declined game has no rematch; create a new game.');
    return game.rematchId === null ? checkBothExist(game) : null;
  },
};

export function requireAllowed(action: ActionName, game: GameState, by: Mark): void {
  const objection = CHECKS[action](game, by);
  if (objection) throw new Refusal(objection.code, objection.message);
}

export function requireChoice(game: GameState, take: Take): void {
  const choices = choicesOf(game);
  if (!choices.includes(take)) throw new Refusal('not-available', `The choice now is ${choices.join(' or ')}.`);
}

const ACTION_NAMES = Object.keys(CHECKS) as ActionName[];

/** The calls that each seat could make now, and their union. In a local game the host acts for both sides. */
export function actionsOf(game: GameState): Record<'host' | 'guest' | 'either', ActionName[]> {
  const { opponent } = game.settings;
  const allowedFor = (by: Mark) => ACTION_NAMES.filter((action) => CHECKS[action](game, by) === null);
  const [host, guest] = [
    allowedFor(opponent === 'local' ? (turnOf(game) ?? '*') : '*'),
    opponent === 'online' ? allowedFor('#') : [],
  ];
  return { host, guest, either: ACTION_NAMES.filter((action) => host.includes(action) || guest.includes(action)) };
}

function notAvailable(message: string): Objection {
  return { code: 'not-available', message };
}

function gameOver({ status }: GameState): Objection {
  const result = status === 'Q' ? 'it is a draw' : `${status} won`;
  return { code: 'game-over', message: `This game is over: ${result}. Ask for a rematch, or create a new game.` };
}

function checkRunning(game: GameState): Objection | null {
  if (game.status !== 'C') return gameOver(game);
  if (!isWaitingForGuest(game)) return null;
  return { code: 'game-not-started', message: 'This game has no guest yet; wait until a player joins.' };
}

function checkOnTurn(game: GameState, by: Mark): Objection | null {
  const turn = turnOf(game);
  if (turn === null) return checkRunning(game);
  return turn === by ? null : { code: 'not-your-turn', message: `It is ${turn}'s turn; wait for that move.` };
}

function checkHasMoved(game: GameState, by: Mark): Objection | null {
  if (lastMoveOf(game, by) !== null) return null;
  return { code: 'nothing-to-undo', message: 'There is no move of yours to take back; make one first.' };
}

function checkMayOffer(game: GameState, kind: OfferKind, by: Mark): Objection | null {
  if (isAcceptance(game, kind, by) || isOffering(game, kind, by) || !hasOfferedSinceLastMove(game, kind, by))
    return null;
  return notAvailable(`You have already asked for a ${kind} since the last move; ask again after the next.`);
}

/** Fails if either player has been deleted, since that player could never move. */
function checkBothExist({ host, guest }: GameState): Objection | null {
  if (host?.name !== null && guest?.name !== null) return null;
  return notAvailable('The other player has been deleted; find an open game in the lobby.');
}
