import type { Value } from '../../service/analyses.js';
import type { Mark } from '../../rules/rules.js';
import type { Cell } from './game.js';

export interface AnalysedMove extends Cell {
  value: Value;
  /**
   * Moves of both sides to the end of a win or loss, this one included.
   * @isInt
   */
  plies: number | null;
  /**
   * The estimate for an `unknown`. Above 0 favours the side to move.
   * @isInt
   */
  score: number | null;
  /** The expected play, starting with this move. */
  line: Cell[];
}

/** What the engine makes of a position, from the viewpoint of the side to move. */
export interface Analysis {
  turn: Mark;
  value: Value;
  /**
   * Moves of both sides to the end of a win or loss: exact on solved boards, and at most this many elsewhere.
   * @isInt
   */
  plies: number | null;
  best: Cell;
  /** Best first. On solved boards every legal move; elsewhere the best few, and those found to lose. */
  moves: AnalysedMove[];
  /** The expected play, starting with `best`. */
  line: Cell[];
  /**
   * How many plies ahead the search looked before it followed threats alone.
   * @isInt
   */
  depth: number;
  /**
   * How many positions it looked at.
   * @isInt
   */
  nodes: number;
}
