import { cellsWith, type Board, type CellIndex } from './board.js';
import { lineThrough } from './lines.js';
import type { Position } from './position.js';
import { other, type Mark, type Rules } from './rules.js';

/** What a board given without its moves turns out to be. */
export type BoardReading =
  | { kind: 'running'; position: Position }
  | { kind: 'finished' }
  | { kind: 'impossible'; field: 'board' | 'turn'; detail: string };

/** Reads a board of `*`, `#` and `.`, for rules without vanishing marks, and checks that play can reach it. */
export function readBoard(rules: Rules, rows: readonly string[], turn: Mark | null): BoardReading {
  const shapeFault = findShapeFault(rules, rows);
  if (shapeFault) return impossible('board', shapeFault);

  const board = Array.from(rows.join(''), (char) => (char === '*' || char === '#' ? char : null));
  const count = (mark: Mark) => cellsWith(board, mark).length;
  const counts = `* has ${count('*')} marks and # has ${count('#')}`;
  if (Math.abs(count('*') - count('#')) > 1) {
    return impossible('board', `cannot arise: ${counts}, but sides take turns, so they differ by at most 1`);
  }
  if (turn && count(turn) > count(other(turn))) {
    return impossible('turn', `must be "${other(turn)}", since ${counts}`);
  }

  const winners = (['*', '#'] as const).filter((mark) => cellsInLines(rules, board, mark).length > 0);
  if (winners.length === 2) return impossible('board', 'cannot arise: both sides have a line');
  for (const winner of winners) {
    if (count(winner) < count(other(winner))) {
      return impossible('board', `cannot arise: ${other(winner)} moved after ${winner} had a line`);
    }
    if (!oneMoveMadeEveryLine(rules, board, winner)) {
      return impossible('board', `cannot arise: ${winner} has lines that no single move made`);
    }
    return { kind: 'finished' };
  }
  if (!board.includes(null)) return { kind: 'finished' };
  if (!turn) return impossible('turn', 'is required with board: "*" or "#", the side to move');
  return { kind: 'running', position: { rules, board, moves: [], next: turn, result: null } };
}

function impossible(field: 'board' | 'turn', detail: string): BoardReading {
  return { kind: 'impossible', field, detail };
}

function findShapeFault(rules: Rules, rows: readonly string[]): string | null {
  const cure = 'give variant or rules for another size';
  if (rows.length !== rules.rows) return `must have ${rules.rows} rows but has ${rows.length}; ${cure}`;
  for (const [index, row] of rows.entries()) {
    const stray = /[^*#.]/u.exec(row);
    if (stray) return `may hold only "*", "#" and ".", but board[${index}] has ${JSON.stringify(stray[0])}`;
    if (row.length !== rules.cols) {
      return `must have ${rules.cols} cells in every row, but board[${index}] has ${row.length}; ${cure}`;
    }
  }
  return null;
}

function cellsInLines(rules: Rules, board: Board, mark: Mark): CellIndex[] {
  return cellsWith(board, mark).filter((cell) => lineThrough(rules, board, cell, mark));
}

function oneMoveMadeEveryLine(rules: Rules, board: Board, winner: Mark): boolean {
  const cells = cellsInLines(rules, board, winner);
  return cells.some((last) => {
    const before = board.with(last, null);
    return cells.every((cell) => cell === last || !lineThrough(rules, before, cell, winner));
  });
}
