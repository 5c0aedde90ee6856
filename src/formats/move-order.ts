import { cellOrOffBoard, pointOf, type CellIndex } from '../rules/board.js';
import { DIRECTIONS, lineThrough, type Marks } from '../rules/lines.js';
import { whyIllegal } from '../rules/position.js';
import { cellCount, other, type Mark, type Rules } from '../rules/rules.js';

/** Bounds the search. A board needs about one trial for each stone. */
const MOST_TRIALS = 2000;

/**
 * Reorders stones, black's and white's in turn, so that they are legal moves. An order that is legal already is kept.
 * Null if none is found.
 *
 * It searches depth-first, backwards from the full board. A stone that would be a foul as the last one is simply left
 * until others are gone, whereas a search forwards would find that out only at its end.
 */
export function findMoveOrder(rules: Rules, first: Mark, cells: CellIndex[]): CellIndex[] | null {
  if (rules.maxMarks !== null && cells.length > 2 * rules.maxMarks) return null;
  const board = new Array<Mark | null>(cellCount(rules)).fill(null);
  cells.forEach((cell, index) => (board[cell] = index % 2 === 0 ? first : other(first)));
  // Without fouls, black's overline counts as a line: no game goes on after either.
  const marks = { rules: { ...rules, fouls: null }, board, first };
  /** The boards that have been searched, each as a bit set of the cells that were emptied. */
  const seen = new Set<bigint>();
  let trials = 0;

  /** An order for the stones on the board that ends with one of `own`. That move must have made all of `inLines`. */
  function orderOf(own: CellIndex[], others: CellIndex[], emptied: bigint, inLines: CellIndex[]): CellIndex[] | null {
    if (own.length === 0) return [];
    if (seen.has(emptied)) return null;
    seen.add(emptied);

    for (const [index, cell] of own.entries()) {
      // With gravity, a stone below another cannot have been the last.
      if (rules.gravity && board[cell - rules.cols]) continue;
      if (++trials > MOST_TRIALS) return null;
      const mark = board[cell];
      board[cell] = null;
      const wasOver = inLines.some((each) => isInLine(marks, each)) || hasLineBeside(marks, cell);
      const isLegal = mark && !wasOver && !whyIllegal({ rules, board, first, next: mark, result: null }, cell);
      // Stones that have just failed go to the back, since they would mostly fail again.
      const order =
        isLegal &&
        orderOf(others, own.slice(index + 1).concat(own.slice(0, index)), emptied | (1n << BigInt(cell)), []);
      board[cell] = mark;
      if (order) return order.concat(cell);
    }
    return null;
  }

  const [own, others] = [0, 1].map((side) => cells.toReversed().filter((_, index) => index % 2 === side));
  const inLines = cells.filter((cell) => isInLine(marks, cell));
  return orderOf(own, others, 0n, inLines);
}

function isInLine(marks: Marks, cell: CellIndex): boolean {
  const mark = marks.board[cell];
  return mark !== null && lineThrough(marks, cell, mark) !== null;
}

/** Taking a stone away can make a line, by shortening an overline or unblocking a five. */
function hasLineBeside(marks: Marks, cell: CellIndex): boolean {
  const { row, col } = pointOf(marks.rules, cell);
  const isLineAt = (down: number, right: number) => {
    const neighbour = cellOrOffBoard(marks.rules, row + down, col + right);
    return neighbour >= 0 && isInLine(marks, neighbour);
  };
  return DIRECTIONS.some(({ down, right }) => isLineAt(down, right) || isLineAt(-down, -right));
}
