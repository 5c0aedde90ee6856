import { isSpent, tick } from '../../threats/wasm/budget';
import { allCells, firstOf, playableCells } from './bitboard';
import { followUpBound } from './follow-up';
import { safeMoves, threatsOf } from './lines';
import { DONE, listFor, Move, mostPromising } from './move-list';
import { priorityByLines, priorityByThreats } from './ordering';
import { winWith } from './scores';
import { hashOf, lowerBound, probe, save, upperBound, withLowerBound, withUpperBound } from './table';

/** After a search that reached its goal, a move that does so. */
export let provingMove: u64 = 0;

function reached(score: i32, cell: u64): i32 {
  provingMove = cell;
  return score;
}

/**
 * Fail-soft negamax with a null window: does the mover score at least `goal`? A result of `goal` or more is a lower
 * bound on the score, and a smaller one is an upper bound.
 *
 * The mover must have no win at once, and `moves` are its safe moves, of which there must be one.
 */
export function search(
  mover: u64,
  opponent: u64,
  moverThreats: u64,
  opponentThreats: u64,
  moves: u64,
  empties: i32,
  goal: i32,
): i32 {
  if (tick()) return 0;
  // After a safe move, the opponent needs two more to win.
  const least = -winWith(empties - 3);
  if (least >= goal) return reached(least, firstOf(moves));
  if (empties <= 2) return 0;

  const occupied = mover | opponent;
  const empty = allCells ^ occupied;
  /** The most that the mover can score, unless a move leaves no safe reply. */
  const most = winWith(empties - 4);
  const first = listFor(empties);
  let end = first;

  // First, look for a move that reaches the goal with no search.
  for (; moves; moves &= moves - 1) {
    const cell = firstOf(moves);
    const threats = inline.always(threatsOf(mover | cell, empty ^ cell));
    const playable = playableCells(occupied | cell);
    const replies = inline.always(safeMoves(playable, threats));
    if (!replies) return reached(winWith(empties - 2), cell);
    if (most < goal) continue;
    const bound = followUpBound(mover | cell, opponent, empty ^ cell, playable, threats, goal);
    if (bound >= goal) return reached(bound, cell);

    end.cell = cell;
    end.threats = threats;
    end.priority = priorityByThreats(cell, empties, moverThreats, opponentThreats, threats, playable, replies);
    end = end.next;
  }
  if (most < goal) return most;

  // Then ask the table about every move (enhanced transposition cutoffs). In a loop of their own, the reads overlap.
  for (let move = first; move !== end; move = move.next) {
    const cell = move.cell;
    const hash = inline.always(hashOf(opponent, occupied | cell, empties - 1));
    move.hash = hash;
    move.bounds = inline.always(probe(hash, empties - 1));
  }
  let best = least;
  let movesLeft = 0;
  for (let move = first; move !== end; move = move.next) {
    if (-upperBound(move.bounds) >= goal) return reached(-upperBound(move.bounds), move.cell);
    if (-lowerBound(move.bounds) >= goal) movesLeft++;
    else {
      best = max(best, -lowerBound(move.bounds));
      move.priority = DONE;
    }
  }

  // Last, search the moves that are still in doubt.
  if (movesLeft > 1) addLinePriorities(first, end, mover, opponent, empty);
  for (; movesLeft > 0; movesLeft--) {
    const move = mostPromising(first, end);
    move.priority = DONE;
    const cell = move.cell;
    const threats = move.threats;
    const replies = inline.always(safeMoves(playableCells(occupied | cell), threats));
    const reply = search(opponent, mover | cell, opponentThreats & ~cell, threats, replies, empties - 1, 1 - goal);
    if (isSpent) return 0;

    const isGoal = -reply >= goal;
    save(move.hash, empties - 1, isGoal ? withUpperBound(move.bounds, reply) : withLowerBound(move.bounds, reply));
    if (isGoal) return reached(-reply, cell);
    best = max(best, -reply);
  }
  return best;
}

function addLinePriorities(first: Move, end: Move, mover: u64, opponent: u64, empty: u64): void {
  for (let move = first; move !== end; move = move.next) {
    if (move.priority !== DONE) move.priority += priorityByLines(move.cell, mover, opponent, empty);
  }
}
