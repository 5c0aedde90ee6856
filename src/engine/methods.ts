import type { Position } from '../rules/position.js';
import type { Rules } from '../rules/rules.js';
import { columnsOf, type Columns } from './columns/columns.js';
import { anyBoardTester, BITBOARD_SCOPES, bitboardTester } from './columns/testers.js';
import { DROP_SCOPE, DropSearch } from './drops/search.js';
import { FILLING_SCOPE, isSmallBoard, solveFilling } from './exact/filling.js';
import { solveVanishing, VANISHING_SCOPE } from './exact/vanishing.js';
import { BLOCKING_SCOPE, proofsOf, type Proofs } from './proofs/prove.js';
import { covers, type Scope } from './scope.js';
import { Budget, type Limits } from './search/budget.js';
import { deepen, type RootOptions, type Searcher } from './search/deepening.js';
import type { SeededRandom } from './seeded-random.js';
import { SPAN_SCOPE, SpanSearch } from './spans/search.js';
import { THREAT_SCOPES, ThreatSearch, type TableOptions } from './threats/search.js';
import type { Analysis, Solution } from './verdict.js';

export type ForcingSearch = ThreatSearch;

type Start = [position: Position, budget: Budget, random: SeededRandom, table?: TableOptions];

/** The jobs that a method can do. */
interface Jobs {
  /** `solve` gives null if the position is out of reach or the budget ends, but never on a solved board. */
  solver: { solve(position: Position, budget: Budget): Solution | null; isSolvedBoard(rules: Rules): boolean };
  /** Does all that needs full strength with gravity, in place of a solver, a prover and a forcing search. */
  columns: { start(position: Position, budget: Budget): Columns };
  /** Proves draws and long wins. `start` gives null if the position is too large. */
  prover: { start(position: Position, budget: Budget): Proofs | null };
  /** Looks only for wins by continuous threats. */
  forcing: { start(...start: Start): ForcingSearch };
  /** Alpha-beta, which always has a move. `nodeCost` is the time of a node, relative to the threat search. */
  search: { start(...start: Start): Searcher; nodeCost: number };
}

/** The only way to a solver or search, so that none gets rules outside its scopes. The first that fits does the job. */
const METHODS: { [Job in keyof Jobs]: (Jobs[Job] & { scopes: Scope[] })[] } = {
  solver: [
    { scopes: [VANISHING_SCOPE], solve: solveVanishing, isSolvedBoard: () => true },
    { scopes: [FILLING_SCOPE], solve: solveFilling, isSolvedBoard: isSmallBoard },
  ],
  columns: [
    {
      scopes: BITBOARD_SCOPES,
      start: (position, budget) => columnsOf(position, budget, bitboardTester(budget.limits)),
    },
    { scopes: [DROP_SCOPE], start: (position, budget) => columnsOf(position, budget, anyBoardTester()) },
  ],
  prover: [{ scopes: [BLOCKING_SCOPE], start: proofsOf }],
  forcing: [{ scopes: THREAT_SCOPES, start: (...start) => new ThreatSearch(...start) }],
  search: [
    { scopes: THREAT_SCOPES, start: (...start) => new ThreatSearch(...start), nodeCost: 1 },
    {
      scopes: [SPAN_SCOPE],
      start: (position, budget, random) => new SpanSearch(position, budget, random),
      nodeCost: 10,
    },
    {
      scopes: [DROP_SCOPE],
      start: (position, budget, random) => new DropSearch(position, budget, random),
      nodeCost: 1,
    },
  ],
};

/** A solver may use this share of the budget, so that a search has time if it fails. */
const SOLVER_SHARE = 0.8;

export function methodFor<Job extends keyof Jobs>(job: Job, rules: Rules): Jobs[Job] | undefined {
  return METHODS[job].find(({ scopes }) => scopes.some((scope) => covers(scope, rules)));
}

/** Every valid set of rules must have a search, so a missing one is a bug. */
export function searchMethodFor(rules: Rules): Jobs['search'] {
  const method = methodFor('search', rules);
  if (!method) throw new Error(`No search plays these rules: ${JSON.stringify(rules)}`);
  return method;
}

/** Whether every position under these rules is solved, whatever the budget. */
export function isSolvedBoard(rules: Rules): boolean {
  return methodFor('solver', rules)?.isSolvedBoard(rules) ?? false;
}

/** Tries an exact solver. If there is no solution, `rest` is what is left of the limits for a search. */
export function solve(position: Position, limits: Limits): { solution: Solution | null; rest: Limits } {
  const budget = new Budget(limits);
  budget.allow(SOLVER_SHARE);
  const solution = methodFor('solver', position.rules)?.solve(position, budget) ?? null;
  return { solution, rest: budget.rest() };
}

/** The engine at full strength for a position with gravity. Undefined for any other. */
export function columnsFor(position: Position, limits: Limits): Columns | undefined {
  return methodFor('columns', position.rules)?.start(position, new Budget(limits));
}

/** Iterative deepening alone, with no solver, forcing search or proof before it. */
export function search(
  position: Position,
  limits: Limits,
  random: SeededRandom,
  options: RootOptions & TableOptions = {},
): Analysis {
  const budget = new Budget(limits);
  return deepen(searchMethodFor(position.rules).start(position, budget, random, options), budget, random, options);
}
