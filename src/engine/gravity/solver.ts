import type { Budget } from '../search/budget.js';
import { findInBook } from './book/book.js';
import { Core } from './core.js';
import type { GravityPosition } from './position.js';
import { opposite, outcomeOf, scoreOfEnd, valueOf, type Bounds, type Outcome } from './scores.js';

/** How much to prove: win, draw or loss, or also in how many plies, which takes several times as long. */
export type Depth = 'value' | 'plies';

export interface Solved extends Outcome {
  /**
   * A move that scores at least `least`, so it keeps a known `value` and known `plies`. Null only if the budget ran out
   * within the first few hundred nodes or so.
   */
  col: number | null;
}

export interface ColumnOutcome extends Outcome {
  col: number;
}

/** Ends this near are looked for first. That costs little, and a search for the value alone could pass them by. */
const QUICK_WIN_PLIES = 7;

/** Gives the next goal to test, or null when its question is answered. The goal lies above `least`, up to `most`. */
type Stage = (bounds: Bounds, empties: number) => number | null;

const plies: Stage = ({ least, most }) => (least === most ? null : (least + most + 1) >> 1);

const value: Stage = (bounds) => (valueOf(bounds) !== 'unknown' ? null : bounds.least < 0 ? 0 : 1);

const quickEnds: Stage = (bounds, empties) => {
  const quickWin = scoreOfEnd(QUICK_WIN_PLIES, empties);
  const quickLoss = scoreOfEnd(QUICK_WIN_PLIES + 1, empties);
  if (bounds.least >= quickWin || bounds.most <= quickLoss) return plies(bounds, empties);
  if (bounds.least <= quickLoss) return quickLoss + 1;
  return bounds.most >= quickWin ? quickWin : null;
};

const STAGES: Record<Depth, Stage[]> = { value: [quickEnds, value], plies: [quickEnds, value, plies] };

/**
 * Solves four in a row with gravity, on any board that `fitsBitboard`. It narrows the bounds on a score by null-window
 * searches, so whatever it has when the budget runs out is proven. Its table is allocated by the first search, and is
 * kept between calls on one size.
 */
export class GravitySolver {
  private core?: Core;
  private readonly lookUp: typeof findInBook;

  constructor({ useBook = true } = {}) {
    this.lookUp = useBook ? findInBook : () => undefined;
  }

  /** Empties the table, after which a search that only nodes limit is deterministic. */
  clear(): void {
    this.core?.clearTable();
  }

  /** The outcome for the side to move, and a move that achieves it. */
  solve(position: GravityPosition, depth: Depth, budget: Budget): Solved {
    requireUnfinished(position);
    const bounds = this.knownBounds(position);
    for (const stage of STAGES[depth]) this.narrow(position, bounds, stage, budget);
    return { ...outcomeOf(bounds.least, bounds.most, position.empties), col: bounds.col };
  }

  /**
   * As `solve`, for play: it goes on to the quickest win or slowest loss as far as the budget allows. A move of the book
   * is taken as it is, since the book covers what follows its own moves.
   */
  choose(position: GravityPosition, budget: Budget): Solved {
    const entry = this.lookUp(position);
    if (!entry) return this.solve(position, 'plies', budget);
    return { ...outcomeOf(entry.least, entry.most, position.empties), col: entry.col };
  }

  /** The outcome of each legal move for the side that plays it, from the left. All values come before any plies. */
  solveColumns(position: GravityPosition, depth: Depth, budget: Budget): ColumnOutcome[] {
    requireUnfinished(position);
    const moves = position.openColumns.map((col) => {
      const after = position.play(col);
      return { col, after, bounds: this.knownBounds(after) };
    });
    for (const stage of STAGES[depth]) {
      for (const { after, bounds } of moves) this.narrow(after, bounds, stage, budget);
    }
    return moves.map(({ col, bounds }) => ({
      col,
      ...outcomeOf(opposite(bounds.most), opposite(bounds.least), position.empties),
    }));
  }

  private knownBounds(position: GravityPosition): Bounds {
    const { empties } = position;
    if (position.isOver) {
      const score = position.hasFour ? scoreOfEnd(0, empties) : 0;
      return { least: score, most: score, col: null };
    }
    // `least` starts below any score, so that a search has to raise it, and names a move when it does.
    return this.lookUp(position) ?? { least: scoreOfEnd(2, empties) - 1, most: scoreOfEnd(1, empties), col: null };
  }

  private narrow(position: GravityPosition, bounds: Bounds, stage: Stage, budget: Budget): void {
    const { empties } = position;
    for (let goal = stage(bounds, empties); goal !== null; goal = stage(bounds, empties)) {
      const result = (this.core ??= new Core()).testGoal(position, goal, budget);
      if (!result) return;
      if (result.bound < goal) bounds.most = result.bound;
      else Object.assign(bounds, { least: result.bound, col: result.col });
    }
  }
}

function requireUnfinished(position: GravityPosition): void {
  if (position.isOver) throw new RangeError('The game is over, so there is nothing to solve.');
}
