import { cellsWith, type CellIndex } from '../../rules/board.js';
import { spansOf } from '../../rules/lines.js';
import type { Position } from '../../rules/position.js';
import { other, type Mark } from '../../rules/rules.js';
import { symmetriesOf } from '../symmetry.js';
import { highBitOf, lowBitOf, MOST_CELLS, MOST_SPANS, Spans } from './cell-sets.js';
import type { ProofGoal } from './prover.js';

/** A position as a proof sees it: only the spans that are still open, and the cells in them. */
export interface OpenSpans {
  /** Maps the proof's cell numbers to the board's. */
  cells: CellIndex[];
  /** The spans of the side to move, and of the other. */
  own: Spans;
  others: Spans;
  symmetries: ProofGoal['symmetries'];
}

/** A position's open spans, or null if there are too many for a proof. */
export function openSpansOf(position: Position): OpenSpans | null {
  const { rules, board, next } = position;
  // Listing the spans of a large board takes too long to do it for every search.
  if (cellsWith(board, null).length > 2 * MOST_CELLS) return null;
  const all = spansOf(rules);
  const openTo = (mark: Mark) =>
    all
      .filter((span) => span.every((cell) => board[cell] !== other(mark)))
      .map((span) => span.filter((cell) => board[cell] === null))
      // A full span that did not win, as in an overline, never will.
      .filter((lacking) => lacking.length > 0)
      .sort((a, b) => a.length - b.length);
  const sides = [openTo(next), openTo(other(next))];
  const cells = [...new Set(sides.flat(2))].sort((a, b) => a - b);
  if (cells.length > MOST_CELLS || sides.some((spans) => spans.length > MOST_SPANS)) return null;

  const numbers = new Map(cells.map((cell, number) => [cell, number]));
  const numberOf = (cell: CellIndex) => numbers.get(cell) ?? -1;
  const [own, others] = sides.map((lists) => {
    const spans = new Spans();
    for (const lacking of lists) {
      const bits = (bitOf: (cell: number) => number) => lacking.reduce((set, cell) => set | bitOf(numberOf(cell)), 0);
      spans.pushIfNeeded(bits(lowBitOf), bits(highBitOf));
    }
    return spans;
  });
  const symmetries = symmetriesOf(position).map((goesTo) => cells.map((cell) => numberOf(goesTo(cell))));
  return { cells, own, others, symmetries };
}
