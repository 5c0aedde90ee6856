import type { CellIndex } from '../rules/board.js';
import type { Level } from '../rules/level.js';
import { replay, type Position, type Status } from '../rules/position.js';
import type { Mark, Rules } from '../rules/rules.js';
import type { Take } from '../rules/swap2.js';
import type { VariantName } from '../rules/variants.js';

/**
 * Who plays `#`.
 * - `computer`: it replies in the same request as your move.
 * - `local`: a second person at the same client; moves alternate.
 * - `online`: another player with a token, who joins the game.
 */
export type Opponent = 'computer' | 'local' | 'online';

/** `swap2`: one side places the first three stones, and the other chooses a colour or adds two more. */
export type OpeningRule = 'swap2';

/** What two players agree on before a game. A setting that does not apply is null. */
export interface Terms {
  variant: VariantName | null;
  rules: Rules;
  openingRule: OpeningRule | null;
  origin: 0 | 1;
  moveSeconds: number | null;
  totalSeconds: number | null;
  incrementSeconds: number | null;
  rated: boolean | null;
}

/** What is fixed when a game is created. */
export interface Settings extends Terms {
  opponent: Opponent;
  level: Level | null;
  thinkMs: number | null;
  seed: number | null;
  listed: boolean | null;
  reservedFor: string | null;
  strength: number | null;
  tag: string | null;
}

/** A player in a game. The store keeps only the id, and looks the name up: null once the player is deleted. */
export interface SeatedPlayer {
  id: string;
  name: string | null;
}

/** An end that the moves do not show. */
export type Ending = 'resignation' | 'timeout' | 'abandoned' | 'agreement' | 'adjudication' | 'declined';

/** `takeback` asks to go back to before the last move of the side that offers. */
export type OfferKind = 'draw' | 'takeback';

/** What a side has proposed, and the other has not answered yet. */
export interface Offer {
  kind: OfferKind;
  by: Mark;
}

export interface Offers {
  standing: Offer | null;
  /** The offers made since the last move, which may not be repeated. */
  made: Offer[];
  /** The version since which only offers or the deadline have changed, or null if the last change was something else. */
  sameBoardSince: number | null;
}

export interface BySeat {
  host: number;
  guest: number;
}

export interface Clock {
  /** Milliseconds left, as of the start of this turn or the end of the game. */
  timeLeft: BySeat;
  /** When the clock of the side to move began to run, or runs again after an outage. */
  turnBeganAt: number | null;
}

export interface Swap2 {
  opener: Mark;
  takes: Take[];
}

/** A game's whole state. It is immutable: `apply` returns a new one. Times are milliseconds since 1970. */
export interface GameState {
  id: string;
  version: number;
  settings: Readonly<Settings>;
  /** The side whose mark the first move has: black. A choice in swap2 can change it. */
  first: Mark;
  moves: CellIndex[];
  swap2: Swap2 | null;
  status: Status;
  ending: Ending | null;
  /** The host plays `*` and the guest `#`. */
  host: SeatedPlayer | null;
  guest: SeatedPlayer | null;
  /** When the side to move loses on time. */
  deadline: number | null;
  /** The chess clock, or null without `totalSeconds`. */
  clock: Clock | null;
  offers: Offers | null;
  /** The number of moves from which the game is under way: null for the usual 2, and 0 if it was before a takeback. */
  underWayPly: number | null;
  ratingChange: BySeat | null;
  tournamentId: string | null;
  rematchId: string | null;
  rematchOf: string | null;
  /** Whether it came from a record, and so was not played on the day of `createdAt`. */
  isImported: boolean;
  createdAt: number;
  updatedAt: number;
}

/** The part of a game from which its board follows. */
export type MovesPlayed = Pick<GameState, 'first' | 'moves'> & { settings: Pick<Terms, 'rules'> };

export function positionOf({ settings, first, moves }: MovesPlayed): Position {
  return replay(settings.rules, first, moves);
}

export function isCompetitive({ settings, tournamentId }: GameState): boolean {
  return settings.rated === true || tournamentId !== null;
}

/** Bumps the version. Call it once per request, however many actions that applied. */
export function nextVersion(game: GameState, now: number): GameState {
  return { ...game, version: game.version + 1, updatedAt: now };
}

/** A tournament's game keeps its `updatedAt`, which the results give as the time of its end. */
export function withRematch(game: GameState, rematchId: string | null, now: number): GameState {
  return nextVersion({ ...game, rematchId }, game.tournamentId === null ? now : game.updatedAt);
}
