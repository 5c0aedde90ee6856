import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { bestMove } from '../analyse.js';
import { Budget } from '../search/budget.js';
import type { MinedPuzzle } from './mine.js';
import { Solver } from './solver.js';

/** `hint` is the next right move after the reply. */
export type Judgement =
  { verdict: 'right'; reply: CellIndex; hint: CellIndex } | { verdict: 'slower' | 'wrong'; reply: CellIndex };

/** The budget for proving a win within the moves that are left. */
const NODES_FOR_RIGHT = 500_000;
/** The budget for proving any win. The solver of gravity searches far more nodes in the same time. */
const NODES_FOR_ANY_WIN = { usual: 60_000, gravity: 2_000_000 };

/** The judgement on an unfinished `position`, if the puzzle's own solution leads to it. That needs no search. */
export function fromSolution({ position: start, solution }: MinedPuzzle, position: Position): Judgement | null {
  const played = position.moves.slice(start.moves.length);
  if (played.some(({ cell }, ply) => cell !== solution[ply])) return null;
  return { verdict: 'right', reply: solution[played.length], hint: solution[played.length + 1] };
}

/** Judges the move that led to an unfinished `position`. Only nodes limit its searches, so it always says the same. */
export function judgeAttempt(position: Position, movesLeft: number, stop?: Int32Array): Judgement {
  const inTime = new Solver(new Budget({ nodes: NODES_FOR_RIGHT, stop })).longestDefence(position, movesLeft);
  if (inTime) return { verdict: 'right', reply: inTime[0], hint: inTime[1] };
  const nodes = NODES_FOR_ANY_WIN[position.rules.gravity ? 'gravity' : 'usual'];
  const { cell: reply, value, plies, line } = bestMove(position, { nodes, stop });
  if (value !== 'loss') return { verdict: 'wrong', reply };
  const isInTime = plies !== null && plies <= 2 * movesLeft && line.length > 1;
  return isInTime ? { verdict: 'right', reply, hint: line[1] } : { verdict: 'slower', reply };
}
