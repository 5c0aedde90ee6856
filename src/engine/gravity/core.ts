import { readFileSync } from 'node:fs';
import { Budget } from '../search/budget.js';
import type { GravityPosition } from './position.js';

/** What `wasm/index.ts` exports. */
interface Exports {
  /** Empties the table if the size is not the last one. */
  useSize(rows: number, cols: number): void;
  clearTable(): void;
  /** Returns a bound on the score as `Core.testGoal` does, or `NO_BOUND`. */
  testGoal(mover: bigint, opponent: bigint, goal: number): number;
  provingColumn(): number;
}

const NO_BOUND = -64;

/** The folder of the built files, whether this file runs from `src/` or `dist/`. */
export const BUILT = new URL('../../../dist/engine/gravity/', import.meta.url);

let builtModule: WebAssembly.Module | undefined;

/** An instance of the solver's WebAssembly module, with its own transposition table of 16.5 MB. */
export class Core {
  private readonly exports: Exports;
  private budget = new Budget({});

  constructor() {
    builtModule ??= new WebAssembly.Module(readFileSync(new URL('core.wasm', BUILT)));
    const spend = (nodes: number) => this.budget.spend(nodes);
    this.exports = new WebAssembly.Instance(builtModule, { budget: { spend } }).exports as unknown as Exports;
  }

  clearTable(): void {
    this.exports.clearTable();
  }

  /**
   * Asks whether the side to move scores at least `goal`, in a game that is not over. If so, `bound` is a lower bound
   * of at least `goal`, which `col` achieves. If not, it is an upper bound below `goal`. Null if the budget ran out.
   */
  testGoal(position: GravityPosition, goal: number, budget: Budget): { bound: number; col: number } | null {
    this.budget = budget;
    this.exports.useSize(position.size.rows, position.size.cols);
    const bound = this.exports.testGoal(position.mover, position.opponent, goal);
    return bound === NO_BOUND ? null : { bound, col: this.exports.provingColumn() };
  }
}
