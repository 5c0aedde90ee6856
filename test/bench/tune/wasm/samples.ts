import { frameAt, has, side, viewAt } from '../../../../src/engine/threats/wasm/board';
import { isForbidden } from '../../../../src/engine/threats/wasm/fouls';
import { evidentWin, NO_WIN, winByFours } from '../../../../src/engine/threats/wasm/fours';
import { endSquare, FIRST_SQUARE, isEmpty, MAX_SQUARES } from '../../../../src/engine/threats/wasm/grid';
import { colOf, NO_SQUARE, rowOf, squareOf } from '../../../../src/engine/threats/wasm/grid';
import { MAX_LINES, seesMark } from '../../../../src/engine/threats/wasm/lines';
import { MoveList } from '../../../../src/engine/threats/wasm/move-list';
import { addDefences, addNearMoves, isThreatened } from '../../../../src/engine/threats/wasm/moves';
import { threatsForMover } from '../../../../src/engine/threats/wasm/network';
import { MAKES_FIVE } from '../../../../src/engine/threats/wasm/threats';
import { featureOf, FEATURES_OF_LINE, proximityOf } from '../../../../src/engine/threats/wasm/weights';

/* Turns the core's board into what the network sees of it, in a form that outlasts the board and its rules. */

/** An empty square that sees a mark. */
@unmanaged
export class Spot {
  /** Four rows, 16 bits each. A row stands for one line under one set of rules. */
  rows: u64;
  lastMovePull: u8;
  ownMovePull: u8;
  isMove: bool;
  isBest: bool;
}

const SAMPLE_SIZE = 16;
const SPOT_SIZE = 12;

/** A position and what the network should make of it. Its spots follow it in memory. */
@unmanaged
export class Sample {
  /** The share of a point that the side to move can expect. */
  target: f32;
  threats: i32;
  spots: i32;
  side: u8;
  teachesMove: bool;

  spot(index: i32): Spot {
    return changetype<Spot>(changetype<usize>(this) + SAMPLE_SIZE + index * SPOT_SIZE);
  }
}

export const MAX_ROWS = 1 << 16;
/** By row, viewpoint and which. */
export const featuresOfRow = new StaticArray<u16>(MAX_ROWS * 2 * FEATURES_OF_LINE);
const rowOfLine = new StaticArray<u16>(MAX_LINES);
let rowCount = 1;

const isMove = new StaticArray<bool>(MAX_SQUARES);
const draft = changetype<Sample>(heap.alloc(SAMPLE_SIZE + MAX_SQUARES * SPOT_SIZE));

/** To be called when the rules of a line change, since the core then numbers its lines anew. */
export function startRows(): void {
  rowOfLine.fill(0);
}

/** The sample of the root, or null if the search would settle it without the network. `bestCell` may be -1. */
export function takeSample(target: f32, bestCell: i32): Sample | null {
  if (has(0, MAKES_FIVE) || has(1, MAKES_FIVE) || evidentWin() !== NO_WIN || winByFours() !== NO_WIN) return null;
  markMoves();
  draft.target = target;
  draft.threats = threatsForMover();
  draft.spots = 0;
  draft.side = <u8>side;
  draft.teachesMove = false;
  for (let square = FIRST_SQUARE; square < endSquare; square++) {
    const lines = viewAt(square).lines;
    if (!isEmpty(square) || !seesMark(lines)) continue;
    const spot = draft.spot(draft.spots++);
    spot.rows = 0;
    for (let shift = 0; shift < 64; shift += 16) spot.rows |= (<u64>rowFor((<i32>(lines >> shift)) & 0xffff)) << shift;
    spot.lastMovePull = <u8>pullBetween(frameAt(0).move, square);
    spot.ownMovePull = <u8>pullBetween(frameAt(-1).move, square);
    spot.isMove = isMove[square];
    spot.isBest = spot.isMove && square === squareOf(bestCell);
    if (spot.isBest) draft.teachesMove = true;
  }
  const size = SAMPLE_SIZE + draft.spots * SPOT_SIZE;
  const sample = heap.alloc(size);
  memory.copy(sample, changetype<usize>(draft), size);
  return changetype<Sample>(sample);
}

function markMoves(): void {
  const list = MoveList.at(0);
  if (isThreatened()) addDefences(list);
  else addNearMoves(list);
  isMove.fill(false);
  for (let square = list.take(); square !== NO_SQUARE; square = list.take()) isMove[square] = !isForbidden(square);
}

function pullBetween(move: i32, square: i32): i32 {
  return move === NO_SQUARE ? 0 : proximityOf(rowOf(square) - rowOf(move), colOf(square) - colOf(move));
}

function rowFor(line: i32): i32 {
  if (rowOfLine[line] !== 0) return rowOfLine[line];
  // Only games under many different rules could have so many.
  if (rowCount === MAX_ROWS) unreachable();
  for (let i = 0; i < 2 * FEATURES_OF_LINE; i++) {
    featuresOfRow[rowCount * 2 * FEATURES_OF_LINE + i] = <u16>(
      featureOf(line, i / FEATURES_OF_LINE, i % FEATURES_OF_LINE)
    );
  }
  rowOfLine[line] = <u16>rowCount;
  return rowCount++;
}
