import { LRUCache } from 'lru-cache';
import type { Caller, EnginePool } from '../../engine/pool.js';
import { MOST_WIN_IN, type MinedPuzzle } from '../../engine/puzzles/mine.js';
import { Refusal } from '../../game/refusal.js';
import { rowsOf } from '../../rules/board.js';
import { VARIANTS, type VariantName } from '../../rules/variants.js';
import { toPoint } from '../games/coordinates.js';
import { viewOfMove } from '../games/view.js';
import { fieldError, invalidRequest } from '../refusal.js';
import type { Puzzle } from './types.js';

const LONGEST_SEED = 64;

type PuzzleName = Pick<Puzzle, 'seed' | 'variant' | 'winIn'>;

/** Mines puzzles on the engine's threads. Nothing is stored. */
export class Puzzles {
  /** Everyone asks for the same daily puzzle, so recent ones are kept. */
  private readonly recent = new LRUCache<string, Puzzle>({ max: 200 });

  constructor(private readonly engine: EnginePool) {}

  async get(
    seed: string,
    { variant = 'gomoku', winIn = 3 }: { variant?: VariantName; winIn?: number },
    caller: Caller,
  ) {
    const name = { seed, variant, winIn };
    check(name);
    const key = JSON.stringify(name);
    const known = this.recent.get(key);
    if (known) return known;

    const mined = await this.engine.run('puzzle', { rules: VARIANTS[variant].rules, winIn, seed }, caller);
    if (!mined) throw new Refusal('not-available', 'The games of this seed hold no such puzzle; try another seed.');
    const puzzle = viewOfPuzzle(name, mined);
    this.recent.set(key, puzzle);
    return puzzle;
  }
}

function check({ seed, variant, winIn }: PuzzleName): void {
  const { length } = Array.from(seed);
  if (length > LONGEST_SEED) {
    throw invalidRequest(fieldError('seed', `must have 1 to ${LONGEST_SEED} characters, but has ${length}`));
  }
  const most = MOST_WIN_IN[variant];
  if (winIn > most)
    throw invalidRequest(fieldError('winIn', `must be from 1 to ${most} in ${variant}, but is ${winIn}`));
}

export function viewOfPuzzle(name: PuzzleName, { position, solution }: MinedPuzzle): Puzzle {
  const { rules, first, moves, board } = position;
  const grid = { rules, origin: 1 } as const;
  return {
    ...name,
    first,
    moves: moves.map((move) => viewOfMove(grid, move)),
    board: rowsOf(rules, board),
    solution: solution.map((cell) => toPoint(grid, cell)),
  };
}
