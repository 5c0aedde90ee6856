import { cols, count, evenRows, rows, stride } from './bitboard';
import { linesThrough, linesWithin } from './lines';

/* Move ordering. The weights minimise the nodes searched on random positions, and never change a result. */

const THREAT = 100;
/** More for a threat on the rows that its side gets when the board fills up. */
const THREAT_ON_OWN_ROW = 140;
/** A move that makes a threat two cells above itself, so that the opponent cannot answer on top of it. */
const THREAT_TWO_ABOVE = 180;
const FORCES_A_BLOCK = 260;
/** A move under one's own threat, which lets the opponent block it. */
const WASTES_A_THREAT = -260;
const SAFE_REPLY = -45;
const COLUMN_FROM_EDGE = 13;

/* For each line through the move, vertical ones aside. */

const OPEN_LINE = 17;
/** More if it already has a stone of the mover. */
const EXTENDS_A_LINE = 35;
const BLOCKS_A_LINE = 33;

/** The part of the priority that depends on the cell alone, by its bit. */
const CELL_PRIORITIES = memory.data(64 * 4);

export function rateCells(): void {
  for (let col = 0; col < cols; col++) {
    const priority = COLUMN_FROM_EDGE * min(col, cols - 1 - col);
    for (let row = 0; row < rows; row++) store<i32>(CELL_PRIORITIES + 4 * (col * <i32>stride + row), priority);
  }
}

export function priorityByLines(cell: u64, mover: u64, opponent: u64, empty: u64): i32 {
  return (
    load<i32>(CELL_PRIORITIES + 4 * <i32>ctz(cell)) +
    inline.always(priorityAlong(stride - 1, cell, mover, opponent, empty)) +
    inline.always(priorityAlong(stride, cell, mover, opponent, empty)) +
    inline.always(priorityAlong(stride + 1, cell, mover, opponent, empty))
  );
}

function priorityAlong(step: u64, cell: u64, mover: u64, opponent: u64, empty: u64): i32 {
  const lines = linesThrough(cell, step);
  const open = lines & linesWithin(mover | empty, step);
  const extended = open & linesThrough(mover, step);
  const blocked = lines & linesWithin(opponent | empty, step) & linesThrough(opponent, step);
  return OPEN_LINE * count(open) + EXTENDS_A_LINE * count(extended) + BLOCKS_A_LINE * count(blocked);
}

/** `threats`, `playable` and `replies` are those after the move. */
export function priorityByThreats(
  cell: u64,
  empties: i32,
  earlierThreats: u64,
  opponentThreats: u64,
  threats: u64,
  playable: u64,
  replies: u64,
): i32 {
  // A threat just above one of the opponent's is hardly ever played.
  const lasting = threats & ~playable & ~(opponentThreats << 1);
  const ownRows = empties & 1 ? evenRows : ~evenRows;
  let priority = THREAT * count(lasting) + THREAT_ON_OWN_ROW * count(lasting & ownRows) + SAFE_REPLY * count(replies);
  if (threats & (cell << 2)) priority += THREAT_TWO_ABOVE;
  if (threats & playable) priority += earlierThreats & playable ? WASTES_A_THREAT : FORCES_A_BLOCK;
  return priority;
}
