import type { Game, GameSummary, Offer } from '../../client/index.js';
import type { GameModel } from '../model/game-model.js';
import { figureOf, openingLength, other } from '../model/scene.js';
import { isDeclined, ownMark } from '../state/seats.js';
import { describeDeclined, describeResult, isolated, playerName, seatOf, subject } from './game.js';

const OFFERS = { draw: 'offer of a draw', takeback: 'request to take back a move' };

/** What has just happened in a running game that the board does not show. */
export function describeNews(game: Game, previous: GameModel['previous']): string {
  if (game.status !== 'C') return '';
  return (previous && describeEndOfOffer(game, previous)) || describeChoice(game);
}

/** The news of a game that is not on the screen, if any: it has ended, or the player's offer has. */
export function describeElsewhere(game: GameSummary, before: GameSummary): string {
  const mark = ownMark(game);
  if (!mark || before.status !== 'C') return '';
  if (isDeclined(game)) return `${describeDeclined(game)}.`;
  const opponent = isolated(playerName(seatOf(game, other(mark))));
  if (game.status !== 'C') return `Your game against ${opponent} is over. ${describeResult(game)}`;
  const isDismissed = !game.offer && game.board.join() === before.board.join();
  return isDismissed && before.offer?.by === mark ? describeDismissal(game, before.offer) : '';
}

/** The offer that waits for the player's answer, if any. */
export function describeOpenOffer(game: GameSummary): string {
  const { offer } = game;
  if (!offer || offer.by === ownMark(game)) return '';
  return subject(game, offer.by, offer.kind === 'draw' ? 'offers a draw.' : 'asks to take back a move.');
}

function describeEndOfOffer(game: Game, { game: before, change }: NonNullable<GameModel['previous']>): string {
  const { offer } = before;
  const mark = ownMark(game);
  const isDismissedHere = change?.kind === 'dismissDraw' || change?.kind === 'dismissTakeback';
  if (!offer || !mark || game.offer || isDismissedHere) return '';
  const moved = game.moves.length - before.moves.length;
  if (moved === 0) return describeDismissal(game, offer);
  if (offer.by !== mark) return '';
  if (moved < 0) return `${subject(game, other(mark), 'let')} you take back your move.`;
  return `Play went on, so your ${OFFERS[offer.kind]} has lapsed.`;
}

/** The server does not say which side has dismissed an offer. The player may have, in another tab. */
function describeDismissal(game: GameSummary, { kind, by }: Offer): string {
  const isOwn = by === ownMark(game);
  return isOwn ? `Your ${OFFERS[kind]} was not accepted.` : `The ${OFFERS[kind]} is no longer open.`;
}

/** The latest choice in swap2, until both sides have moved after it. */
function describeChoice(game: Game): string {
  const { opener, taken } = game;
  const take = taken.at(-1);
  if (!opener || !take || game.moves.length >= openingLength(game) + 2) return '';
  const chooser = taken.length === 1 ? other(opener) : opener;
  if (take === 'placeTwo') return `${subject(game, chooser, 'chose')} to place two more stones.`;
  if (game.opponent === 'local') return `The ${chooser === opener ? 'first' : 'second'} player took ${take}.`;
  const rest = ownMark(game) === other(chooser) ? `; you are ${figureOf(game, other(chooser))}` : '';
  return `${subject(game, chooser, 'took')} ${take}${rest}.`;
}
