import type { Cell, Puzzle } from '../../client/index.js';
import type { PuzzleAddress } from '../state/router.js';
import { loadList, loadStored, saveStored } from '../state/storage.js';

/* What this browser remembers of puzzles. */

const MOST_REMEMBERED = 30;
const DAY_MS = 86_400_000;

interface Progress {
  /** Has the board too, since another release may give the seed another puzzle. */
  key: string;
  /** The `moves` of the last right attempt. */
  moves: Cell[];
  isSolved: boolean;
}

interface Streak {
  lastDay: string;
  days: number;
}

/** The seed is the date where the player is, so the puzzle changes at their midnight. */
export function todaysPuzzle(): PuzzleAddress {
  const now = new Date();
  return { variant: 'gomoku', winIn: 3, seed: dateOf(now.getTime() - now.getTimezoneOffset() * 60_000) };
}

export function savedMoves(puzzle: Puzzle): Cell[] {
  const moves = progressOf(puzzle)?.moves;
  return Array.isArray(moves) ? moves : [];
}

/** A solved puzzle stays solved, even while it is tried again. */
export function saveProgress(puzzle: Puzzle, moves: Cell[], isSolved: boolean): void {
  if (progressOf(puzzle)?.isSolved) return;
  const key = keyOf(puzzle);
  const others = loadList<Progress>('puzzles', 'key').filter((each) => each.key !== key);
  saveStored('puzzles', [{ key, moves, isSolved }, ...others].slice(0, MOST_REMEMBERED));
}

export function recordSolvedDay(day: string): void {
  const { lastDay, days } = loadStreak();
  if (day > lastDay) saveStored('streak', { lastDay: day, days: lastDay === dayBefore(day) ? days + 1 : 1 });
}

/** The days in a row whose puzzle was solved. It is not broken until a whole day has been missed. */
export function daysInARow(): number {
  const { lastDay, days } = loadStreak();
  return lastDay >= dayBefore(todaysPuzzle().seed) ? days : 0;
}

function loadStreak(): Streak {
  const { lastDay, days } = (loadStored('streak') ?? {}) as Partial<Record<keyof Streak, unknown>>;
  return typeof lastDay === 'string' && typeof days === 'number' ? { lastDay, days } : { lastDay: '', days: 0 };
}

function progressOf(puzzle: Puzzle): Progress | undefined {
  return loadList<Progress>('puzzles', 'key').find(({ key }) => key === keyOf(puzzle));
}

function keyOf({ variant, winIn, seed, board }: Puzzle): string {
  return [variant, winIn, seed, ...board].join('/');
}

function dayBefore(day: string): string {
  return dateOf(Date.parse(day) - DAY_MS);
}

function dateOf(utcMs: number): string {
  return new Date(utcMs).toISOString().slice(0, 'YYYY-MM-DD'.length);
}
