import type { Position } from '../../rules/position.js';
import type { SeededRandom } from '../seeded-random.js';
import { SpanSearch } from '../spans/search.js';
import { ThreatSearch } from '../threats/search.js';
import type { Analysis, VerdictWithLine } from '../verdict.js';
import type { Budget } from './budget.js';
import { deepen, type Searcher } from './deepening.js';
import { SearchMemory } from './memory.js';

export interface SearchOptions {
  /** How many moves besides the best get a score. */
  alternatives?: number;
  /** Moves that are already proven. They are listed, and not searched again. */
  known?: readonly VerdictWithLine[];
  /** A move up to this many points worse than the best may be chosen at random instead. */
  slack?: number;
  /** Tables to reuse. Building new ones takes some milliseconds. */
  memory?: SearchMemory;
  /** Whether to keep the transposition table of earlier searches, which makes the result non-deterministic. */
  keepTable?: boolean;
}

export function search(
  position: Position,
  budget: Budget,
  random: SeededRandom,
  options: SearchOptions = {},
): Analysis {
  const { alternatives = 0, known = [], slack = 0 } = options;
  const bonus = () => (slack > 0 ? random.below(slack + 1) : 0);
  return deepen(searcherFor(position, budget, random, options), budget, { alternatives, known, bonus });
}

function searcherFor(position: Position, budget: Budget, random: SeededRandom, options: SearchOptions): Searcher {
  const { memory = new SearchMemory(), keepTable = false } = options;
  if (ThreatSearch.plays(position.rules)) return new ThreatSearch(position, budget, random, memory.core, keepTable);
  if (SpanSearch.plays(position.rules)) return new SpanSearch(position, budget, random);
  throw new Error(`No search plays these rules: ${JSON.stringify(position.rules)}`);
}
