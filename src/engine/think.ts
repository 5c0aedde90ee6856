import type { Position } from '../rules/position.js';
import type { SeededRandom } from './seeded-random.js';
import { Proofs } from './proofs/prove.js';
import { Budget, type Limits } from './search/budget.js';
import { SearchMemory } from './search/memory.js';
import { search, type SearchOptions } from './search/search.js';
import { bestFirst, type Analysis, type Verdict } from './verdict.js';

type Options = Pick<SearchOptions, 'alternatives' | 'known' | 'slack'>;

/** A short search comes before a proof. It finds the quickest wins, and the moves that are worth proving. */
const FIRST_SEARCH = { share: 0.15, mostMs: 50 };
/** Proof-number search stops at this share of the budget, and alpha-beta gets the rest. */
const PROOF_SHARE = 0.8;

/** Shared by all searches of a thread, which run one at a time. */
const memory = new SearchMemory();

/** The limits for one of several searches that divide a budget among them. */
export function shareOf(limits: Limits, share: number): Limits {
  const { nodes, ms } = limits;
  return { ...limits, nodes: nodes && Math.ceil(nodes * share), ms: ms && ms * share };
}

/** Searches without trying a proof. A timed search is not deterministic anyway, so it keeps the transposition table. */
export function searchWithin(position: Position, limits: Limits, random: SeededRandom, options: Options): Analysis {
  return search(position, new Budget(limits), random, { ...options, memory, keepTable: limits.ms !== undefined });
}

/** The engine at full strength on a board that is not solved: the search, and a proof where few spans are open. */
export function think(position: Position, limits: Limits, random: SeededRandom, options: Options = {}): Analysis {
  const startedAt = performance.now();
  const budget = new Budget(limits);
  const proofs = Proofs.of(position, budget);
  const searchOn = (share: Limits, known = options.known) =>
    searchWithin(position, { ...share, ms: share.ms && share.ms - (performance.now() - startedAt) }, random, {
      ...options,
      known,
    });
  if (!proofs) return searchOn(limits);

  const short = shareOf(limits, FIRST_SEARCH.share);
  const first = searchOn({ ...short, ms: short.ms && Math.min(short.ms, FIRST_SEARCH.mostMs) });
  if (first.moves[0].value !== 'unknown') return first;

  budget.nodes = first.nodes;
  budget.allow(PROOF_SHARE);
  const { isValueKnown, proven } = proofs.verdicts(first.moves.filter(({ value }) => value === 'unknown'));
  const isNew = ({ cell, value }: Verdict) => value === 'loss' && !proven.some((each) => each.cell === cell);
  const moves = bestFirst([...proven, ...first.moves.filter(isNew)]);
  if (isValueKnown) return { moves, depth: first.depth, nodes: budget.nodes };

  const last = searchOn({ ...limits, nodes: limits.nodes && limits.nodes - budget.nodes }, moves);
  return { ...last, nodes: budget.nodes + last.nodes };
}
