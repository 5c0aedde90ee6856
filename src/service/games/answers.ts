import type { Offer, OpeningRule, Opponent } from '../../game/game.js';
import type { ActionName } from '../../game/objections.js';
import type { Foul } from '../../rules/fouls.js';
import type { Level } from '../../rules/level.js';
import type { Direction } from '../../rules/lines.js';
import type { Status } from '../../rules/position.js';
import type { Mark, Rules } from '../../rules/rules.js';
import type { Take } from '../../rules/swap2.js';
import type { VariantName } from '../../rules/variants.js';

/** A cell, counted from the top left. The first row and column have the number `origin`. */
export interface Cell {
  /** @isInt */
  row: number;
  /** @isInt */
  col: number;
}

export interface PlacedMark {
  mark: Mark;
  /** @isInt */
  row: number;
  /** @isInt */
  col: number;
}

export interface Move extends PlacedMark {
  /** The mark that this move made vanish. */
  removed: Cell | null;
}

export interface ForbiddenCell extends Cell {
  foul: Foul;
}

/**
 * Why a game ended.
 * - `boardFull`: the side to move has no legal cell.
 * - `moveLimit`: 500 moves with vanishing marks.
 * - `abandoned`: the clock ran out before both sides had moved, or a tournament put the game back.
 * - `agreement`: the sides agreed on a draw.
 * - `adjudication`: an imported record states a result that its board does not show.
 * - `declined`: the player it was reserved for turned it down.
 */
export type OutcomeReason =
  | 'line'
  | 'boardFull'
  | 'moveLimit'
  | 'resignation'
  | 'timeout'
  | 'abandoned'
  | 'agreement'
  | 'adjudication'
  | 'declined';

export interface Outcome {
  reason: OutcomeReason;
  /** The whole winning run, in reading order. */
  line: Cell[] | null;
  direction: Direction | null;
}

export interface Seat {
  id: string;
  /** Null once the player is deleted. It is the player's own text: escape it where you show it. */
  name: string | null;
}

/** Milliseconds, as they stood when this turn began or the game ended. */
export interface TimeLeft {
  /** @isInt */
  host: number;
  /** @isInt */
  guest: number;
}

/** What the game added to each player's rating. */
export interface RatingChange {
  /** @isInt */
  host: number;
  /** @isInt */
  guest: number;
}

/** A game without its moves, as lists show it. */
export interface GameSummary {
  /** Whoever knows it may read the game, and change it unless it has a `host`. */
  id: string;
  status: Status;
  /** The side to move or to choose. Null when the game is over or waits for its guest. */
  turn: Mark | null;
  /** A string for each row, with `.` for an empty cell. */
  board: string[];
  /** The last move, if the computer has just made it. */
  reply: Move | null;
  /** Null while the game continues. */
  outcome: Outcome | null;
  /** The oldest mark of each side that has `maxMarks` on the board. */
  nextToVanish: PlacedMark[];
  /**
   * Starts at 1 and rises by one with each change. It is also the `ETag`.
   * @isInt
   */
  version: number;
  /** The preset that has the game's rules, if any. */
  variant: VariantName | null;
  rules: Rules;
  opponent: Opponent;
  level: Level | null;
  /** @isInt */
  thinkMs: number | null;
  /** The side that has the first mark: black. A choice in swap2 can change it. */
  first: Mark;
  /**
   * The number of the first row and column: 1 or 0.
   * @isInt
   */
  origin: number;
  /** @isLong */
  seed: number | null;
  /** The player who created the game with a token, and plays `*`. */
  host: Seat | null;
  /** The player who joined an online game, and plays `#`. */
  guest: Seat | null;
  reservedFor: string | null;
  listed: boolean | null;
  /** @isInt */
  moveSeconds: number | null;
  /**
   * When the side to move loses on time: the earlier of what `moveSeconds` and `timeLeft` allow.
   * @format date-time
   */
  deadline: string | null;
  rematchId: string | null;
  /** @format date-time */
  createdAt: string;
  /** @format date-time */
  updatedAt: string;
  /** The calls that one seat or the other may make now. */
  actions: ActionName[];
  /** @isInt */
  totalSeconds: number | null;
  /** @isInt */
  incrementSeconds: number | null;
  /** Null without `totalSeconds`. */
  timeLeft: TimeLeft | null;
  offer: Offer | null;
  openingRule: OpeningRule | null;
  /** In swap2, the side that places the first three stones. */
  opener: Mark | null;
  /** What the side in `turn` may choose now. While there are any, nobody may move. */
  choices: Take[];
  /** The choices made so far. The colours are settled once it ends with `black` or `white`. */
  taken: Take[];
  rated: boolean | null;
  /** Null until a rated game has ended and counted. */
  ratingChange: RatingChange | null;
  tournamentId: string | null;
  /**
   * Null if a `level` was asked for. Otherwise `level` is the named one that is nearest.
   * @isInt
   */
  strength: number | null;
  /** It is the creator's own text: escape it where you show it. */
  tag: string | null;
  /** The game that this one is the rematch of. Null unless the game is online. */
  rematchOf: string | null;
}

/** A game: its state, its moves and its settings. */
export interface Game extends GameSummary {
  /** Every move so far, oldest first. */
  moves: Move[];
  /** While black is to move under `fouls`, the empty cells that it may not play, in reading order. */
  forbidden: ForbiddenCell[];
  /** Shaped like `board`: `+` where the side in `turn` may move now, and `.` elsewhere. */
  legal: string[];
  actionsFor: ActionsFor;
}

/** The calls that would be accepted now from each seat. In a local game, `host` has those of both sides. */
export interface ActionsFor {
  host: ActionName[];
  /** For whoever has or may take that seat. Empty unless the game is online. */
  guest: ActionName[];
}

export interface GameList {
  items: GameSummary[];
  /** Send it as `cursor` for the next page. Null on the last. */
  nextCursor: string | null;
}
