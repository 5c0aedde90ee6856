import type { Judgement } from '../../engine/puzzles/judge.js';
import type { MinedPuzzle } from '../../engine/puzzles/mine.js';
import { rowsOf } from '../../rules/board.js';
import { legalMoves, play, type Position } from '../../rules/position.js';
import { toPoint, type Grid } from '../games/coordinates.js';
import { legalRows, viewOfMove } from '../games/view.js';
import type { Attempt, Puzzle } from './types.js';

export type PuzzleName = Pick<Puzzle, 'seed' | 'variant' | 'winIn'>;

export function gridOf({ rules }: Position): Grid {
  return { rules, origin: 1 };
}

export function viewOfPuzzle(name: PuzzleName, { position, solution }: MinedPuzzle): Puzzle {
  const grid = gridOf(position);
  return {
    ...name,
    first: position.first,
    moves: position.moves.map((move) => viewOfMove(grid, move)),
    board: rowsOf(position.rules, position.board),
    solution: solution.map((cell) => toPoint(grid, cell)),
    legal: legalRows(position, legalMoves(position)),
  };
}

/** `position` is after the move that was judged. `judgement` is null if that ended the game. */
export function viewOfAttempt(position: Position, movesLeft: number, judgement: Judgement | null): Attempt {
  const grid = gridOf(position);
  const after = judgement ? play(position, judgement.reply) : position;
  return {
    verdict: judgement?.verdict ?? (position.result?.winner === '*' ? 'solved' : 'wrong'),
    movesLeft,
    reply: judgement && viewOfMove(grid, after.moves[position.moves.length]),
    hint: judgement?.verdict === 'right' ? toPoint(grid, judgement.hint) : null,
    board: rowsOf(after.rules, after.board),
    legal: legalRows(after, legalMoves(after)),
  };
}
