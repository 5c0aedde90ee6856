import type { Mark, Rules } from './rules.js';

/** A cell's index in reading order, from 0: `row * cols + col`. */
export type CellIndex = number;

export type Board = readonly (Mark | null)[];

export interface Point {
  row: number;
  col: number;
}

export function isOnBoard(rules: Rules, row: number, col: number): boolean {
  return row >= 0 && row < rules.rows && col >= 0 && col < rules.cols;
}

export function cellAt(rules: Rules, row: number, col: number): CellIndex {
  return row * rules.cols + col;
}

export function pointOf(rules: Rules, cell: CellIndex): Point {
  return { row: Math.floor(cell / rules.cols), col: cell % rules.cols };
}

/** Like `cellAt`, but returns -1 off the board, which `play` refuses, instead of wrapping to another row. */
export function cellOrOffBoard(rules: Rules, row: number, col: number): CellIndex {
  return isOnBoard(rules, row, col) ? cellAt(rules, row, col) : -1;
}

/** With gravity, where a mark in `col` lands after the `earlier` moves. In a full column that is the occupied top cell. */
export function landingCell(rules: Rules, earlier: readonly CellIndex[], col: number): CellIndex {
  const height = earlier.filter((cell) => cell % rules.cols === col).length;
  return cellOrOffBoard(rules, Math.max(0, rules.rows - 1 - height), col);
}

/** The cells that hold `content`, in reading order; `null` gives the empty ones. */
export function cellsWith(board: Board, content: Mark | null): CellIndex[] {
  const cells: CellIndex[] = [];
  for (let cell = 0; cell < board.length; cell++) {
    if (board[cell] === content) cells.push(cell);
  }
  return cells;
}

/** A string for each row, with `.` for an empty cell. */
export function rowsOf(rules: Rules, board: readonly (string | null)[]): string[] {
  const rows = new Array<string>(rules.rows).fill('');
  for (let cell = 0; cell < board.length; cell++) {
    rows[Math.floor(cell / rules.cols)] += board[cell] ?? '.';
  }
  return rows;
}
