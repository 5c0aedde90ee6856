import { cellsWith, type CellIndex } from '../../rules/board.js';
import { legalMoves, play, type Position } from '../../rules/position.js';
import { opposite, scoreOfEnd, valueOf, widestBounds, type Bounds } from '../gravity/scores.js';
import { STAGES, type Stage } from '../gravity/stages.js';
import type { Budget } from '../search/budget.js';
import type { Value } from '../verdict.js';
import type { Tester } from './testers.js';

/** Long enough for any game on a bitboard. */
const LONGEST_LINE = 60;

/** What is proven of a position's score, as `gravity/scores.ts` defines it. Each search narrows the bounds. */
export class Proof implements Bounds {
  least: number;
  most: number;
  col: number | null = null;
  readonly empties: number;
  readonly isInBook: boolean = false;

  constructor(
    readonly position: Position,
    readonly tester: Tester,
  ) {
    this.empties = cellsWith(position.board, null).length;
    if (position.result) {
      this.least = this.most = position.result.winner ? scoreOfEnd(0, this.empties) : 0;
      return;
    }
    const entry = tester.findInBook(position);
    this.isInBook = entry !== undefined;
    ({ least: this.least, most: this.most, col: this.col } = entry ?? widestBounds(this.empties));
  }

  get value(): Value {
    return valueOf(this);
  }

  get isExact(): boolean {
    return this.least === this.most;
  }

  /** A move that scores at least `least`, if one is known. */
  get cell(): CellIndex | undefined {
    return legalMoves(this.position).find((cell) => cell % this.position.rules.cols === this.col);
  }

  after(cell: CellIndex): Proof {
    return new Proof(play(this.position, cell), this.tester);
  }

  /** Whether the side to move scores at least `goal`. Null if the budget ran out. */
  reaches(goal: number, budget: Budget): boolean | null {
    if (this.least < goal && goal <= this.most && (budget.spend(0) || !this.test(goal, budget))) return null;
    return this.least >= goal;
  }

  /** Runs the stages in order, as far as the budget goes. */
  prove(budget: Budget, ...stages: Stage[]): void {
    for (const nextGoal of stages.map((stage) => STAGES[stage])) {
      for (let goal = nextGoal(this, this.empties); goal !== null; goal = nextGoal(this, this.empties)) {
        if (this.reaches(goal, budget) === null) return;
      }
    }
  }

  /** Takes a lower bound that was proven elsewhere. */
  raise(least: number, col: number | null = null): void {
    if (least > this.least) Object.assign(this, { least, col });
  }

  /** Takes an upper bound that was proven elsewhere. */
  lower(most: number): void {
    this.most = Math.min(this.most, most);
  }

  /** Best play from here, as far as the budget goes. If the score is not exact, only the moves that are known. */
  line(budget: Budget, most = LONGEST_LINE): CellIndex[] {
    if (this.position.result || most === 0) return [];
    const winsAtOnce = this.least === scoreOfEnd(1, this.empties);
    if (this.isExact && this.col === null && (winsAtOnce || !budget.spend(0))) this.test(this.least, budget);
    const { cell } = this;
    if (cell === undefined) return [];
    const next = this.after(cell);
    next.raise(opposite(this.most));
    next.lower(opposite(this.least));
    return [cell, ...next.line(budget, most - 1)];
  }

  private test(goal: number, budget: Budget): boolean {
    const result = this.tester.testGoal(this.position, goal, budget);
    if (!result) return false;
    if (result.bound < goal) this.most = result.bound;
    else Object.assign(this, { least: result.bound, col: result.col });
    return true;
  }
}
