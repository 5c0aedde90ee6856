import type { OpeningRule, Opponent } from '../../game/game.js';
import type { Level } from '../../rules/level.js';
import type { FoulRule, Mark, Vanish } from '../../rules/rules.js';
import type { Take } from '../../rules/swap2.js';
import type { VariantName } from '../../rules/variants.js';
import type { Cell } from './answers.js';

/** A cell, counted from the top left: from 1, or from 0 with `origin: 0`. */
export interface MoveRequest {
  /**
   * Required, except with `gravity`.
   * @isLong
   * @minimum -9007199254740991
   * @maximum 9007199254740991
   */
  row?: number;
  /**
   * @isLong
   * @minimum -9007199254740991
   * @maximum 9007199254740991
   */
  col: number;
  /** Not needed. It lets you send a move as an answer shows it, and has to be the mark that is placed. */
  mark?: Mark;
  /** Ignored. It lets you send a move as an answer shows it. */
  removed?: Cell;
}

export interface ChoiceRequest {
  take: Take;
}

/** Replaces fields of the variant's rules. */
export interface RulesRequest {
  /** @isInt */
  rows?: number;
  /** @isInt */
  cols?: number;
  /**
   * How many marks in a row win: at most the longer side.
   * @isInt
   */
  winLength?: number;
  /** Whether a longer run wins too. It must be true with `maxMarks`. */
  overlineWins?: boolean;
  /**
   * The most marks a side keeps: at least `winLength`, and less than half the cells. Null lets marks stay.
   * @isInt
   */
  maxMarks?: number | null;
  /** Only with `maxMarks`. The default is the variant's, or else `afterWinCheck`. */
  vanish?: Vanish | null;
  /** Whether a run wins although the other side has a mark at both of its ends. It must be true with `maxMarks`. */
  blockedWins?: boolean;
  /** It needs `winLength` 5, `overlineWins` and `blockedWins`, and no `maxMarks`. */
  fouls?: FoulRule | null;
  /** Makes marks fall. It needs `overlineWins` and `blockedWins`, and no `maxMarks` or `fouls`. */
  gravity?: boolean;
}

export interface BoardRequest {
  /** The default is `classic`. */
  variant?: VariantName;
  rules?: RulesRequest;
  /** The number of the first row and column. The default is 1. */
  origin?: 0 | 1;
}

/** What two players agree on: the board, the opening and the clock. */
export interface TermsRequest extends BoardRequest {
  /** It needs a `winLength` of at least 4, and no `maxMarks`, `gravity` or `moves`. */
  openingRule?: OpeningRule;
  /**
   * Online: the seconds allowed for each move. The default is no limit.
   * @isInt
   * @minimum 1
   * @maximum 604800
   */
  moveSeconds?: number;
  /**
   * Online: the seconds that each side has for the whole game. The default is no limit.
   * @isInt
   * @minimum 1
   * @maximum 86400
   */
  totalSeconds?: number;
  /**
   * Only with `totalSeconds`: the seconds that a side gains when its move passes the turn. The default is 0.
   * @isInt
   * @minimum 0
   * @maximum 600
   */
  incrementSeconds?: number;
  /** Online, with a variant's own rules and a clock: the result changes the players' ratings. The default is false. */
  rated?: boolean;
}

export interface OpeningRequest {
  first?: Mark;
  /**
   * An opening, played alternately from `first`, which is `*` unless given. Not for online games.
   * @maxItems 676
   */
  moves?: MoveRequest[];
}

/** Every field may be left out. One that does not apply, such as `level` in a local game, is refused. */
export interface NewGameRequest extends TermsRequest, OpeningRequest {
  opponent?: Opponent;
  /** The default is `random`. */
  level?: Level;
  /**
   * How many milliseconds `expert` may think about a move. The default is 500.
   * @isInt
   * @minimum 10
   * @maximum 5000
   */
  thinkMs?: number;
  /**
   * Makes the computer's choices repeat. The default is random.
   * @isLong
   * @minimum 0
   * @maximum 4294967295
   */
  seed?: number;
  /** Online: show the game in the lobby. The default is false. */
  listed?: boolean;
  /** Online: the id of the only player who may join. */
  reservedFor?: string;
  /**
   * How well the computer plays, in finer steps than `level`. Not with `level` or `thinkMs`.
   * @isInt
   * @minimum 1
   * @maximum 20
   */
  strength?: number;
  /** 1 to 100 characters of your own, such as a chat channel, to find the game by in your list. It needs a token. */
  tag?: string;
}
