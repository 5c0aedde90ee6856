import type { Game, GameSummary, Mark } from '../../client/index.js';
import type { Change, GameModel } from '../model/game-model.js';
import { figureOf, hasStones, markAfter, openingLength, other, type Look } from '../model/scene.js';
import { hasNamesake, nameById } from '../state/names.js';
import { isMe } from '../state/players.js';
import { isChallenge, ownMark } from '../state/seats.js';
import { placeOf } from './board.js';

const FIGURE_SIDES = {
  cross: 'Crosses',
  circle: 'Circles',
  black: 'Black',
  white: 'White',
  red: 'Red',
  yellow: 'Yellow',
};

export function figureSide(look: Look, mark: Mark): string {
  return FIGURE_SIDES[figureOf(look, mark)];
}

/** A player's name. Once two players of one name have been shown, each gets the end of their id as well. */
export function playerName(player: { id: string; name: string | null } | null): string {
  if (!player?.name) return 'A former player';
  return hasNamesake(player.id, player.name) ? `${player.name} ${idTag(player.id)}` : player.name;
}

export function idTag(id: string): string {
  return `#${id.slice(-4)}`;
}

/** The player whom a game is reserved for, isolated for a sentence. */
export function inviteeName({ reservedFor: id }: GameSummary): string {
  const name = id === null ? undefined : nameById(id);
  return id === null || name === undefined ? 'Your opponent' : isolated(playerName({ id, name }));
}

export function computerName({ level, strength }: GameSummary): string {
  return strength === null ? String(level) : `strength ${strength}`;
}

/** Wraps a name in Unicode bidi isolates, so that a right-to-left name does not reorder the sentence. */
export function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}

export function seatOf(game: GameSummary, mark: Mark) {
  return mark === '*' ? game.host : game.guest;
}

export function sideName(game: GameSummary, mark: Mark): string {
  if (game.opponent === 'local' && isInOpening(game)) return mark === game.opener ? 'First player' : 'Second player';
  if (game.opponent === 'local') return figureSide(game, mark);
  if (game.opponent === 'computer' && mark === '#') return `Computer (${computerName(game)})`;
  const seat = seatOf(game, mark);
  if (!seat) return mark === '*' ? 'You' : game.reservedFor ? 'Reserved seat' : 'Free seat';
  return playerName(seat) + (ownMark(game) === mark ? ' (you)' : '');
}

/** A side as the subject of a sentence, with the form of the verb that follows it. */
export function subject(game: GameSummary, mark: Mark, plural: string, singular = plural): string {
  if (game.opponent === 'local')
    return `${sideName(game, mark)} ${hasStones(game) || game.rules.gravity ? singular : plural}`;
  if (ownMark(game) === mark) return `You ${plural}`;
  if (game.opponent === 'computer' && mark === '#') return `The computer ${singular}`;
  return `${isolated(sideName(game, mark))} ${singular}`;
}

/** Whether a swap2 game's colours are still undecided. */
export function isInOpening({ openingRule, taken }: GameSummary): boolean {
  return openingRule !== null && taken.every((take) => take === 'placeTwo');
}

/** What is shown while a change is unconfirmed. A move is drawn instead. */
const UNDER_WAY: Partial<Record<Change['kind'], string>> = {
  undo: 'Undoing…',
  resign: 'Resigning…',
  decline: 'Declining…',
};

/** The heading above the board. */
export function describeStatus(game: Game, { pending, transient }: GameModel): string {
  const { turn } = game;
  const kind = pending?.change.kind;
  if (game.status !== 'C' && kind !== 'undo') return describeResult(game);
  if (kind && UNDER_WAY[kind]) return UNDER_WAY[kind];
  if (pending && (pending.transient ?? transient)) return 'Waiting for the server…';
  if (kind && game.opponent === 'computer') return 'The computer is thinking…';
  if (kind && kind !== 'move') return 'Sending…';
  if (turn === null) return describeWait(game);

  const isChoosing = game.choices.length > 0;
  if (ownMark(game) !== turn) {
    const watching = ownMark(game) ? '' : '. You are watching.';
    return `${subject(game, turn, 'are', 'is')} to ${isChoosing ? 'choose a colour' : 'move'}${watching}`;
  }
  const call = game.opponent === 'local' ? sideName(game, turn) : 'Your turn';
  if (isChoosing) return `${call}: choose a colour`;
  if (isInOpening(game)) return `${call}: place a ${figureOf(game, markAfter(game, game.moves.length))} stone`;
  return game.opponent === 'local' ? `${call} to move` : call;
}

