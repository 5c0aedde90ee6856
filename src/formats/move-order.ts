import { cellOrOffBoard, pointOf, type CellIndex } from '../rules/board.js';
import { foulAt } from '../rules/fouls.js';
import { DIRECTIONS, lineThrough } from '../rules/lines.js';
import { cellCount, other, type Mark, type Rules } from '../rules/rules.js';

/** Bounds the search. A board needs about one trial for each stone. */
const MOST_TRIALS = 2000;

/**
 * Reorders stones, black's and white's in turn, so that they are legal moves. An order that is legal already is kept.
 * Null if none is found.
 */
export function findMoveOrder(rules: Rules, first: Mark, cells: CellIndex[]): CellIndex[] | null {
  if (rules.maxMarks !== null && cells.length > 2 * rules.maxMarks) return null;
  return new OrderSearch(rules, first, cells).run();
}

/**
 * A depth-first search backwards from the full board. A stone that would be a foul as the last one is simply left
 * until others are gone, whereas a search forwards would find that out only at its end.
 */
class OrderSearch {
  private readonly board: (Mark | null)[];
  /** The boards that have been searched, each as a bit set of the cells that were emptied. */
  private readonly seen = new Set<bigint>();
  private trials = 0;

  constructor(
    private readonly rules: Rules,
    private readonly first: Mark,
    private readonly cells: CellIndex[],
  ) {
    this.board = new Array<Mark | null>(cellCount(rules)).fill(null);
    cells.forEach((cell, index) => (this.board[cell] = this.markAt(index)));
  }

  run(): CellIndex[] | null {
    const inLines = this.cells.filter((cell) => this.isInLine(cell));
    return this.orderOf(this.cells.length, 0n, inLines);
  }

  /** An order for the `count` stones on the board. The last move must have made every line, so all of `inLines`. */
  private orderOf(count: number, emptied: bigint, inLines: CellIndex[] = []): CellIndex[] | null {
    if (count === 0) return [];
    if (this.seen.has(emptied)) return null;
    this.seen.add(emptied);

    const { rules, first, cells, board } = this;
    const mark = this.markAt(count - 1);
    for (const cell of cells.filter((each) => board[each] === mark).reverse()) {
      if (++this.trials > MOST_TRIALS) return null;
      board[cell] = null;
      // Taking a stone away can also make a line, by shortening an overline or unblocking a five.
      const wasOver = [...inLines, ...this.neighboursOf(cell)].some((each) => this.isInLine(each));
      const isLegal = !wasOver && (mark !== first || foulAt(rules, board, first, cell) === null);
      const earlier = isLegal ? this.orderOf(count - 1, emptied | (1n << BigInt(cell))) : null;
      board[cell] = mark;
      if (earlier) return [...earlier, cell];
    }
    return null;
  }

  private markAt(index: number): Mark {
    return index % 2 === 0 ? this.first : other(this.first);
  }

  private isInLine(cell: CellIndex): boolean {
    const { rules, board, first } = this;
    const mark = board[cell];
    return mark !== null && lineThrough({ rules, board, first }, cell, mark) !== null;
  }

  private neighboursOf(cell: CellIndex): CellIndex[] {
    const { row, col } = pointOf(this.rules, cell);
    return DIRECTIONS.flatMap(({ down, right }) => [
      cellOrOffBoard(this.rules, row + down, col + right),
      cellOrOffBoard(this.rules, row - down, col - right),
    ]).filter((each) => each >= 0);
  }
}
