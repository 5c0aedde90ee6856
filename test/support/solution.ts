import { solve } from '../../src/engine/methods.js';

/** What an exact solver makes of a position with no limits, or null if none takes it. */
export const solutionOf = (position) => solve(position, {}).solution;
