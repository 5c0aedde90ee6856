import type { Readable } from 'node:stream';
import { cellAt, isOnBoard, pointOf, type CellIndex } from '../rules/board.js';
import { areSameRules, type Rules } from '../rules/rules.js';
import { rulesOf } from '../rules/variants.js';

/* What both ends of the Gomocup protocol share: its rules, its coordinates and its lines. */

/** The supported values of `INFO rule`. All are five in a row without vanishing marks. */
export const RULE_CODES = new Map<number, Rules>([
  [0, rulesOf('gomoku')],
  [1, rulesOf('standard')],
  [4, rulesOf('renju')],
  [8, rulesOf('caro', { overlineWins: true })],
  [9, rulesOf('caro')],
]);

/** What `INFO time_left` says when a match has no time limit. */
export const UNLIMITED_MS = 2 ** 31 - 1;

/** The protocol lets either end cut a long line short. */
const LONGEST_LINE = 1000;

/** The `INFO rule` for these rules on a board of any size, or null if the protocol cannot say them. */
export function ruleCodeOf(rules: Rules): number | null {
  const { rows, cols } = rules;
  return [...RULE_CODES].find(([, known]) => areSameRules(rules, { ...known, rows, cols }))?.[0] ?? null;
}

/** `x,y`: the column and then the row, from 0. */
export function formatCell(rules: Rules, cell: CellIndex): string {
  const { row, col } = pointOf(rules, cell);
  return `${col},${row}`;
}

/** The cell that `x,y` names, or null if that is not two numbers or not on the board. */
export function parseCell(rules: Rules, text: string): CellIndex | null {
  const [col, row] = parseNumbers(text, 2) ?? [-1, -1];
  return isOnBoard(rules, row, col) ? cellAt(rules, row, col) : null;
}

/** Exactly `count` whole numbers with commas between them, or null. */
export function parseNumbers(text: string, count: number): number[] | null {
  const parts = text.split(',').map((part) => part.trim());
  return parts.length === count && parts.every((part) => /^-?\d+$/.test(part)) ? parts.map(Number) : null;
}

/** Truncates, sanitises and quotes the peer's text, for use in a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.slice(0, 100).replace(/[^\x20-\x7e]/g, '?'));
}

/** Calls `onLine` for each non-blank line. Unlike `readline`, it truncates long lines, which bounds memory. */
export function readLines(input: Readable, onLine: (line: string) => void): void {
  let unfinished = '';
  const finish = (line: string) => {
    const text = line.slice(0, LONGEST_LINE).trim();
    if (text) onLine(text);
  };
  input.setEncoding('utf8');
  input.on('data', (chunk: string) => {
    const lines = (unfinished + chunk).split(/[\r\n]/);
    unfinished = (lines.pop() ?? '').slice(0, LONGEST_LINE);
    lines.forEach(finish);
  });
  input.on('end', () => finish(unfinished));
}
