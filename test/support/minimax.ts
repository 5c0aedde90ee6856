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

/**
 * For marks that stay: the plies to a win (odd) or a loss (even) after each legal move, or null for a draw.
 * It tries everything with the plain rules. `known` may be shared by the positions of one rule set and first side.
 */
export function exhaustively(position, known = new Map()) {
  const key = position.board.map((mark) => mark ?? '.').join('');
  if (!known.has(key)) {
    const pliesAfter = (next) => {
      if (next.result) return next.result.winner ? 1 : null;
      const plies = bestOf(exhaustively(next, known).values());
      return plies && plies + 1;
    };
    known.set(key, new Map(legalMoves(position).map((cell) => [cell, pliesAfter(play(position, cell))])));
  }
  return known.get(key);
}

/** The quickest win, else a draw, else the slowest loss. */
export function bestOf(allPlies) {
  const rank = (plies) => (plies === null ? 0 : plies % 2 === 1 ? 1 / plies : -1 / plies);
  return [...allPlies].reduce((best, plies) => (rank(plies) > rank(best) ? plies : best));
}

export const valueOfPlies = (plies) => (plies === null ? 'draw' : plies % 2 === 1 ? 'win' : 'loss');
