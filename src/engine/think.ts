import type { Position } from '../rules/position.js';
import type { SeededRandom } from './seeded-random.js';
import { Proofs } from './proofs/prove.js';
import { Budget, type Limits } from './search/budget.js';
import { SearchMemory } from './search/memory.js';
import { search, type SearchOptions } from './search/search.js';
import { findForcedWin } from './threats/forced-win.js';
import { ThreatSearch } from './threats/search.js';
import { bestFirst, type Analysis, type Verdict } from './verdict.js';

type Options = Pick<SearchOptions, 'alternatives' | 'known' | 'slack'>;

/** A short search comes first. It finds the quickest wins, and the moves that are worth proving. */
const FIRST_SEARCH = { beforeProof: 0.15, inAnalysis: 0.04, mostMs: 50, nodesForMove: 64 };
/** The forcing search stops at this share of the budget. */
const FORCING_SHARE = 0.4;
const MOST_QUIET_MOVES = 8;
/** Proof-number search stops at this share of the budget, and alpha-beta gets the rest. */
const PROOF_SHARE = 0.8;

/** Shared by all searches of a thread, which run one at a time. */
export const memory = new SearchMemory();

/** The limits for one of several searches that divide a budget among them. */
export function shareOf(limits: Limits, share: number): Limits {
  const { nodes, ms } = limits;
  return { ...limits, nodes: nodes && Math.ceil(nodes * share), ms: ms && ms * share };
}

/** Searches without trying a proof. A timed search is not deterministic anyway, so it keeps the transposition table. */
export function searchWithin(position: Position, limits: Limits, random: SeededRandom, options: Options): Analysis {
  return search(position, new Budget(limits), random, { ...options, memory, keepTable: limits.ms !== undefined });
}

/**
 * The engine at full strength on a board that is not solved: a short search, the forcing search, a proof where few
 * spans are open, and then the long search.
 */
export function think(position: Position, limits: Limits, random: SeededRandom, options: Options = {}): Analysis {
  const startedAt = performance.now();
  const budget = new Budget(limits);
  const proofs = Proofs.of(position, budget);
  const searchOn = (share: Limits, known = options.known) =>
    searchWithin(position, { ...share, ms: share.ms && share.ms - (performance.now() - startedAt) }, random, {
      ...options,
      known,
    });
  const hasThreats = ThreatSearch.plays(position.rules);
  if (!proofs && !hasThreats) return searchOn(limits);

  const isAnalysis = Boolean(options.alternatives);
  const short = shareOf(limits, proofs ? FIRST_SEARCH.beforeProof : FIRST_SEARCH.inAnalysis);
  const first = searchOn(
    proofs || isAnalysis
      ? { ...short, ms: short.ms && Math.min(short.ms, FIRST_SEARCH.mostMs) }
      : { nodes: FIRST_SEARCH.nodesForMove, stop: limits.stop },
  );
  if (first.moves[0].value !== 'unknown') return first;
  budget.nodes = first.nodes;
  let known = first.moves.filter(({ value }) => value !== 'unknown');

  if (hasThreats) {
    const threats = new ThreatSearch(position, budget, random, memory.core, limits.ms !== undefined);
    budget.allow(FORCING_SHARE);
    // A move looks only for fours: in games, the time for other threats costs more than their wins bring.
    const win = findForcedWin(threats, budget, isAnalysis ? MOST_QUIET_MOVES : 0);
    if (win) return { moves: [win, ...known], depth: first.depth, nodes: budget.nodes };
  }

  if (proofs) {
    budget.allow(PROOF_SHARE);
    const { isValueKnown, proven } = proofs.verdicts(first.moves.filter(({ value }) => value === 'unknown'));
    const isNew = ({ cell, value }: Verdict) => value === 'loss' && !proven.some((each) => each.cell === cell);
    known = bestFirst([...proven, ...first.moves.filter(isNew)]);
    if (isValueKnown) return { moves: known, depth: first.depth, nodes: budget.nodes };
  }

  const last = searchOn({ ...limits, nodes: limits.nodes && limits.nodes - budget.nodes }, known);
  return { ...last, nodes: budget.nodes + last.nodes };
}
