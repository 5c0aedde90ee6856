import type { Level } from '../rules/level.js';

/** The named level that plays most like a strength from 1 to 20. */
export function nearestLevel(strength: number): Level {
  return strength <= 2
    ? 'random'
    : strength <= 7
      ? 'easy'
      : strength <= 12
        ? 'medium'
        : strength <= 16
          ? 'hard'
          : 'expert';
}