function describeWait(game: GameSummary): string {
  if (ownMark(game)) return game.reservedFor ? 'Waiting for your opponent to accept…' : 'Waiting for an opponent…';
  return subject(game, '*', isChallenge(game) ? `${describeChallenge(game)}.` : 'is waiting for an opponent.');
}

export function describeChallenge({ rematchOf }: GameSummary): string {
  return rematchOf ? 'wants a rematch' : 'challenges you';
}

export function describeDeclined(game: GameSummary): string {
  const who = isMe(game.reservedFor) ? 'You' : inviteeName(game);
  return `${who} declined ${ownMark(game) ? 'your' : 'the'} ${game.rematchOf ? 'rematch' : 'challenge'}`;
}

export function describeResult(game: GameSummary): string {
  const reason = game.outcome?.reason;
  if (game.status === '*' || game.status === '#') {
    const win = subject(game, game.status, 'win', 'wins');
    if (isUnplayed(game)) return `${win} without play.`;
    if (reason === 'resignation' || reason === 'adjudication') return `${win} by ${reason}.`;
    return reason === 'timeout' ? `${win} on time.` : `${win}!`;
  }
  if (reason === 'abandoned' && game.tournamentId !== null) return 'The game was put back, and does not count.';
  if (reason === 'abandoned') return `${subject(game, absentSide(game), 'ran')} out of time: game abandoned.`;
  if (reason === 'declined') return `${describeDeclined(game)}.`;
  if (reason === 'agreement') return 'It is a draw by agreement.';
  return reason === 'moveLimit' ? 'It is a draw after 500 moves.' : 'It is a draw.';
}

/** Whether a tournament's game was lost, on time or by resigning, before both sides had played. */
export function isUnplayed(game: GameSummary): boolean {
  const isForfeit = game.outcome?.reason === 'timeout' || game.outcome?.reason === 'resignation';
  return game.tournamentId !== null && isForfeit && !hasBegun(game);
}

/** Whether both sides have played. With swap2, the second player's first act is to choose. */
export function hasBegun(game: GameSummary): boolean {
  return game.opener ? game.taken.length > 0 : stonesOf(game) >= 2;
}

function stonesOf({ board }: GameSummary): number {
  return board.join('').replaceAll('.', '').length;
}

/** The side that had the turn when a game was abandoned. Swap2's opener has it for the first three stones. */
function absentSide(game: GameSummary): Mark {
  if (!game.opener) return markAfter(game, stonesOf(game));
  return stonesOf(game) < 3 ? game.opener : other(game.opener);
}

/** Who played what. `ply` counts from 1. */
export function describePlay(game: Game, ply: number): string {
  const move = game.moves[ply - 1];
  const isOpeningStone = ply <= openingLength(game);
  const played = isOpeningStone ? `${figureSide(game, move.mark)} played` : subject(game, move.mark, 'played');
  return `${played} ${placeOf(game, move)}`;
}

export function describeMove(game: Game, ply: number): string {
  const { mark, removed } = game.moves[ply - 1];
  const vanished = removed ? ` The ${figureOf(game, mark)} at ${placeOf(game, removed)} vanished.` : '';
  return `${describePlay(game, ply)}.${vanished}`;
}

export function describeOffer(game: Game, { kind, by }: NonNullable<Game['offer']>): string {
  if (kind === 'draw') return `${subject(game, by, 'offer', 'offers')} a draw.`;
  // If the side that asks is to move, the other side has answered the move in question.
  const hasReply = game.turn === by && game.moves.length > openingLength(game) + 1;
  const whose = ownMark(game) === other(by) ? 'Your reply' : 'The reply';
  return `${subject(game, by, 'ask', 'asks')} to take back a move.${hasReply ? ` ${whose} to it goes too.` : ''}`;
}
