import { legalMoves, lineMadeBy, play } from '../../src/rules/position.js';

/** Whether the side to move can force a win within `plies`, by trying everything with the plain rules. */
export function winsWithin(position, plies) {
  if (plies < 1) return false;
  const moves = legalMoves(position);
  if (moves.some((cell) => lineMadeBy(position, position.next, cell))) return true;
  return plies >= 3 && moves.some((cell) => moveWinsWithin(position, cell, plies));
}

export function moveWinsWithin(position, cell, plies) {
  const next = play(position, cell);
  if (next.result) return next.result.winner !== null;
  return legalMoves(next).every((reply) => winsWithin(play(next, reply), plies - 2));
}

/** The plies to a win (odd) or a loss (even) after playing `cell`, or null if neither comes within `limit`. */
export function pliesByMinimax(position, cell, limit) {
  for (let plies = 1; plies <= limit; plies++) {
    if (plies % 2 === 1 ? moveWinsWithin(position, cell, plies) : winsWithin(play(position, cell), plies - 1))
      return plies;
  }
  return null;
}
