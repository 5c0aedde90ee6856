import { InarowError, type CallOptions, type Cell, type Puzzle } from '../../client/index.js';
import { startOf, stateAfter, type PuzzleState } from '../../client/puzzle-state.js';
import type { PuzzleAddress } from '../state/router.js';
import { api } from '../state/server.js';
import { savedMoves } from './progress.js';

/** The server may have to mine the puzzle before it judges, and each may first wait for a thread. */
export const TIMEOUT_MS = 20_000;

export interface LoadedPuzzle {
  puzzle: Puzzle;
  start: PuzzleState;
  /** As far as this browser had come. */
  resumed: PuzzleState;
}

export async function loadPuzzle({ seed, variant, winIn }: PuzzleAddress, signal: AbortSignal): Promise<LoadedPuzzle> {
  const [puzzle, { items }] = await Promise.all([
    api().getPuzzle(seed, { variant, winIn }, { signal }),
    api().variants({ signal }),
  ]);
  const [{ rules }] = items.filter(({ name }) => name === puzzle.variant);
  const start = startOf(puzzle, rules);
  const moves = savedMoves(puzzle);
  const resumed = moves.length > 0 && (await attempt({ puzzle, start }, moves, { signal }).catch(unlessInvalid));
  return { puzzle, start, resumed: resumed && isRight(resumed) ? resumed : start };
}

export async function attempt(
  { puzzle: { seed, variant, winIn }, start }: Omit<LoadedPuzzle, 'resumed'>,
  moves: Cell[],
  { signal }: CallOptions,
): Promise<PuzzleState> {
  return stateAfter(start, moves, await api().attemptPuzzle(seed, { variant, winIn, moves }, { signal }));
}

export function isRight({ verdict }: PuzzleState): boolean {
  return verdict === 'right' || verdict === 'solved';
}

/** Storage may hold anything, and then the puzzle starts afresh. */
function unlessInvalid(error: unknown): null {
  if (error instanceof InarowError && error.code === 'invalid-request') return null;
  throw error;
}
