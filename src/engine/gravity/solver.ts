import type { Budget } from '../search/budget.js';
import { Core } from './core.js';
import type { GravityPosition } from './position.js';
import { outcomeOf, widestBounds, type Outcome } from './scores.js';
import { STAGES, type Stage } from './stages.js';

/** How much to prove: win, draw or loss, or also in how many plies, which takes several times as long. */
export type Depth = 'value' | 'plies';

export interface Solved extends Outcome {
  /** A move that scores at least `least`. Null only if the budget ran out within the first few hundred nodes or so. */
  col: number | null;
}

const STAGES_FOR: Record<Depth, Stage[]> = { value: ['quickEnds', 'value'], plies: ['quickEnds', 'value', 'plies'] };

/**
 * Solves one position by search alone, to make the book and to measure the core. The engine has `columns/` for this,
 * which adds the book. The table is kept between calls on one size.
 */
export class GravitySolver {
  private readonly core = new Core();

  /** Empties the table, after which a search that only nodes limit is deterministic. */
  clear(): void {
    this.core.clearTable();
  }

  /** The outcome for the side to move, as far as the budget lets it be proven, and a move that achieves it. */
  solve(position: GravityPosition, depth: Depth, budget: Budget): Solved {
    if (position.isOver) throw new RangeError('The game is over, so there is nothing to solve.');
    const { empties } = position;
    const bounds = widestBounds(empties);
    for (const nextGoal of STAGES_FOR[depth].map((stage) => STAGES[stage])) {
      for (let goal = nextGoal(bounds, empties); goal !== null; goal = nextGoal(bounds, empties)) {
        const result = this.core.testGoal(position, goal, budget);
        if (!result) break;
        if (result.bound < goal) bounds.most = result.bound;
        else Object.assign(bounds, { least: result.bound, col: result.col });
      }
    }
    return { ...outcomeOf(bounds.least, bounds.most, empties), col: bounds.col };
  }
}
