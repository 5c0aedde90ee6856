import type { Budget } from '../search/budget.js';
import { MAX_PLY } from '../search/scores.js';
import type { VerdictWithLine } from '../verdict.js';
import type { ThreatSearch } from './search.js';

/** Allows the forcing search ever more quiet moves until it finds a win, and then asks for ever quicker ones. */
export function findForcedWin(search: ThreatSearch, budget: Budget, mostQuiet: number): VerdictWithLine | null {
  let best: VerdictWithLine | null = null;
  for (let quiet = 0; quiet <= mostQuiet && !budget.isSpent;) {
    const plies: number = best?.plies ?? MAX_PLY;
    const win = search.forcedWins(plies - 1, quiet, 1).at(0);
    if (win) best = { ...win, line: search.lineFrom(win.cell) };
    else if (best) break;
    else quiet++;
  }
  return best;
}
