import type { Mark } from '../../rules/rules.js';
import type { Value } from '../../service/analyses.js';
import type { MoveVerdict } from '../../service/reviews.js';
import type { Cell } from './game.js';

/** A move that was played. `before` and `after` are the position's value for its `mark`: proven, or `unknown`. */
export interface ReviewedMove extends Cell {
  /**
   * Which move of the game it is, from 1.
   * @isInt
   */
  ply: number;
  mark: Mark;
  verdict: MoveVerdict;
  before: Value;
  after: Value;
  /** The best move found in the position before this one was played. It may be this one. */
  best: Cell;
  /** The expected play, starting with `best`. */
  line: Cell[];
  /**
   * The expected score of `*` after the move: 1 for a win, 0.5 for a draw and 0 for a loss.
   * @minimum 0
   * @maximum 1
   */
  chance: number;
}

/** What the engine makes of every move of a game. */
export interface Review {
  /**
   * The version of the game that was reviewed.
   * @isInt
   */
  version: number;
  /**
   * The `ply` of the loser's last blunder. Null if nobody has lost, or the loser made none.
   * @isInt
   */
  turningPoint: number | null;
  moves: ReviewedMove[];
}
