import type { Game, Move, Rules } from './types.js';

/** A game's `nextToVanish`, for a position of which the server gives only the moves. */
export function oldestMarks(moves: Move[], { maxMarks }: Rules): Game['nextToVanish'] {
  if (maxMarks === null) return [];
  return (['*', '#'] as const).flatMap((side) => moves.filter(({ mark }) => mark === side).at(-maxMarks) ?? []);
}
