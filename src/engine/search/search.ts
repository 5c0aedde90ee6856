import type { Position } from '../../rules/position.js';
import type { Dice } from '../dice.js';
import { SpanSearch } from '../spans/search.js';
import { ThreatSearch } from '../threats/search.js';
import { ShapeTable } from '../threats/shapes.js';
import type { Analysis, Verdict } from '../verdict.js';
import type { Budget } from './budget.js';
import { deepen } from './deepening.js';

export interface SearchOptions {
  /** How many moves besides the best get a score. */
  alternatives?: number;
  /** Moves that are already proven. They are listed, and not searched again. */
  known?: readonly Verdict[];
  /** A move up to this many points worse than the best may be chosen instead, as the dice decide. */
  slack?: number;
}

/** Searches a position that is not finished. */
export function search(position: Position, budget: Budget, dice: Dice, options: SearchOptions | number = {}): Analysis {
  const { alternatives = 0, known = [], slack = 0 } = typeof options === 'number' ? { alternatives: options } : options;
  const Search = ShapeTable.suits(position.rules) ? ThreatSearch : SpanSearch;
  const bonus = () => (slack > 0 ? dice.below(slack + 1) : 0);
  return deepen(new Search(position, budget, dice), budget, { alternatives, known, bonus });
}
