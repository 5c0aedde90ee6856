import type { Extent } from './collection.js';
import { lineAt, matchAt, TOO_MANY_MOVES } from './record.js';

/** How much of a file is read: the longest game plus notes, and the start of each line. */
const MOST_LINES = TOO_MANY_MOVES + 100;
const LONGEST_LINE = 200;

export interface Line {
  text: string;
  source: () => string;
}

/** The lines of a record that has a move on each, trimmed and without the blank ones. */
export function linesOf(text: string, { start, end }: Extent): Line[] {
  const lines: Line[] = [];
  for (let from = start; lines.length < MOST_LINES;) {
    const match = matchAt(/\S[^\r\n]*/g, text, from);
    if (!match || match.index >= end) break;
    lines.push({ text: match[0].slice(0, LONGEST_LINE).trimEnd(), source: () => lineAt(text, match.index) });
    from = match.index + match[0].length;
  }
  return lines;
}
