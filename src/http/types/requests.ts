import type { Level } from '../../rules/level.js';
import type { Opponent } from '../../game/game.js';
import type { FoulRule, Mark, Vanish } from '../../rules/rules.js';
import type { VariantName } from '../../rules/variants.js';

/** A cell, counted from the top left: from 1, or from 0 with `origin: 0`. */
export interface MoveRequest {
  /**
   * @isLong
   * @minimum -9007199254740991
   * @maximum 9007199254740991
   */
  row: number;
  /**
   * @isLong
   * @minimum -9007199254740991
   * @maximum 9007199254740991
   */
  col: number;
}

/** Replaces fields of the variant's rules. */
export interface RulesRequest {
  /**
   * @isInt
   * @minimum 3
   * @maximum 26
   */
  rows?: number;
  /**
   * @isInt
   * @minimum 3
   * @maximum 26
   */
  cols?: number;
  /**
   * How many marks in a row win: at most the longer side.
   * @isInt
   * @minimum 3
   * @maximum 26
   */
  winLength?: number;
  /** Whether a longer run wins too. It must be true with `maxMarks`. */
  overlineWins?: boolean;
  /**
   * The most marks a side keeps: at least `winLength`, and less than half the cells. Null lets marks stay.
   * @isInt
   * @minimum 3
   * @maximum 100
   */
  maxMarks?: number | null;
  /** Only with `maxMarks`. The default is the variant's, or else `afterWinCheck`. */
  vanish?: Vanish | null;
  /** Whether a run wins although the other side has a mark at both of its ends. It must be true with `maxMarks`. */
  blockedWins?: boolean;
  /** It needs `winLength` 5, `overlineWins` and `blockedWins`, and no `maxMarks`. */
  fouls?: FoulRule | null;
}

/** What a new game and a position to analyse have in common. */
interface BoardRequest {
  /** The default is `classic`. */
  variant?: VariantName | null;
  rules?: RulesRequest;
  first?: Mark;
  /** The number of the first row and column. The default is 1. */
  origin?: 0 | 1;
  /**
   * An opening, played alternately from `first`, which is `*` unless given. Not for online games.
   * @maxItems 676
   */
  moves?: MoveRequest[];
}

/** Every field may be left out. One that does not apply, such as `level` in a local game, is refused. */
export interface NewGameRequest extends BoardRequest {
  opponent?: Opponent;
  /** The default is `random`. */
  level?: Level | null;
  /**
   * How many milliseconds `expert` may think about a move. The default is 500.
   * @isInt
   * @minimum 10
   * @maximum 5000
   */
  thinkMs?: number | null;
  /**
   * Makes the computer's choices repeat. The default is random.
   * @isLong
   * @minimum 0
   * @maximum 4294967295
   */
  seed?: number | null;
  /** Online: show the game in the lobby. The default is false. */
  listed?: boolean | null;
  /**
   * Online: the seconds allowed for each move. The default is no clock.
   * @isInt
   * @minimum 1
   * @maximum 604800
   */
  moveSeconds?: number | null;
  /** Online: the id of the only player who may join. */
  reservedFor?: string | null;
}

/** A position, as either `first` and `moves`, or `board` and `turn`. */
export interface AnalysisRequest extends BoardRequest {
  /**
   * How many milliseconds to search. The default is 500. Solved boards ignore it.
   * @isInt
   * @minimum 10
   * @maximum 5000
   */
  thinkMs?: number | null;
  /** A string of `*`, `#` and `.` for each row. Not with `maxMarks`, where the order of the moves matters. */
  board?: string[];
  /** The side to move on `board`. */
  turn?: Mark | null;
}

export interface NewPlayerRequest {
  /** 1 to 40 characters of any script. Names need not be unique. */
  name: string;
}
