import type { Mark } from '../../rules/rules.js';
import type { VariantName } from '../../rules/variants.js';
import type { Cell, Move } from '../games/answers.js';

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
}
