import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';

/** The cell with left and right swapped. */
export function mirrorOf({ rules: { cols } }: Position, cell: CellIndex): CellIndex {
  return cell + cols - 1 - 2 * (cell % cols);
}

export function isSymmetric(position: Position): boolean {
  return position.board.every((mark, cell) => mark === position.board[mirrorOf(position, cell)]);
}
