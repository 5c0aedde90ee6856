import type { Point } from '../rules/board.js';
import { MAX_SIDE, MIN_SIDE, type Mark, type Rules } from '../rules/rules.js';

/* What all formats of a game record have in common. */

/** Which edge of the board row 1 is at. */
export type RowsFrom = 'top' | 'bottom';

/** Records know no marks. Black is the side that moves first. */
export type Colour = 'black' | 'white';

export type Size = Pick<Rules, 'rows' | 'cols'>;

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

/** One game as its record tells it, not yet checked against any rules. What the record does not say is left out. */
export interface Transcript {
  moves: RecordedMove[];
  rowsFrom?: RowsFrom;
  size?: Size;
  rules?: Rules;
  /** Set instead of `rules` if the record names rules that are not played here. It quotes them. */
  unknownRules?: string;
  /** The mark that black has. */
  first?: Mark;
  result?: StatedResult;
}

/** The message names the line or move at fault, and the cure. */
export class InvalidRecord extends Error {}

/** No game has this many moves. Readers stop here, since the rules are sure to refuse one of the moves read. */
export const TOO_MANY_MOVES = MAX_SIDE * MAX_SIDE + 1;

export const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

const LONGEST_QUOTE = 30;

export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text);
}

/** `Line 7 ("3,4,0")` for the text that starts at `index`. It counts from the top, so call it only for a message. */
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
