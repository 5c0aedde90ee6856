import { Bounds } from './table';

/** A move, and what is known of the position after it. */
@unmanaged
export class Move {
  cell: u64;
  /** The threats of the side that plays it. */
  threats: u64;
  hash: u64;
  bounds: Bounds;
  priority: i32;

  get next(): Move {
    return changetype<Move>(changetype<usize>(this) + MOVE_BYTES);
  }
}

const MOVE_BYTES = 32;
const MOST_COLUMNS = 16;
const LISTS = memory.data(64 * MOST_COLUMNS * MOVE_BYTES, 64);

/** The priority of a move that needs no more search. */
export const DONE = i32.MIN_VALUE;

/** The start of a node's list. No two nodes on the search's path have the same number of empty cells. */
export function listFor(empties: i32): Move {
  return changetype<Move>(LISTS + empties * MOST_COLUMNS * MOVE_BYTES);
}

/** One step of a selection sort. The first move usually cuts off, so sorting them all would be wasted. */
export function mostPromising(first: Move, end: Move): Move {
  let best = first;
  let priority = first.priority;
  for (let move = first.next; move !== end; move = move.next) {
    best = select(move, best, move.priority > priority);
    priority = max(priority, move.priority);
  }
  return best;
}
