import type { Analysis, Cell, Game, GameSummary, InarowError, Mark, Move } from '../client/index.js';
import { seatIn } from './identity.js';

/* Everything that the page says about a game. */

export const MARK_NAMES = { '*': 'cross', '#': 'circle' };

export function placeOf({ row, col }: Cell): string {
  return `row ${row}, column ${col}`;
}

export function describeTerms({ rules, moveSeconds }: GameSummary): string {
  const { rows, cols, winLength, overlineWins, maxMarks } = rules;
  const terms = [`${rows} × ${cols}`, `${overlineWins ? '' : 'exactly '}${winLength} in a row`];
  if (maxMarks !== null) terms.push(`${maxMarks} marks a side`);
  if (moveSeconds !== null) terms.push(`${describeDuration(moveSeconds)} a move`);
  return terms.join(', ');
}

export function sideName(game: GameSummary, mark: Mark): string {
  if (game.opponent === 'local') return mark === '*' ? 'Crosses' : 'Circles';
  if (game.opponent === 'computer' && mark === '#') return `Computer (${String(game.level)})`;
  const seat = mark === '*' ? game.host : game.guest;
  if (!seat) return mark === '*' ? 'You' : game.reservedFor ? 'Reserved seat' : 'Free seat';
  return (seat.name ?? 'A former player') + (seatIn(game)?.mark === mark ? ' (you)' : '');
}

/** A side as the subject of a sentence, with the form of the verb that follows it. */
function subject(game: Game, mark: Mark, plural: string, singular: string): string {
  if (game.opponent === 'local') return `${sideName(game, mark)} ${plural}`;
  if (seatIn(game)?.mark === mark) return `You ${plural}`;
  if (game.opponent === 'computer' && mark === '#') return `The computer ${singular}`;
  // Isolated, so that a right-to-left name does not reorder the sentence.
  return `\u2068${sideName(game, mark)}\u2069 ${singular}`;
}

export function describeStatus(game: Game, isMoving: boolean): string {
  const { status, turn, outcome } = game;
  if (status === 'Q') {
    if (outcome?.reason === 'abandoned') return 'The game was abandoned.';
    return outcome?.reason === 'moveLimit' ? 'It is a draw after 500 moves.' : 'It is a draw.';
  }
  if (status !== 'C') {
    const how =
      outcome?.reason === 'resignation' ? ' by resignation.' : outcome?.reason === 'timeout' ? ' on time.' : '!';
    return subject(game, status, 'win', 'wins') + how;
  }
  if (turn === null && game.reservedFor && seatIn(game)) return 'Waiting for your opponent to accept…';
  if (turn === null)
    return seatIn(game) ? 'Waiting for an opponent…' : `${subject(game, '*', 'are', 'is')} waiting for an opponent.`;
  if (isMoving && game.opponent === 'computer') return 'The computer is thinking…';
  if (game.opponent === 'local') return `${sideName(game, turn)} to move`;
  if (seatIn(game)?.mark === turn) return 'Your turn';
  return subject(game, turn, 'are', 'is') + (seatIn(game) ? ' to move' : ' to move. You are watching.');
}

export function describeMove(game: Game, move: Move): string {
  const vanished = move.removed ? ` The ${MARK_NAMES[move.mark]} at ${placeOf(move.removed)} vanished.` : '';
  return `${subject(game, move.mark, 'played', 'played')} ${placeOf(move)}.${vanished}`;
}

export function describeVerdict({ value, plies }: Pick<Analysis, 'value' | 'plies'>): string {
  return plies === null ? value : `${value} in ${plies}`;
}

export function describeHint(hint: Analysis): string {
  const verdict = hint.value === 'unknown' ? '' : `: a ${describeVerdict(hint)}`;
  const unit = hint.moves.some(({ plies }) => plies !== null) ? " Counts include both sides' moves." : '';
  return `Best is ${placeOf(hint.best)}${verdict}.${unit}`;
}

export function describeDuration(seconds: number): string {
  const pad = (number: number) => String(number).padStart(2, '0');
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours > 0 ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

const FIELD_LABELS: Record<string, string> = {
  winLength: '“In a row to win”',
  maxMarks: '“Marks a side keeps”',
  overlineWins: '“A longer run wins too”',
};

/** The server's own words, except where those speak of headers, paths and fields. */
export function describeRefusal({ code, message }: InarowError): string {
  if (code === 'game-not-found') return 'There is no game at this link.';
  if (code === 'version-mismatch') return 'The game changed just before your move. Look again, and move.';
  if (code === 'unauthorized') return 'The server no longer knows you as a player of this game.';
  return message.replace(/(?:rules\.)?(winLength|maxMarks|overlineWins)/g, (_, field: string) => FIELD_LABELS[field]);
}
