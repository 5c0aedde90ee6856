import type { Level } from '../rules/level.js';
import type { Rules } from '../rules/rules.js';
import { DEFAULT_THINK_MS, type InstantLevel } from './levels.js';
import { isSolvedBoard, searchMethodFor } from './methods.js';
import type { Limits } from './search/budget.js';

export interface Computer {
  level: Level;
  seed: number;
  thinkMs: number | null;
  /** From 1 to 20. When set, it overrides `level` and `thinkMs`. */
  strength?: number | null;
}

/** How a level or a strength plays. Check any change with `npm run bench:engine -- --part levels strengths child`. */
export interface Skill {
  /** The chance of seeing each further ply. It is drawn again for every move, so threats are overlooked at times. */
  care: number;
  /**
   * In place of `care` where a solver has the answer: how many plies the player sees, one of these at random. 3 makes a
   * fork, 4 also stops one, and 6 sees every loss in classic.
   */
  horizons?: number[];
  limits: Limits;
  /** The limits for a whole turn of swap2. */
  swap2Limits: Limits;
  /** A move up to this many points worse than the best may be played, so that games vary. 0 is full strength. */
  slack: number;
}

const LEVELS: Record<'medium' | 'hard', Skill> = {
  medium: { care: 1, horizons: [3, 4, 4], limits: { nodes: 64, depth: 1 }, swap2Limits: { nodes: 1000 }, slack: 220 },
  hard: { care: 1, horizons: [4, 6], limits: { nodes: 400 }, swap2Limits: { nodes: 10_000 }, slack: 150 },
};

const STRONGEST = 20;
const NODES = { most: 200_000, fewest: 64, fewestInSwap2: 1000 };
/** Each strength searches this many times the nodes of the one below. */
const NODES_FACTOR = 2.45;
/** `care` from strength 1 up. Higher strengths overlook nothing, and differ in their search. */
const CARE = [0.25, 0.46, 0.62, 0.74, 0.83, 0.89, 0.93, 0.96, 0.98, 0.992];

/** At gomoku, `easy` plays like strength 3, `medium` like 10, `hard` like 13, and `expert` like 20 or better. */
export function nearestLevel(strength: number): Level {
  return strength <= 6 ? 'easy' : strength <= 11 ? 'medium' : strength <= 16 ? 'hard' : 'expert';
}

export function isInstant(skill: Skill | Level): skill is InstantLevel {
  return skill === 'random' || skill === 'easy';
}

/** The computer's skill, or the name of a level that needs no search. */
export function skillOf({ level, thinkMs, strength }: Computer, rules: Rules): Skill | InstantLevel {
  if (strength) return skillAt(strength, rules);
  if (isInstant(level)) return level;
  if (level !== 'expert') return LEVELS[level];
  const limits = { ms: thinkMs ?? DEFAULT_THINK_MS };
  return { care: 1, horizons: [Infinity], limits, swap2Limits: limits, slack: 0 };
}

function skillAt(strength: number, rules: Rules): Skill {
  const steps = STRONGEST - strength;
  const nodes = Math.round(NODES.most / NODES_FACTOR ** steps / searchMethodFor(rules).nodeCost);
  return {
    // A solved board needs no search, so there care alone must set all the strengths apart.
    care: isSolvedBoard(rules) ? 1 - 0.015 * steps - 0.0007 * steps * steps : (CARE.at(strength - 1) ?? 1),
    limits: { nodes: Math.max(NODES.fewest, nodes) },
    swap2Limits: { nodes: Math.max(NODES.fewestInSwap2, nodes) },
    slack: 10 + 25 * steps,
  };
}
