import type { Game, InarowError, Problem } from '../../client/index.js';
import type { Change, Failure, GameModel } from '../model/game-model.js';
import type { TransientError } from '../model/retry.js';

/* Error messages for players, chosen by a problem's `code` or `pointer`. Any other problem shows its `detail`. */

const REFUSALS: Partial<Record<Problem['code'], string>> = {
  unauthorized: 'The server does not know your player just now. See “Your player”.',
  forbidden: 'That is for another player to do.',
  'game-not-found': 'There is no game at this link.',
  'player-not-found': 'There is no player at this link.',
  'tournament-not-found': 'There is no tournament at this link. Its organiser may have deleted it.',
  'cell-occupied': 'That cell is taken.',
  'forbidden-move': 'That move is forbidden to black.',
  'game-over': 'The game is over.',
  'game-not-over': 'The game is not over yet.',
  'game-not-started': 'The game has no opponent yet.',
  'not-your-turn': 'It is not your turn.',
  'nothing-to-undo': 'You have no move to take back.',
  'seat-taken': 'Someone else has joined first.',
};

export const TOO_EARLY = 'That did nothing, since the action before it had no answer yet.';

export const OVERTAKEN = 'You went on before the server had confirmed your action on the offer, so it may not count.';

export const UNANSWERED = 'The last action had no answer from the server, so it may not have been done.';

const NOT_DONE: Record<Change['kind'], string> = {
  move: 'Your move was not played.',
  choose: 'Your choice was not made.',
  undo: 'Nothing was undone.',
  resign: 'You have not resigned.',
  decline: 'The challenge was not declined.',
  draw: 'No draw was offered or agreed.',
  takeback: 'No takeback was asked for or granted.',
  dismissDraw: 'Your answer came too late.',
  dismissTakeback: 'Your answer came too late.',
};

/** Messages by invalid field, using the labels of the page's forms. */
const FIELDS: Partial<Record<string, string>> = {
  name: 'A name needs characters that can be seen: at most 40 for a player, and 80 for a tournament.',
  rows: 'A board has 3 to 26 rows.',
  cols: 'A board has 3 to 26 columns.',
  winLength: '“In a row to win” cannot be more than the longer side of the board.',
  maxMarks: '“Marks a side keeps” must be at least “In a row to win”, and less than half the cells.',
  overlineWins: 'When marks vanish, tick “A longer run wins too”.',
  gravity: 'When discs fall, a side keeps all its marks, and a longer run wins too.',
  openingRule: 'Swap2 needs at least 4 in a row to win, and marks that stay.',
  rated: 'A rated game needs a clock, and one of the named games.',
  moveSeconds: 'Choose a clock.',
  totalSeconds: 'Choose a clock.',
  reservedFor: 'This player cannot be challenged.',
  winIn: 'This game has no puzzle of that length.',
  rowsFrom: 'This kind of record always counts rows from the top.',
};

export function describeRefusal({ problem, status }: InarowError): string {
  // Match by status, since a 413 may come from a proxy.
  if (status === 413) return 'That file is too large for a record of a game.';
  if (!problem) return 'The server did not accept that.';
  const { code, detail, errors = [] } = problem;
  // Only the server knows whether the key was missing or wrong.
  if (errors.some(({ pointer }) => pointer === '#/signupKey')) return detail;
  const faults = new Set(errors.map(({ pointer }) => FIELDS[pointer.slice(pointer.lastIndexOf('/') + 1)] ?? ''));
  return [...faults].join(' ').trim() || (REFUSALS[code] ?? detail);
}

/** A refused import. Its rules are at fault if they do not fit the size that the record gives. */
export function describeImportRefusal(refusal: InarowError): string {
  return refusal.problem?.errors?.some(({ pointer }) => pointer.endsWith('winLength'))
    ? 'The record’s board is too small for these rules. Choose “Its rules” above, and press Open.'
    : describeRefusal(refusal);
}

export function describeTransient(transient: TransientError): string {
  if (transient === 'unreachable') return 'The connection to the server is lost. Trying again…';
  if (transient.code === 'engine-busy') return 'The computer is busy with other games. Trying again…';
  return 'The server is busy. Trying again…';
}

/** Says that a change was not made, and why. `game` is as it stands afterwards. */
export function describeFailure({ change: { kind }, refusal }: Failure, game: Game): string {
  if (refusal === 'tooEarly') return TOO_EARLY;
  const isOvertaken = !refusal || refusal.code === 'version-mismatch' || refusal.code === 'game-over';
  if (!isOvertaken) return `${NOT_DONE[kind]} ${describeRefusal(refusal)}`;
  if (game.status === 'C') return `${NOT_DONE[kind]} The game changed just before.`;
  const isOnTime = game.outcome?.reason === 'timeout' || game.outcome?.reason === 'abandoned';
  return `${NOT_DONE[kind]} It came too late: ${isOnTime ? 'the time had run out' : 'the game was over'}.`;
}

/** Why the player's last action in a game did nothing, if so. */
export function describeSetback({ game, setback }: GameModel): string {
  if (typeof setback === 'string') return setback;
  return setback && game ? describeFailure(setback, game) : '';
}
