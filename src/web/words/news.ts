import type { Game, GameSummary } from '../../client/index.js';
import type { GameModel } from '../model/game-model.js';
import { figureOf, openingLength, other } from '../model/scene.js';
import { ownMark } from '../state/players.js';
import { subject } from './game.js';

const OFFERS = { draw: 'offer of a draw', takeback: 'request to take back a move' };

/** What has just happened in a running game that the board does not show. */
export function describeNews(game: Game, previous: GameModel['previous']): string {
  if (game.status !== 'C') return '';
  return (previous && describeEndOfOffer(game, previous)) || describeChoice(game);
}

function describeEndOfOffer(game: Game, { game: before, change }: NonNullable<GameModel['previous']>): string {
  const { offer } = before;
  const mark = ownMark(game);
  const isDismissedHere = change?.kind === 'dismissDraw' || change?.kind === 'dismissTakeback';
  if (!offer || !mark || game.offer || isDismissedHere) return '';
  const opponent = (did: string) => subject(game, other(mark), did);
  const what = OFFERS[offer.kind];
  const moved = game.moves.length - before.moves.length;
  if (offer.by !== mark) return moved === 0 ? `${opponent('withdrew')} the ${what}.` : '';
  if (moved < 0) return `${opponent('let')} you take back your move.`;
  return moved > 0 ? `Play went on, so your ${what} has lapsed.` : describeDecline(game, before);
}

/** Says that the player's offer was declined between two versions of a game, or else nothing. */
export function describeDecline(game: GameSummary, { offer, board }: GameSummary): string {
  const isDeclined =
    offer?.by === ownMark(game) && !game.offer && game.status === 'C' && board.join() === game.board.join();
  return isDeclined ? `${subject(game, other(offer.by), 'declined')} your ${OFFERS[offer.kind]}.` : '';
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
