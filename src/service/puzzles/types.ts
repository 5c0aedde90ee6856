import type { Mark } from '../../rules/rules.js';
import type { VariantName } from '../../rules/variants.js';
import type { Cell, Move } from '../games/answers.js';
import type { MoveRequest } from '../games/requests.js';

/** A position in which `*` is to move and can force a win. Rows and columns count from 1. */
export interface Puzzle {
  seed: string;
  variant: VariantName;
  /**
   * The moves of `*` to the win, the one that completes the line included. No defence holds out longer.
   * @isInt
   */
  winIn: number;
  /** The side that made the first of `moves`: black, in renju. */
  first: Mark;
  /** The game that led to the position. */
  moves: Move[];
  /** A string of `*`, `#` and `.` for each row. */
  board: string[];
  /** The moves of both sides, to the end of the game. */
  solution: Cell[];
  /** Shaped like `board`: `+` where `*` may move, and `.` elsewhere. */
  legal: string[];
}

export interface AttemptRequest {
  /** The puzzle's. The default is `gomoku`. */
  variant?: VariantName;
  /**
   * The puzzle's. The default is 3.
   * @isInt
   * @minimum 1
   */
  winIn?: number;
  /**
   * The moves of both sides since the puzzle's position. The last is that of `*` to be judged.
   * @maxItems 13
   */
  moves: MoveRequest[];
}

export interface Attempt {
  /**
   * - `solved`: the move completes the line.
   * - `right`: a win within `movesLeft` is proven.
   * - `slower`: a win is proven, but none in time.
   * - `wrong`: no win was found.
   */
  verdict: 'solved' | 'right' | 'slower' | 'wrong';
  /**
   * `winIn`, less the moves of `*` that were sent.
   * @isInt
   */
  movesLeft: number;
  /** The longest defence, or the refutation. Null if the game is over. */
  reply: Move | null;
  /** The next right move, if the verdict is `right`. */
  hint: Cell | null;
  /** After the reply, as is `legal`. */
  board: string[];
  legal: string[];
}
