import { cellsWith, pointOf, type CellIndex } from './board.js';
import { lineThrough, type Marks } from './lines.js';
import { drawnIfStuck, whyIllegal, type Position } from './position.js';
import { other, type Mark, type Rules } from './rules.js';

export type BoardReading =
  | { kind: 'running'; position: Position }
  | { kind: 'finished' }
  | { kind: 'impossible'; field: 'board' | 'turn'; detail: string };

/**
 * Reads a board of `*`, `#` and `.`, for rules without vanishing marks. Without `black`, it checks that play can reach
 * the board. With it, the board is a composed one, which need not come from a game.
 */
export function readBoard(rules: Rules, rows: readonly string[], turn: Mark | null, black?: Mark): BoardReading {
  const shapeFault = findShapeFault(rules, rows);
  if (shapeFault) return impossible('board', shapeFault);

  const board = Array.from(rows.join(''), (char) => (char === '*' || char === '#' ? char : null));
  // In a game, black is the side with more marks, or with as many, the side to move.
  const lead = cellsWith(board, '*').length - cellsWith(board, '#').length;
  const marks = { rules, board, first: black ?? (lead === 0 ? (turn ?? '*') : lead > 0 ? '*' : '#') };
  const winners = (['*', '#'] as const).filter((mark) => cellsInLines(marks, mark).length > 0);
  const fault = findMisplacedMark(marks) ?? (black ? null : whyUnreachable(marks, turn, winners));
  if (fault) return fault;

  if (winners.length > 0 || !board.includes(null)) return { kind: 'finished' };
  if (!turn) return impossible('turn', 'is required with board: "*" or "#", the side to move');
  const position = drawnIfStuck({ ...marks, moves: [], next: turn, result: null });
  return position.result ? { kind: 'finished' } : { kind: 'running', position };
}

/** Asks whether each mark could be played where it stands. It asks as white, since a foul depends on the move order. */
function findMisplacedMark({ rules, board, first }: Marks): BoardReading | null {
  for (const cell of [...cellsWith(board, '*'), ...cellsWith(board, '#')]) {
    const reason = whyIllegal({ rules, board: board.with(cell, null), first, next: other(first), result: null }, cell);
    const { row, col } = pointOf(rules, cell);
    if (reason) return impossible('board', `cannot arise: the mark at board[${row}][${col}] is ${reason}`);
  }
  return null;
}

function whyUnreachable(marks: Marks, turn: Mark | null, winners: Mark[]): BoardReading | null {
  const { rules, board, first } = marks;
  const count = (mark: Mark) => cellsWith(board, mark).length;
  const counts = `* has ${count('*')} marks and # has ${count('#')}`;
  const cure = 'for a composed board, give first';
  if (Math.abs(count('*') - count('#')) > 1) {
    return impossible('board', `cannot arise: ${counts}, but sides take turns, so they differ by at most 1; ${cure}`);
  }
  if (turn && count(turn) > count(other(turn))) {
    return impossible('turn', `must be "${other(turn)}", since ${counts}; ${cure}`);
  }
  if (rules.fouls !== null && hasOverline(marks)) {
    return impossible('board', `cannot arise: ${first} is black, and has an overline, which is a foul`);
  }
  if (winners.length === 2) return impossible('board', 'cannot arise: both sides have a line');
  for (const winner of winners) {
    if (count(winner) < count(other(winner))) {
      return impossible('board', `cannot arise: ${other(winner)} moved after ${winner} had a line`);
    }
    if (!oneMoveMadeEveryLine(marks, winner)) {
      return impossible('board', `cannot arise: ${winner} has lines that no single move made`);
    }
  }
  return null;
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

function cellsInLines(marks: Marks, mark: Mark): CellIndex[] {
  return cellsWith(marks.board, mark).filter((cell) => lineThrough(marks, cell, mark));
}

function hasOverline({ rules, board, first }: Marks): boolean {
  const sixOrMore = { ...rules, fouls: null, winLength: rules.winLength + 1 };
  return cellsInLines({ rules: sixOrMore, board, first }, first).length > 0;
}

function oneMoveMadeEveryLine(marks: Marks, winner: Mark): boolean {
  const cells = cellsInLines(marks, winner);
  return cells.some((last) => {
    const before = { ...marks, board: marks.board.with(last, null) };
    return cells.every((cell) => cell === last || !lineThrough(before, cell, winner));
  });
}
