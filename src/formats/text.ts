import type { Point } from '../rules/board.js';

/** `grid` draws lines between the cells, `boxed` draws `*` as x and `#` as o, and `numbered` labels rows and columns. */
export type TextStyle = 'grid' | 'boxed' | 'numbered';

/** Optional markings that make a large board easier to read. */
export interface Aids {
  /** A cell to put in brackets, counted from 0. */
  last?: Point;
  /** Whether a numbered board also has its columns' letters, below it. */
  letters?: boolean;
  /** Whether the styles without numbers have those of the columns too, as a game with gravity needs. */
  columns?: boolean;
}

const LARGEST_GRID = 4;
const BOXED_MARKS: Record<string, string> = { '*': 'x', '#': 'o', '.': ' ' };
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

export function isSmallBoard(board: readonly string[]): boolean {
  return board.length <= LARGEST_GRID && board[0].length <= LARGEST_GRID;
}

/** Draws a board that is given as a string of `*`, `#` and `.` for each row. */
export function rowsAsText(board: readonly string[], origin: number, style?: TextStyle, aids: Aids = {}): string {
  const rows = board.map((row) => Array.from(row));
  const draw = { grid, boxed, numbered }[style ?? (isSmallBoard(board) ? 'grid' : 'numbered')];
  return `${draw(rows, aids, origin).join('\n')}\n`;
}

function grid(rows: string[][], { last, columns }: Aids, origin: number): string[] {
  const rule = rows[0].map(() => '---').join('|');
  const lines = wideCells(rows, last, (cell) => cell.replace('.', ' '))
    .flatMap((line) => [rule, line])
    .slice(1);
  return columns ? [wideNumbers(rows, origin), ...lines] : lines;
}

function boxed(rows: string[][], { last, columns }: Aids, origin: number): string[] {
  const rule = `${'+---'.repeat(rows[0].length)}+`;
  const lines = [rule, ...wideCells(rows, last, (cell) => BOXED_MARKS[cell]).flatMap((line) => [`|${line}|`, rule])];
  return columns ? [` ${wideNumbers(rows, origin)}`, ...lines] : lines;
}

/** The columns' numbers, above cells of three characters. */
function wideNumbers([cells]: string[][], origin: number): string {
  return cells.map((_, col) => String(col + origin).padStart(2)).join('  ');
}

/** Each row as cells of three characters, with bars between. */
function wideCells(rows: string[][], last: Point | undefined, signOf: (cell: string) => string): string[] {
  return rows.map((cells, row) =>
    cells
      .map((cell, col) => (row === last?.row && col === last.col ? `[${signOf(cell)}]` : ` ${signOf(cell)} `))
      .join('|'),
  );
}

function numbered(rows: string[][], { last, letters }: Aids, origin: number): string[] {
  const cols = rows[0].length;
  const [labelWidth, cellWidth] = [rows.length, cols].map((count) => String(count - 1 + origin).length);
  const line = (label: string, cells: string[]) =>
    [label.padStart(labelWidth), ...cells.map((cell) => cell.padStart(cellWidth))].join(' ');

  const lines = rows.map((row, index) => line(String(index + origin), row));
  if (last) lines[last.row] = bracket(lines[last.row], labelWidth + (last.col + 1) * (cellWidth + 1) - 1);
  const numbers = rows[0].map((_, col) => String(col + origin));
  return [line('', numbers), ...lines, ...(letters ? [line('', Array.from(LETTERS.slice(0, cols)))] : [])];
}

/** Brackets the character at `index`, replacing the spaces beside it so that nothing shifts. */
function bracket(line: string, index: number): string {
  return `${line.slice(0, index - 1)}[${line[index]}]${line.slice(index + 2)}`;
}
