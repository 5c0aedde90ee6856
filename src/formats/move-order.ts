import { cellOrOffBoard, pointOf, type CellIndex } from '../rules/board.js';
import { DIRECTIONS, lineThrough } from '../rules/lines.js';
import { whyIllegal } from '../rules/position.js';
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
  /** The rules without fouls, so that black's overline counts as a line: no game goes on after either. */
  private readonly lineRules: Rules;
  private trials = 0;

  constructor(
    private readonly rules: Rules,
    private readonly first: Mark,
    private readonly cells: CellIndex[],
  ) {
    this.lineRules = { ...rules, fouls: null };
    this.board = new Array<Mark | null>(cellCount(rules)).fill(null);
    cells.forEach((cell, index) => (this.board[cell] = index % 2 === 0 ? first : other(first)));
  }

  run(): CellIndex[] | null {
    const [own, others] = [0, 1].map((side) => this.cells.toReversed().filter((_, index) => index % 2 === side));
    const inLines = this.cells.filter((cell) => this.isInLine(cell));
    return this.orderOf(own, others, 0n, inLines);
  }

  /** An order for the stones on the board that ends with one of `own`. That move must have made all of `inLines`. */
  private orderOf(
    own: CellIndex[],
    others: CellIndex[],
    emptied: bigint,
    inLines: CellIndex[] = [],
  ): CellIndex[] | null {
    if (own.length === 0) return [];
    if (this.seen.has(emptied)) return null;
    this.seen.add(emptied);

    const { rules, first, board } = this;
    for (const [index, cell] of own.entries()) {
      if (++this.trials > MOST_TRIALS) return null;
      const mark = board[cell];
      board[cell] = null;
      const wasOver = inLines.some((each) => this.isInLine(each)) || this.hasLineBeside(cell);
      const isLegal = mark && !wasOver && !whyIllegal({ rules, board, first, next: mark, result: null }, cell);
      // Stones that have just failed go to the back, since they would mostly fail again.
      const order =
        isLegal &&
        this.orderOf(others, own.slice(index + 1).concat(own.slice(0, index)), emptied | (1n << BigInt(cell)));
      board[cell] = mark;
      if (order) return order.concat(cell);
    }
    return null;
  }

  private isInLine(cell: CellIndex): boolean {
    const { lineRules: rules, board, first } = this;
    const mark = board[cell];
    return mark !== null && lineThrough({ rules, board, first }, cell, mark) !== null;
  }

  /** Taking a stone away can make a line, by shortening an overline or unblocking a five. */
  private hasLineBeside(cell: CellIndex): boolean {
    const { row, col } = pointOf(this.rules, cell);
    const isLineAt = (down: number, right: number) => {
      const neighbour = cellOrOffBoard(this.rules, row + down, col + right);
      return neighbour >= 0 && this.isInLine(neighbour);
    };
    return DIRECTIONS.some(({ down, right }) => isLineAt(down, right) || isLineAt(-down, -right));
  }
}
