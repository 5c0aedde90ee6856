import { cellAt, isOnBoard, pointOf, type Board, type CellIndex } from './board.js';
import { other, type Mark, type Rules } from './rules.js';

/** `diagonal` runs down to the right, `antiDiagonal` down to the left. */
export type Direction = 'horizontal' | 'vertical' | 'diagonal' | 'antiDiagonal';

/** The four directions, each forward in reading order. If a move makes several lines, the first here is reported. */
export const DIRECTIONS: readonly { name: Direction; down: number; right: number }[] = [
  { name: 'horizontal', down: 0, right: 1 },
  { name: 'vertical', down: 1, right: 0 },
  { name: 'diagonal', down: 1, right: 1 },
  { name: 'antiDiagonal', down: 1, right: -1 },
];

export interface Line {
  direction: Direction;
  /** The whole run, in reading order. */
  cells: CellIndex[];
}

/** What a check for a line needs. `first` is black, the side that can foul. */
export interface Marks {
  rules: Rules;
  board: Board;
  first: Mark;
}

function overlineWinsFor({ rules, first }: Pick<Marks, 'rules' | 'first'>, mark: Mark): boolean {
  return rules.overlineWins && !(rules.fouls === 'renju' && mark === first);
}

/**
 * The winning line that `mark` has through `cell`, whatever that cell holds now.
 * `ignored` is a cell to count as empty: a mark that vanishes before the line is judged.
 */
export function lineThrough(marks: Marks, cell: CellIndex, mark: Mark, ignored: CellIndex | null = null): Line | null {
  const { rules, board } = marks;
  const { row, col } = pointOf(rules, cell);
  const runLength = (down: number, right: number): number => {
    let length = 0;
    for (let r = row + down, c = col + right; isOnBoard(rules, r, c); r += down, c += right) {
      const next = cellAt(rules, r, c);
      if (board[next] !== mark || next === ignored) break;
      length++;
    }
    return length;
  };

  for (const { name, down, right } of DIRECTIONS) {
    const before = runLength(-down, -right);
    const length = before + 1 + runLength(down, right);
    if (length < rules.winLength || (length > rules.winLength && !overlineWinsFor(marks, mark))) continue;
    const isBlocked = [-before - 1, length - before].every((steps) => {
      const [r, c] = [row + steps * down, col + steps * right];
      return isOnBoard(rules, r, c) && board[cellAt(rules, r, c)] === other(mark);
    });
    if (rules.blockedWins || !isBlocked) {
      const step = cellAt(rules, down, right);
      return { direction: name, cells: Array.from({ length }, (_, i) => cell + (i - before) * step) };
    }
  }
  return null;
}

/** Every span: `winLength` cells in a row, where a line could stand. */
export function spansOf(rules: Rules): CellIndex[][] {
  const last = rules.winLength - 1;
  const spans: CellIndex[][] = [];
  for (const { down, right } of DIRECTIONS) {
    for (let row = 0; row < rules.rows; row++) {
      for (let col = 0; col < rules.cols; col++) {
        if (!isOnBoard(rules, row + last * down, col + last * right)) continue;
        const cells: CellIndex[] = [];
        for (let steps = 0; steps <= last; steps++) cells.push(cellAt(rules, row + steps * down, col + steps * right));
        spans.push(cells);
      }
    }
  }
  return spans;
}
