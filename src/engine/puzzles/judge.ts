import type { CellIndex } from '../../rules/board.js';
import { play, type Position } from '../../rules/position.js';
import { bestMove } from '../analyse.js';
import { search } from '../methods.js';
import { Budget } from '../search/budget.js';
import { SeededRandom } from '../seeded-random.js';
import type { VerdictWithLine } from '../verdict.js';
import type { MinedPuzzle } from './mine.js';
import { hasExactPuzzles, Solver } from './solver.js';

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
  const { cell: reply, value, plies, line } = bestIn(position, stop);
  if (value !== 'loss') return { verdict: 'wrong', reply };
  if (plies === null || plies > 2 * movesLeft) return { verdict: 'slower', reply };
  return { verdict: 'right', reply, hint: line.at(1) ?? bestIn(play(position, reply), stop).cell };
}

/** Leaves the prover out, whose nodes are slow and whose table outlasts a search. */
function bestIn(position: Position, stop?: Int32Array): VerdictWithLine {
  const { rules } = position;
  const limits = { nodes: NODES_FOR_ANY_WIN[rules.gravity ? 'gravity' : 'usual'], stop };
  return hasExactPuzzles(rules)
    ? bestMove(position, limits)
    : search(position, limits, new SeededRandom(0, 0)).moves[0];
}
