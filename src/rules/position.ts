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

/** Why a cell may not be played. */
export type Illegality = 'game-over' | 'out-of-bounds' | 'cell-occupied' | 'floating' | Foul;

const IS_FOUL: Record<Foul, true> = { overline: true, doubleFour: true, doubleThree: true };

export class IllegalMove extends Error {
  /** The API's error code. */
  readonly fault: 'game-over' | 'out-of-bounds' | 'cell-occupied' | 'forbidden-move';

  constructor(
    readonly reason: Illegality,
    /** The illegal move's index in the list given to `playAll`. */
    readonly index: number,
  ) {
    super(`Move ${index + 1} is illegal: ${reason}`);
    this.fault = isFoul(reason) || reason === 'floating' ? 'forbidden-move' : reason;
  }
}

const BOARD_FULL: Result = { reason: 'boardFull', winner: null, line: null };

/** Why the side to move may not play a cell, or null if it may. This is the one definition of a legal move. */
export function whyIllegal(position: Omit<Position, 'moves'>, cell: CellIndex): Illegality | null {
  const { rules, board, first, next, result } = position;
  if (result) return 'game-over';
  if (!(cell in board)) return 'out-of-bounds';
  if (board[cell] !== null) return 'cell-occupied';
  if (rules.gravity && board[cell + rules.cols] === null) return 'floating';
  return next === first ? foulAt(rules, board, first, cell) : null;
}

export function isFoul(reason: Illegality | null): reason is Foul {
  return reason !== null && reason in IS_FOUL;
}

export function startPosition(rules: Rules, first: Mark): Position {
  const board = new Array<Mark | null>(cellCount(rules)).fill(null);
  return { rules, board, moves: [], first, next: first, result: null };
}

/** The position after one more move. Throws `IllegalMove`. */
export function play(position: Position, cell: CellIndex): Position {
  return playAll(position, [cell]);
}

/** The position after these moves. Unlike repeated `play`, it copies the board only once. Throws `IllegalMove`. */
export function playAll(position: Position, cells: readonly CellIndex[]): Position {
  const { rules, first } = position;
  const board = position.board.slice();
  const moves = position.moves.slice();
  let { next: mark, result } = position;

  cells.forEach((cell, index) => {
    const reason = whyIllegal({ rules, board, first, next: mark, result }, cell);
    if (reason) throw new IllegalMove(reason, index);

    const line = lineMadeBy({ rules, board, moves, first }, mark, cell);
    const oldestStays = line !== null && rules.vanish === 'afterWinCheck';
    const removed = oldestStays ? null : markDueToVanish({ rules, moves }, mark);
    board[cell] = mark;
    if (removed !== null) board[removed] = null;
    moves.push({ mark, cell, removed });

    if (line) result = { reason: 'line', winner: mark, line };
    else if (!board.includes(null)) result = BOARD_FULL;
    else if (rules.maxMarks !== null && moves.length === MOVE_LIMIT) {
      result = { reason: 'moveLimit', winner: null, line: null };
    }
    mark = other(mark);
  });
  return drawnIfStuck({ rules, board, moves, first, next: mark, result });
}

/** The position after moves that were legal when they were made. It judges the last, which alone can end the game. */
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
  if (position.result || position.board.some((_, cell) => !whyIllegal(position, cell))) return position;
  return { ...position, result: BOARD_FULL };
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

/** The cells that the side to move may play: all of them in reading order, or those `among` some. */
export function legalMoves(position: Position, among = cellsWith(position.board, null)): CellIndex[] {
  return among.filter((cell) => !whyIllegal(position, cell));
}

/** The legal moves with which `mark` would win at once, if it were to move. */
export function winningMoves(
  position: Position,
  mark = position.next,
  among = cellsWith(position.board, null),
): CellIndex[] {
  // Lines are checked first, since few cells make one and a check for fouls is slower.
  const lineMakers = among.filter((cell) => lineMadeBy(position, mark, cell));
  return legalMoves({ ...position, next: mark }, lineMakers);
}

/** The cells on which the side to move would foul, in reading order. */
export function forbiddenMoves(position: Position): { cell: CellIndex; foul: Foul }[] {
  if (position.rules.fouls === null) return [];
  return cellsWith(position.board, null).flatMap((cell) => {
    const foul = whyIllegal(position, cell);
    return isFoul(foul) ? [{ cell, foul }] : [];
  });
}

export function statusOf({ result }: Position): Status {
  return result ? (result.winner ?? 'Q') : 'C';
}
