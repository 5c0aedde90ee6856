import type { CallOptions, Cell, Game, Puzzle } from '../../client/index.js';
import { isSameCell } from '../model/scene.js';
import type { PuzzleAddress } from '../state/router.js';
import { api } from '../state/server.js';

/* The page knows no rules, so each position of a puzzle is a game against the expert, which the server judges. */

/** An attempt waits for the expert's reply and then for an analysis, and each may first wait for a thread. */
export const TIMEOUT_MS = 20_000;
/** The API promises that an analysis of this length proves a puzzle's win. */
const PROOF_MS = 1000;

export interface Attempt {
  /** The position after the move and the computer's reply. */
  game: Game;
  /** Whether the game is won, or can still be won by force. */
  isRight: boolean;
  /** A winning move in that position, for the hint. */
  best: Cell | null;
}

/** The seed is the date where the player is, so the puzzle changes at their midnight. */
export function todaysPuzzle(): PuzzleAddress {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return { variant: 'gomoku', winIn: 3, seed: local.toISOString().slice(0, 'YYYY-MM-DD'.length) };
}

export async function loadPuzzle({ seed, variant, winIn }: PuzzleAddress, signal: AbortSignal) {
  const puzzle = await api().getPuzzle(seed, { variant, winIn }, { signal });
  return { puzzle, start: await gameAfter(puzzle, puzzle.moves, { signal }) };
}

/** Plays `cell` in a copy of `from`, so that a wrong move needs no undoing. */
export async function attempt(puzzle: Puzzle, from: Game, cell: Cell, options: CallOptions): Promise<Attempt> {
  const game = await gameAfter(puzzle, [...from.moves, cell], options);
  if (game.status !== 'C') return { game, isRight: game.status === '*', best: null };

  const played = game.moves.slice(puzzle.moves.length);
  const followed = puzzle.solution.findIndex((move, index) => !isSameCell(move, played.at(index)));
  if (followed === played.length) return { game, isRight: true, best: puzzle.solution[followed] };
  const { value, best } = await api().analyseGame(game.id, { thinkMs: PROOF_MS }, { signal: options.signal });
  // The solution's own move is right, even if the expert finds a defence that takes longer to refute.
  return { game, isRight: value === 'win' || followed === played.length - 1, best };
}

function gameAfter({ variant, first }: Puzzle, moves: Cell[], options: CallOptions): Promise<Game> {
  return api().createGame(
    { variant, first, moves: moves.map(({ row, col }) => ({ row, col })), level: 'expert' },
    options,
  );
}
