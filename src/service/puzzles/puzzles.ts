import { LRUCache } from 'lru-cache';
import type { Caller, EnginePool } from '../../engine/pool.js';
import { fromSolution } from '../../engine/puzzles/judge.js';
import { MOST_WIN_IN, type MinedPuzzle } from '../../engine/puzzles/mine.js';
import { Refusal } from '../../game/refusal.js';
import { VARIANTS } from '../../rules/variants.js';
import { playOn } from '../games/coordinates.js';
import { fieldError, invalidRequest } from '../refusal.js';
import type { Attempt, AttemptRequest, Puzzle } from './types.js';
import { gridOf, viewOfAttempt, viewOfPuzzle, type PuzzleName } from './view.js';

const LONGEST_SEED = 64;

type PuzzleQuery = Partial<Omit<PuzzleName, 'seed'>>;

/** Mines puzzles and judges attempts, on the engine's threads. Nothing is stored. */
export class Puzzles {
  /** Everyone asks for the same daily puzzle, so recent ones are kept. */
  private readonly recent = new LRUCache<string, MinedPuzzle>({ max: 200 });

  constructor(private readonly engine: EnginePool) {}

  async get(seed: string, query: PuzzleQuery, caller: Caller): Promise<Puzzle> {
    const name = nameOf(seed, query);
    return viewOfPuzzle(name, await this.mine(name, caller));
  }

  async attempt(seed: string, request: AttemptRequest, caller: Caller): Promise<Attempt> {
    const name = nameOf(seed, request);
    const movesLeft = movesLeftAfter(request.moves.length, name.winIn);
    const puzzle = await this.mine(name, caller);
    const position = playOn(gridOf(puzzle.position), puzzle.position, request.moves);
    if (position.result) return viewOfAttempt(position, movesLeft, null);
    const judgement =
      fromSolution(puzzle, position) ?? (await this.engine.run('attempt', { position, movesLeft }, caller));
    return viewOfAttempt(position, movesLeft, judgement);
  }

  private async mine(name: PuzzleName, caller: Caller): Promise<MinedPuzzle> {
    const { seed, variant, winIn } = name;
    const key = JSON.stringify(name);
    const mined =
      this.recent.get(key) ??
      (await this.engine.run('puzzle', { rules: VARIANTS[variant].rules, winIn, seed }, caller));
    if (!mined) throw new Refusal('not-available', 'The games of this seed hold no such puzzle; try another seed.');
    this.recent.set(key, mined);
    return mined;
  }
}

function nameOf(seed: string, { variant = 'gomoku', winIn = 3 }: PuzzleQuery): PuzzleName {
  const { length } = Array.from(seed);
  if (length > LONGEST_SEED) {
    throw invalidRequest(fieldError('seed', `must have 1 to ${LONGEST_SEED} characters, but has ${length}`));
  }
  const most = MOST_WIN_IN[variant];
  if (winIn > most)
    throw invalidRequest(fieldError('winIn', `must be from 1 to ${most} in ${variant}, but is ${winIn}`));
  return { seed, variant, winIn };
}

function movesLeftAfter(plies: number, winIn: number): number {
  if (plies % 2 === 0) {
    throw invalidRequest(
      fieldError('moves', `must begin and end with a move of *, with the replies between, but has ${plies}`),
    );
  }
  const moves = (plies + 1) / 2;
  if (moves > winIn) throw invalidRequest(fieldError('moves', `may have at most ${winIn} of *, but has ${moves}`));
  return winIn - moves;
}
