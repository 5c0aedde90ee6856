import { cellsWith, type Board, type CellIndex } from './board.js';
import { foulAt, type Foul } from './fouls.js';
import { lineThrough, type Line, type Marks } from './lines.js';
import { cellCount, MOVE_LIMIT, other, type Mark, type Rules } from './rules.js';

/**
 * How the game stands.
 * - `C`: it continues.
 * - `*`: `*` won.
 * - `#`: `#` won.
 * - `Q`: it is a draw.
 */
export type Status = '*' | '#' | 'Q' | 'C';

export interface Move {
  mark: Mark;
  cell: CellIndex;
  /** The mark that this move made vanish. */
  removed: CellIndex | null;
}

export type Result =
  { reason: 'line'; winner: Mark; line: Line } | { reason: 'boardFull' | 'moveLimit'; winner: null; line: null };

/** A game on the board. It is never changed: `play` returns a new one. */
export interface Position {
  readonly rules: Rules;
  readonly board: Board;
  readonly moves: readonly Move[];
  /** The side that began: black, where the rules tell the colours apart. */
  readonly first: Mark;
  /** The side that moves next, or would if the game went on. */
  readonly next: Mark;
  readonly result: Result | null;
}

export type MoveFault = 'game-over' | 'out-of-bounds' | 'cell-occupied' | 'forbidden-move';

export class IllegalMove extends Error {
  constructor(
    readonly fault: MoveFault,
    /** Which of the moves given to `playAll` it was, from 0. */
    readonly index: number,
    readonly foul: Foul | null = null,
  ) {
    super(`Move ${index + 1} is illegal: ${fault}`);
  }
}

export function startPosition(rules: Rules, first: Mark): Position {
  const board = new Array<Mark | null>(cellCount(rules)).fill(null);
  return { rules, board, moves: [], first, next: first, result: null };
}

/** The position after one more move. Throws `IllegalMove`. */
export function play(position: Position, cell: CellIndex): Position {
  return playAll(position, [cell]);
}

/** The position after these moves, for the price of one copy of the board. Throws `IllegalMove`. */
export function playAll(position: Position, cells: readonly CellIndex[]): Position {
  const { rules, first } = position;
  const board = position.board.slice();
  const moves = position.moves.slice();
  let { next: mark, result } = position;
  let emptyCells = cellsWith(board, null).length;

  cells.forEach((cell, index) => {
    if (result) throw new IllegalMove('game-over', index);
    if (!(cell in board)) throw new IllegalMove('out-of-bounds', index);
    if (board[cell] !== null) throw new IllegalMove('cell-occupied', index);
    const foul = mark === first ? foulAt(rules, board, first, cell) : null;
    if (foul) throw new IllegalMove('forbidden-move', index, foul);

    const line = lineMadeBy({ rules, board, moves, first }, mark, cell);
    const oldestStays = line !== null && rules.vanish === 'afterWinCheck';
    const removed = oldestStays ? null : markDueToVanish({ rules, moves }, mark);
    board[cell] = mark;
    if (removed === null) emptyCells--;
    else board[removed] = null;
    moves.push({ mark, cell, removed });

    if (line) result = { reason: 'line', winner: mark, line };
    else if (emptyCells === 0) result = { reason: 'boardFull', winner: null, line: null };
    else if (rules.maxMarks !== null && moves.length === MOVE_LIMIT) {
      result = { reason: 'moveLimit', winner: null, line: null };
    }
    mark = other(mark);
  });
  return drawnIfStuck({ rules, board, moves, first, next: mark, result });
}

/** The position after moves that were legal when they were made. Only the last is judged: only it can have ended the game. */
export function replay(rules: Rules, first: Mark, cells: readonly CellIndex[]): Position {
  const board = new Array<Mark | null>(cellCount(rules)).fill(null);
  const moves: Move[] = [];
  let next = first;
  for (let index = 0; index < cells.length - 1; index++, next = other(next)) {
    const removed = markDueToVanish({ rules, moves }, next);
    board[cells[index]] = next;
    if (removed !== null) board[removed] = null;
    moves.push({ mark: next, cell: cells[index], removed });
  }
  return playAll({ rules, board, moves, first, next, result: null }, cells.slice(-1));
}

/** Nobody passes, so the game is drawn when every empty cell is forbidden to the side to move. */
export function drawnIfStuck(position: Position): Position {
  if (position.result || position.board.some((mark, cell) => mark === null && !foulOf(position, cell))) return position;
  return { ...position, result: { reason: 'boardFull', winner: null, line: null } };
}

/** The foul that the side to move would commit on the empty `cell`. */
export function foulOf({ rules, board, first, next }: Position, cell: CellIndex): Foul | null {
  return next === first ? foulAt(rules, board, first, cell) : null;
}

/** The winning line that `mark` would make by playing the empty `cell`. */
export function lineMadeBy(position: Marks & Pick<Position, 'moves'>, mark: Mark, cell: CellIndex): Line | null {
  const alreadyGone = position.rules.vanish === 'beforeWinCheck' ? markDueToVanish(position, mark) : null;
  return lineThrough(position, cell, mark, alreadyGone);
}

/** The cell of the oldest mark of a side that has as many as it may keep. */
export function markDueToVanish({ rules, moves }: Pick<Position, 'rules' | 'moves'>, mark: Mark): CellIndex | null {
  if (rules.maxMarks === null) return null;
  // Sides alternate, so a side's marks on the board are every other one of the latest moves.
  const newest = moves.at(-1)?.mark === mark ? moves.length - 1 : moves.length - 2;
  const oldest = newest - 2 * (rules.maxMarks - 1);
  return oldest < 0 ? null : moves[oldest].cell;
}

/** The cells that the side to move may play, in reading order. */
export function legalMoves(position: Position): CellIndex[] {
  if (position.result) return [];
  const empty = cellsWith(position.board, null);
  return position.rules.fouls === null ? empty : empty.filter((cell) => !foulOf(position, cell));
}

/** The empty cells that the side to move may not play, in reading order. */
export function forbiddenMoves(position: Position): { cell: CellIndex; foul: Foul }[] {
  if (position.result || position.rules.fouls === null) return [];
  return cellsWith(position.board, null).flatMap((cell) => {
    const foul = foulOf(position, cell);
    return foul ? [{ cell, foul }] : [];
  });
}

export function statusOf({ result }: Position): Status {
  return result ? (result.winner ?? 'Q') : 'C';
}
