import { cellAt, pointOf, type CellIndex } from '../rules/board.js';
import type { Position } from '../rules/position.js';

/** A rotation or reflection of the board: where each cell goes. */
export type Symmetry = (cell: CellIndex) => CellIndex;

const [FLIP_ROWS, FLIP_COLS, TRANSPOSE] = [1, 2, 4];

/** The symmetries that leave a position without gravity unchanged. */
export function symmetriesOf({ rules, board }: Position): Symmetry[] {
  const kinds = rules.rows === rules.cols ? [1, 2, 3, 4, 5, 6, 7] : [1, 2, 3];
  // Marks that vanish differ by their age, so each must stay where it is.
  const isKept = (from: CellIndex, to: CellIndex) =>
    rules.maxMarks !== null && board[from] !== null ? from === to : board[from] === board[to];
  return kinds
    .map((kind) => (cell: CellIndex) => {
      const point = pointOf(rules, cell);
      const row = kind & FLIP_ROWS ? rules.rows - 1 - point.row : point.row;
      const col = kind & FLIP_COLS ? rules.cols - 1 - point.col : point.col;
      return kind & TRANSPOSE ? cellAt(rules, col, row) : cellAt(rules, row, col);
    })
    .filter((goesTo) => board.every((_, cell) => isKept(cell, goesTo(cell))));
}

/** The first of each set of moves that are one move turned or mirrored. */
export function distinct<Move extends { cell: CellIndex }>(moves: Move[], symmetries: readonly Symmetry[]): Move[] {
  const seen = new Set<CellIndex>();
  return moves.filter(({ cell }) => {
    if (seen.has(cell)) return false;
    seen.add(cell);
    for (const goesTo of symmetries) seen.add(goesTo(cell));
    return true;
  });
}
