import { cellsWith, type CellIndex } from '../../rules/board.js';
import { spansOf } from '../../rules/lines.js';
import type { Position } from '../../rules/position.js';
import { other, type Mark } from '../../rules/rules.js';
import { decided, draw, type Solution } from '../verdict.js';

/** Both sides' marks, a bit for each empty cell, have to fit one 32-bit key. */
export const MOST_EMPTY_CELLS = 16;

/** A win scores this less the ply that makes it, so that a sooner win scores more. */
const WIN = MOST_EMPTY_CELLS + 1;

/** Solves a position whose marks stay, by alpha-beta over the cells that are still empty. */
export function solveFilling(position: Position): Solution {
  const empty = cellsWith(position.board, null);
  const everyCell = (1 << empty.length) - 1;
  const wins = [position.next, other(position.next)].map((mark) => winningSets(position, mark, empty));
  const lowerBounds = new Map<number, number>();
  const upperBounds = new Map<number, number>();
  let nodes = 0;

  /** The score for the side that holds `mine` and moves after `played` plies. */
  function search(mine: number, theirs: number, played: number, alpha: number, beta: number): number {
    nodes++;
    const free = everyCell & ~(mine | theirs);
    if (free === 0) return 0;

    let mustBlock = 0;
    for (let rest = free; rest !== 0; rest &= rest - 1) {
      const bit = rest & -rest;
      if (wins[played & 1][mine | bit]) return WIN - played - 1;
      if (wins[~played & 1][theirs | bit]) mustBlock = bit;
    }

    const key = mine | (theirs << MOST_EMPTY_CELLS);
    const lower = lowerBounds.get(key) ?? -WIN;
    const upper = upperBounds.get(key) ?? Math.max(0, WIN - played - 3);
    if (lower >= beta || lower === upper) return lower;
    if (upper <= alpha) return upper;

    const enough = Math.min(beta, upper);
    let best = -WIN;
    for (let rest = mustBlock || free; rest !== 0 && best < enough; rest &= rest - 1) {
      const score = -search(theirs, mine | (rest & -rest), played + 1, -beta, -Math.max(alpha, best));
      best = Math.max(best, score);
    }
    if (best > alpha) lowerBounds.set(key, best);
    if (best < beta) upperBounds.set(key, best);
    return best;
  }

  const verdicts = empty.map((cell, index) => {
    const bit = 1 << index;
    const score = wins[0][bit] ? WIN - 1 : -search(0, bit, 1, -WIN, WIN);
    return score === 0 ? draw(cell) : decided(cell, WIN - Math.abs(score));
  });
  return { verdicts, nodes };
}

/** For every set of the empty cells: would `mark` have a line if it held them too? */
function winningSets({ rules, board }: Position, mark: Mark, empty: readonly CellIndex[]): Uint8Array {
  const bitsOf = (cells: CellIndex[]) =>
    cells.reduce((bits, cell) => (board[cell] === null ? bits | (1 << empty.indexOf(cell)) : bits), 0);
  const wins = new Uint8Array(1 << empty.length);
  for (const { cells, spoilers } of spansOf(rules)) {
    if (cells.some((cell) => board[cell] === other(mark))) continue;
    if (spoilers.some((cell) => board[cell] === mark)) continue;
    const needed = bitsOf(cells);
    const spoiling = bitsOf(spoilers);
    for (let superset = needed; superset < wins.length; superset = (superset + 1) | needed) {
      if ((superset & spoiling) === 0) wins[superset] = 1;
    }
  }
  return wins;
}
