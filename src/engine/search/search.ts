import type { Position } from '../../rules/position.js';
import type { Dice } from '../dice.js';
import { SpanSearch } from '../spans/search.js';
import { ThreatSearch } from '../threats/search.js';
import { ShapeTable } from '../threats/shapes.js';
import type { Analysis } from '../verdict.js';
import type { Budget } from './budget.js';
import { deepen } from './deepening.js';

/** Searches a position that is not finished, and scores so many `alternatives` besides the best move. */
export function search(position: Position, budget: Budget, dice: Dice, alternatives = 0): Analysis {
  const Search = ShapeTable.suits(position.rules) ? ThreatSearch : SpanSearch;
  return deepen(new Search(position, budget, dice), budget, alternatives);
}
