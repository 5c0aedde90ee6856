import type { MoveVerdict } from '../../engine/review/judge.js';
import type { Value } from '../../engine/verdict.js';
import type { Mark } from '../../rules/rules.js';
import type { Cell } from '../games/answers.js';
import type { BoardRequest, OpeningRequest } from '../games/requests.js';

/** A position, as either `moves`, or `board` and `turn`. With `board`, `first` says which side is black. */
export interface AnalysisRequest extends BoardRequest, OpeningRequest {
  /**
   * How many milliseconds to search. The default is 500. Solved boards ignore it.
   * @isInt
   * @minimum 10
   * @maximum 5000
   */
  thinkMs?: number;
  /** A string of `*`, `#` and `.` for each row. Not with `maxMarks`, where the order of the moves matters. */
  board?: string[];
  /** The side to move on `board`. */
  turn?: Mark;
}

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
   * With gravity it is exact, or null if there was no time to find it.
   * @isInt
   */
  plies: number | null;
  best: Cell;
  /** Best first. On solved boards and with gravity every legal move; elsewhere the best few, and those found to lose. */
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
