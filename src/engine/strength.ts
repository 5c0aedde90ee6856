import type { Level } from '../rules/level.js';
import type { Rules } from '../rules/rules.js';
import type { SeededRandom } from './seeded-random.js';
import { ThreatSearch } from './threats/search.js';

/** How a strength plays. Check any change with `npm run bench:engine -- --part strengths child`. */
export interface Skill {
  /** The chance of seeing each further ply. It is drawn again for every move, so threats are overlooked at times. */
  care: number;
  /** The same on a solved board, where it is all that sets the strengths apart. */
  solvedCare: number;
  nodes: number;
  /** A move up to this many points worse than the best may be played. */
  slack: number;
}

const STRONGEST = 20;
const MOST_NODES = 200_000;
const FEWEST_NODES = 64;
/** Each strength searches this many times the nodes of the one below. */
const NODES_FACTOR = 2.45;
/** A node of the span search takes about this many times as long as one of the threat search. */
const SPAN_NODE_COST = 10;

/** `care` from strength 1 up. Higher strengths overlook nothing, and differ in their search. */
const CARE = [0.25, 0.46, 0.62, 0.74, 0.83, 0.89, 0.93, 0.96, 0.98, 0.992];

/** At gomoku, `easy` plays like strength 3, `medium` like 10, `hard` like 13, and `expert` like 20 or better. */
export function nearestLevel(strength: number): Level {
  return strength <= 6 ? 'easy' : strength <= 11 ? 'medium' : strength <= 16 ? 'hard' : 'expert';
}

export function skillOf(strength: number, rules: Rules): Skill {
  const steps = STRONGEST - strength;
  const nodes = MOST_NODES / NODES_FACTOR ** steps / (ThreatSearch.plays(rules) ? 1 : SPAN_NODE_COST);
  return {
    care: CARE.at(strength - 1) ?? 1,
    solvedCare: 1 - 0.015 * steps - 0.0007 * steps * steps,
    nodes: Math.max(FEWEST_NODES, Math.round(nodes)),
    slack: 10 + 25 * steps,
  };
}

/** How many plies ahead a player sees on one move: a geometric distribution. */
export function drawHorizon(care: number, random: SeededRandom): number {
  if (care === 1) return Infinity;
  let plies = 0;
  while (random.below(1000) < 1000 * care) plies++;
  return plies;
}
