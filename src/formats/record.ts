import type { Point } from '../rules/board.js';
import { MAX_SIDE, MIN_SIDE, type Mark, type Rules } from '../rules/rules.js';

/** Which edge of the board row 1 is at. */
export type RowsFrom = 'top' | 'bottom';

/** A side in a record, which has no `*` or `#`. Black moves first. */
export type Colour = 'black' | 'white';

export type Size = Pick<Rules, 'rows' | 'cols'>;

/** What the caller says of a record, as far as it changes how the text is read. */
export interface ReadOptions extends Partial<Pick<Rules, 'rows' | 'cols' | 'maxMarks'>> {
  /** Which game of a collection, from 1. */
  game?: number;
  /** The number of the first column, in a record of columns alone. */
  columnsFrom?: number;
}

/** A move in a record, counted from 1. */
export interface RecordedMove extends Point {
  /** Where the record has it, for a message: `Line 7 ("3,4,0")`. */
  source: () => string;
}

/** Why a game ended, where its board does not show it. */
export const STATED_REASONS = ['resignation', 'timeout', 'agreement', 'adjudication', 'abandoned', 'declined'] as const;
export type StatedReason = (typeof STATED_REASONS)[number];

export interface StatedResult {
  /** Null for a draw. */
  winner: Colour | null;
  reason: StatedReason;
}

/** One game as parsed from a record, not yet checked against any rules. Fields the record lacks are left out. */
export interface Transcript {
  /** With gravity, a move may lack its row. */
  moves: (RecordedMove | Omit<RecordedMove, 'row'>)[];
  /** How many of the first `moves` are stones that were set up, whose order is still to be found. */
  setupCount?: number;
  rowsFrom?: RowsFrom;
  size?: Size;
  rules?: Rules;
  /** The record's own words for its rules, set instead of `rules` if they are not supported. */
  unknownRules?: string;
  /** The mark that black has. */
  first?: Mark;
  result?: StatedResult;
}

/** An unreadable record. The message names the line or move at fault, and how to fix it. */
export class InvalidRecord extends Error {}

/** The error for setup stones that cannot be opened as a game. */
export function unreachable(source: () => string, what: string): InvalidRecord {
  return new InvalidRecord(`${source()} sets up ${what}; ${ANALYSE_INSTEAD}.`);
}

export const ANALYSE_INSTEAD = 'correct the stones, or send the position to POST /v1/analysis as board';

/** More moves than any game has. Parsers stop here, since replaying is then sure to fail. */
export const TOO_MANY_MOVES = MAX_SIDE * MAX_SIDE + 1;

export const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

const LONGEST_QUOTE = 30;

export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text);
}

/** `Line 7 ("3,4,0")` for the text at `index`. It scans from the start, so call it only for an error message. */
export function lineAt(text: string, index: number): string {
  let line = 1;
  for (let at = 0; at < index; at++) {
    const character = text[at];
    if (character === '\n' || (character === '\r' && text[at + 1] !== '\n')) line++;
  }
  const [rest] = text.slice(index, index + LONGEST_QUOTE + 1).split(/[\r\n]/);
  return `Line ${line} (${quote(rest.trim())})`;
}

/** Matches a pattern with the flag `y` at `index`, or one with the flag `g` from there on. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

export function checkSize(size: Size, source: () => string): Size {
  if ([size.rows, size.cols].every((side) => side >= MIN_SIDE && side <= MAX_SIDE)) return size;
  throw new InvalidRecord(`${source()} must give a board with sides from ${MIN_SIDE} to ${MAX_SIDE}.`);
}

/** A result with the reason that a remark such as "Resign" or "White win by time forfeit" gives for it. */
export function resultFrom(winner: Colour | null, remark = ''): StatedResult {
  if (winner === null) return { winner, reason: /agree/i.test(remark) ? 'agreement' : 'adjudication' };
  if (/^r$|\bresign/i.test(remark)) return { winner, reason: 'resignation' };
  return { winner, reason: /^t$|\btime/i.test(remark) ? 'timeout' : 'adjudication' };
}
