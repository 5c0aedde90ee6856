import type { Game, GameSummary, Mark } from '../../client/index.js';
import type { GameModel } from '../model/game-model.js';
import { figureOf, hasStones, markAfter, other, type Look } from '../model/scene.js';
import { ownGames } from '../state/own-games.js';
import { isChallenge, isWaiting, ownMark } from '../state/players.js';
import { placeOf } from './board.js';

const FIGURE_SIDES = { cross: 'Crosses', circle: 'Circles', black: 'Black', white: 'White' };

export function figureSide(look: Look, mark: Mark): string {
  return FIGURE_SIDES[figureOf(look, mark)];
}

export function playerName(player: { name: string | null } | null): string {
  return player?.name ?? 'A former player';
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
  if (game.opponent === 'computer' && mark === '#') return `Computer (${String(game.level)})`;
  const seat = seatOf(game, mark);
  if (!seat) return mark === '*' ? 'You' : game.reservedFor ? 'Reserved seat' : 'Free seat';
  return playerName(seat) + (ownMark(game) === mark ? ' (you)' : '');
}

/** A side as the subject of a sentence, with the form of the verb that follows it. */
function subject(game: GameSummary, mark: Mark, plural: string, singular = plural): string {
  if (game.opponent === 'local') return `${sideName(game, mark)} ${hasStones(game) ? singular : plural}`;
  if (ownMark(game) === mark) return `You ${plural}`;
  if (game.opponent === 'computer' && mark === '#') return `The computer ${singular}`;
  return `${isolated(sideName(game, mark))} ${singular}`;
}

/** Whether a swap2 game's colours are still undecided. */
export function isInOpening({ openingRule, taken }: GameSummary): boolean {
  return openingRule !== null && taken.every((take) => take === 'placeTwo');
}

/** The heading above the board. */
export function describeStatus(game: Game, { pending, transient }: GameModel): string {
  const { turn } = game;
  if (game.status !== 'C') return describeResult(game);
  if (pending && (pending.transient ?? transient)) return 'Waiting for the server…';
  if (turn === null) return describeWait(game);

  const isActing = pending?.change.kind === 'move' || pending?.change.kind === 'choose';
  if (isActing && game.opponent === 'computer') return 'The computer is thinking…';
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

function describeChallenge({ id }: GameSummary): string {
  return ownGames.value.some(({ rematchId }) => rematchId === id) ? 'wants a rematch' : 'challenges you';
}

function describeResult(game: GameSummary): string {
  const reason = game.outcome?.reason;
  if (game.status === '*' || game.status === '#') {
    const win = subject(game, game.status, 'win', 'wins');
    if (reason === 'resignation' || reason === 'adjudication') return `${win} by ${reason}.`;
    return reason === 'timeout' ? `${win} on time.` : `${win}!`;
  }
  if (reason === 'abandoned') return `${subject(game, absentSide(game), 'ran')} out of time: game abandoned.`;
  if (reason === 'declined') return 'The challenge was declined.';
  if (reason === 'agreement') return 'It is a draw by agreement.';
  return reason === 'moveLimit' ? 'It is a draw after 500 moves.' : 'It is a draw.';
}

/** The side that had the turn when a game was abandoned. Swap2's opener has it for the first three stones. */
function absentSide(game: GameSummary): Mark {
  const stones = game.board.join('').replaceAll('.', '').length;
  if (!game.opener) return markAfter(game, stones);
  return stones < 3 ? game.opener : other(game.opener);
}

/** Who played what. `ply` counts from 1. */
export function describePlay(game: Game, ply: number): string {
  const move = game.moves[ply - 1];
  const isOpeningStone = game.openingRule !== null && ply <= (game.taken.includes('placeTwo') ? 5 : 3);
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
  return `${subject(game, by, 'ask', 'asks')} to take back a move.`;
}

export function describeListed(game: GameSummary): string {
  const mark = ownMark(game);
  const nameOf = (side: Mark) => isolated(playerName(seatOf(game, side)));
  if (isChallenge(game)) return `${nameOf('*')} ${describeChallenge(game)}`;
  if (isWaiting(game)) return mark ? 'Waiting for an opponent' : nameOf('*');
  if (game.outcome?.reason === 'declined') return 'A declined challenge';
  if (!mark) {
    const score = { '*': '1 – 0', '#': '0 – 1', Q: '½ – ½', C: 'plays' }[game.status];
    return `${nameOf('*')} ${score} ${nameOf('#')}`;
  }

  const opponent = nameOf(other(mark));
  if (game.status === 'C') return `${game.turn === mark ? 'Your turn against' : 'Waiting for'} ${opponent}`;
  if (game.outcome?.reason === 'abandoned') return `Abandoned against ${opponent}`;
  if (game.status === 'Q') return `You drew with ${opponent}`;
  const how = game.outcome?.reason === 'timeout' ? ' on time' : '';
  return `You ${game.status === mark ? 'beat' : 'lost to'} ${opponent}${how}`;
}
