import { play, type Position } from '../rules/position.js';
import type { ForcingSearch } from './methods.js';
import type { Budget } from './search/budget.js';
import { EVERY_MOVE, MAX_PLY } from './search/scores.js';
import { distinct, symmetriesOf } from './symmetry.js';
import { bestFirst, decided, type VerdictWithLine } from './verdict.js';

/*
 * A proof gives only an upper bound on the plies to the end. These searches lower it, until the budget is spent or an
 * exhaustive search shows that it is exact.
 */

/** What is known of the quickest win in one position. Each `step` is one search, and dearer than the last. */
class WinBounds {
  /** The quickest win that a step has found. */
  found: VerdictWithLine | null = null;
  /** No win is quicker than this. */
  private least = 3;
  /** The quiet moves that the next forcing search may use. */
  private quiet = 0;

  constructor(
    private readonly position: Position,
    public plies: number,
  ) {}

  get isExact(): boolean {
    return this.plies <= this.least;
  }

  step(search: ForcingSearch, budget: Budget): void {
    // The forcing search runs ahead of the exhaustive one, since it finds most wins at far less cost.
    const reach = 2 * this.quiet + 3;
    const isExhaustive = reach >= this.plies || reach > this.least + 4;
    search.moveTo(this.position);
    const win = (
      isExhaustive ? search.forcedWins(this.least, EVERY_MOVE, 1) : search.forcedWins(this.plies - 2, this.quiet, 1)
    ).at(0);
    if (win?.plies) {
      this.found = { ...win, line: search.lineFrom(win.cell).slice(0, win.plies) };
      this.plies = win.plies;
    } else if (!isExhaustive) this.quiet++;
    else if (!budget.isSpent) this.least += 2;
  }
}

/** Improves on `moves`, best first, if they prove a win or a loss: the quickest win, or the longest defence. */
export function withQuickestEnd(
  position: Position,
  moves: VerdictWithLine[],
  search: ForcingSearch,
  budget: Budget,
): VerdictWithLine[] {
  if (moves[0].value === 'loss') return withLongestDefence(position, moves, search, budget);
  const win = new WinBounds(position, moves[0].plies ?? MAX_PLY);
  while (!win.isExact && !budget.isSpent) win.step(search, budget);
  const { found } = win;
  return found ? [found, ...moves.filter(({ cell }) => cell !== found.cell)] : moves;
}

/** Always works on the defence that looks longest, since only that one decides the result. */
function withLongestDefence(
  position: Position,
  proven: VerdictWithLine[],
  search: ForcingSearch,
  budget: Budget,
): VerdictWithLine[] {
  // A proof may name only one defence. The others last no longer than that is known to.
  const others = search.rootMoves().map((cell) => ({ ...proven[0], cell, line: [cell] }));
  const moves = distinct([...proven, ...others], symmetriesOf(position));
  const wins = moves.map(({ cell, plies }) => new WinBounds(play(position, cell), plies ? plies - 1 : MAX_PLY));
  while (!budget.isSpent) {
    const slowest = wins.reduce((one, other) => (other.plies > one.plies ? other : one));
    if (slowest.isExact) break;
    slowest.step(search, budget);
  }
  return bestFirst(
    moves.map((move, index) => {
      const { found, plies } = wins[index];
      return found ? { ...decided(move.cell, plies + 1), line: [move.cell, ...found.line] } : move;
    }),
  );
}
