import type { Position } from '../../rules/position.js';
import { MAX_SIDE, MIN_SIDE } from '../../rules/rules.js';
import { DROP_SCOPE } from '../drops/search.js';
import { DropSolver } from '../drops/solver.js';
import { findInBook } from '../gravity/book/book.js';
import { Core } from '../gravity/core.js';
import { fitsBitboard, GravityPosition } from '../gravity/position.js';
import type { Bounds } from '../gravity/scores.js';
import type { Scope } from '../scope.js';
import type { Budget, Limits } from '../search/budget.js';

/** An exact null-window search, for the positions of one game. */
export interface Tester {
  /** As `testGoal` of `gravity/core.ts`. */
  testGoal(position: Position, goal: number, budget: Budget): { bound: number; col: number } | null;
  findInBook(position: Position): Bounds | undefined;
  /** The share of a budget to spend on values. It is small where they are likely to be out of reach. */
  shareFor(empties: number): number;
}

const SIDES = Array.from({ length: MAX_SIDE - MIN_SIDE + 1 }, (_, index) => MIN_SIDE + index);

export const BITBOARD_SCOPES: Scope[] = SIDES.map((rows) => ({
  ...DROP_SCOPE,
  rows: [rows],
  cols: SIDES.filter((cols) => fitsBitboard({ rows, cols })),
  winLength: [4],
}));

/** The thread's one instance, made by its first search. */
let core: Core | undefined;

/** A timed search keeps what earlier ones stored. Any other starts empty, so that it is deterministic. */
export function bitboardTester({ ms }: Limits): Tester {
  if (ms === undefined) core?.clearTable();
  const convert = ({ rules, board, next }: Position) => GravityPosition.of(rules, board, next);
  return {
    testGoal: (position, goal, budget) => (core ??= new Core()).testGoal(convert(position), goal, budget),
    findInBook: (position) => findInBook(convert(position)),
    shareFor: (empties) => (empties <= 42 ? 0.85 : 0.4),
  };
}

export function anyBoardTester(): Tester {
  const solver = new DropSolver();
  return {
    testGoal: (position, goal, budget) => solver.testGoal(position, goal, budget),
    findInBook: () => undefined,
    shareFor: (empties) => (empties <= 36 ? 0.6 : 0.1),
  };
}
