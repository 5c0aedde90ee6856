import { cellOrOffBoard, type Point } from '../rules/board.js';
import { IllegalMove, playAll, startPosition } from '../rules/position.js';
import type { Rules } from '../rules/rules.js';

/** A move in a record, counted from 1 as both formats do. */
export interface RecordedMove extends Point {
  /** Where the record has it, for a message: `Line 7 ("3,4,0")`. */
  source: string;
}

export interface GameTranscript {
  /** Only `psq` has one. */
  size: Pick<Rules, 'rows' | 'cols'> | null;
  moves: RecordedMove[];
}

/** The message names the line or move at fault. */
export class InvalidRecord extends Error {}

const LONGEST_QUOTE = 30;

export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text);
}

/** Throws unless the moves make a game under these rules. */
export function checkMoves(rules: Rules, moves: readonly RecordedMove[]): void {
  const cells = moves.map(({ row, col }) => cellOrOffBoard(rules, row - 1, col - 1));
  try {
    playAll(startPosition(rules, '*'), cells);
  } catch (error) {
    if (!(error instanceof IllegalMove)) throw error;
    const complaint = {
      'cell-occupied': 'is on an occupied cell; correct it',
      'forbidden-move': 'is a foul; correct it, or give the rules it was played by',
      'game-over': 'comes after the end of the game; remove it, or give the rules it was played by',
      'out-of-bounds': `is off the board of ${rules.rows} rows and ${rules.cols} columns; correct it, or give rows and cols`,
    }[error.fault];
    throw new InvalidRecord(`${moves[error.index].source} ${complaint}.`);
  }
}
