import type { Budget } from '../search/budget.js';
import { MAX_PLY } from '../search/scores.js';
import type { VerdictWithLine } from '../verdict.js';
import type { ThreatSearch } from './search.js';

const MOST_QUIET_MOVES = 8;

/**
 * Allows the forcing search ever more quiet moves until it finds a win, and then asks for ever quicker ones. `shares`
 * say how far into the budget it may go: for a first win by fours, and for all the rest.
 */
export function findForcedWin(
  search: ThreatSearch,
  budget: Budget,
  shares: { fours: number; rest: number },
): VerdictWithLine | null {
  let best: VerdictWithLine | null = null;
  budget.allow(shares.fours);
  for (let quiet = 0; quiet <= MOST_QUIET_MOVES && !budget.isSpent; budget.allow(shares.rest)) {
    const plies: number = best?.plies ?? MAX_PLY;
    const win = search.forcedWins(plies - 1, quiet, 1).at(0);
    if (win) best = { ...win, line: search.lineFrom(win.cell) };
    else if (best) break;
    else quiet++;
  }
  return best;
}
