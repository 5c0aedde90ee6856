import type { Attempt, Cell, Game, Puzzle, Rules } from './types.js';
import { oldestMarks } from './vanishing.js';

/** A puzzle as it stands during a try, for the page and the terminal. The server judges; this only keeps its answers. */
export interface PuzzleState
  extends Omit<Attempt, 'verdict'>, Pick<Game, 'rules' | 'first' | 'moves' | 'nextToVanish'> {
  /** Null at the start. */
  verdict: Attempt['verdict'] | null;
}

export function startOf({ winIn, first, moves, board, legal, solution }: Puzzle, rules: Rules): PuzzleState {
  const start = { verdict: null, movesLeft: winIn, reply: null, hint: solution[0], board, legal };
  return { ...start, rules, first, moves, nextToVanish: oldestMarks(moves, rules) };
}

/** The `moves` of the attempt that plays `cell`. */
export function movesToTry(puzzle: Puzzle, state: PuzzleState, cell: Cell): Cell[] {
  return [...state.moves.slice(puzzle.moves.length), cell].map(({ row, col }) => ({ row, col }));
}

/** The state after `tried`, the `moves` of an attempt, and the server's answer to them. */
export function stateAfter(start: PuzzleState, tried: Cell[], answer: Attempt): PuzzleState {
  const moves = [...start.moves];
  for (const [ply, cell] of tried.entries()) {
    const mark = ply % 2 === 0 ? '*' : '#';
    const oldest = oldestMarks(moves, start.rules).find((each) => each.mark === mark);
    moves.push({ ...cell, mark, removed: oldest ?? null });
  }
  if (answer.reply) moves.push(answer.reply);
  const isOver = answer.legal.every((row) => !row.includes('+'));
  return { ...start, ...answer, moves, nextToVanish: isOver ? [] : oldestMarks(moves, start.rules) };
}

/**
 * Whether the server has turned down its own hint. Off the solution, a search may fail to prove it again. The try must
 * then start afresh, from where hints always lead to the end.
 */
export function isDeadEnd({ hint }: PuzzleState, played: Cell, { verdict }: Pick<PuzzleState, 'verdict'>): boolean {
  return (verdict === 'slower' || verdict === 'wrong') && played.row === hint?.row && played.col === hint.col;
}
