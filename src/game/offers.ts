import { other, type Mark } from '../rules/rules.js';
import type { GameState, Offer, OfferKind } from './game.js';

export function isOffering({ offers }: GameState, kind: OfferKind, side: Mark): boolean {
  return offers?.standing?.kind === kind && offers.standing.by === side;
}

export function hasOfferedSinceLastMove({ offers }: GameState, kind: OfferKind, side: Mark): boolean {
  return offers?.made.some((offer) => offer.kind === kind && offer.by === side) ?? false;
}

/** Makes `offer` the open offer, replacing any other. */
export function withOffer(game: GameState, offer: Offer): GameState {
  return withOnlyOffersChanged(game, offer, [...(game.offers?.made ?? []), offer]);
}

export function withoutOffer(game: GameState, kind: OfferKind): GameState {
  return game.offers?.standing?.kind === kind ? withOnlyOffersChanged(game, null, game.offers.made) : game;
}

/** A move or choice cancels the open offer, unless it is the mover's draw offer, and lets both sides offer again. */
export function offersAfterMove(game: GameState, mover: Mark): GameState['offers'] {
  if (!isOffering(game, 'draw', mover)) return null;
  return { standing: { kind: 'draw', by: mover }, made: [], sameBoardSince: null };
}

export function offersAfterTakeback({ offers }: GameState): GameState['offers'] {
  return offers && { standing: null, made: offers.made, sameBoardSince: null };
}

/** Whether an offer would be the acceptance of the other side's. */
export function isAcceptance(game: GameState, kind: OfferKind, by: Mark): boolean {
  return isOffering(game, kind, other(by));
}

/** Whether the game differs from how it was at `version` in nothing but its offer and its deadline. */
export function isSameBoardAs(game: GameState, version: number): boolean {
  return version <= game.version && version >= (game.offers?.sameBoardSince ?? game.version);
}

/** Marks the game's next version as one that leaves the board and the turn as they are. */
export function withSameBoard(game: GameState): GameState {
  return withOnlyOffersChanged(game, game.offers?.standing ?? null, game.offers?.made ?? []);
}

function withOnlyOffersChanged(game: GameState, standing: Offer | null, made: Offer[]): GameState {
  return { ...game, offers: { standing, made, sameBoardSince: game.offers?.sameBoardSince ?? game.version } };
}
