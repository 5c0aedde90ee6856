import { MAX_PLY } from '../../search/scores';
import { endSquare, FIRST_SQUARE, isEmpty, marks, MAX_SQUARES, NO_SQUARE, steps } from './grid';
import { lineOf } from './lines';
import { rayOf, rayWith } from './rays';
import { EMPTY, markOf, MAX_REACH, reach, WALL } from './rules';
import { threatsOf } from './threats';

/*
 * The search's board. Every empty square caches its eight rays, and from them its four lines and each side's pattern
 * and threats. A move updates only the squares in its reach, and logs their old values for `undo`.
 */

/** What an empty square sees. It is out of date while the square holds a mark, and right again after `undo`. */
@unmanaged
export class View {
  /** The number of the line along each axis, 16 bits each. */
  lines: u64;
  /** Side 0's pattern (see `threats.ts`) in the low half, and side 1's in the high half. */
  patterns: u32;
  square: i32;
  /** What the square sees in each of the eight directions, as one-byte ray numbers (see `rays.ts`). */
  rays: u64;
}

/** An undo log entry: a square's view and threats before a move, and its new line. */
@unmanaged
export class Change extends View {
  threats: u16;
  newLine: u16;
  axis: u16;
}

/** The state for one ply, kept on a stack so that undoing a move is cheap. */
@unmanaged
export class Frame {
  hash: u64;
  /** The move that led here. */
  move: i32;
  /** Every threat that some square has: side 0's in the low byte, and side 1's in the next. */
  threats: i32;
  /** The move's undo log entries run from the previous frame's `logEnd` to here. The first is the played square's. */
  logEnd: usize;
  /** Whether the network's accumulator includes this move yet. */
  isSummed: bool;
}

/** Extra plies for the trial stones that a foul check places. */
export const MAX_TRIAL_STONES = 256;
const MAX_FRAMES = MAX_PLY + MAX_TRIAL_STONES + 8;
export const CHANGE_SIZE = 32;

const VIEWS = memory.data(MAX_SQUARES * 32, 32);
/** The stack of frames. It starts at ply -1, which holds the move before last. */
const FRAMES = memory.data(MAX_FRAMES * 32, 32);
const LOG = memory.data(MAX_FRAMES * (8 * MAX_REACH + 1) * CHANGE_SIZE, 32);
/** Side 0's threats in the low byte and side 1's in the high byte; none where a square is not empty. */
const THREATS = memory.data(MAX_SQUARES * 2, 16);
const threats = changetype<StaticArray<u16>>(THREATS);

export let side = 0;
export let ply = 0;
export let emptySquares = 0;

export function viewAt(square: i32): View {
  return changetype<View>(VIEWS + square * 32);
}

export function frameAt(atPly: i32): Frame {
  return changetype<Frame>(FRAMES + (atPly + 1) * 32);
}

/** Builds the views and the hash from `marks`, when the host starts a search. `salt` differs by rules and size. */
export function setRoot(sideToMove: i32, lastMove: i32, moveBefore: i32, salt: i32): void {
  side = sideToMove;
  ply = emptySquares = 0;
  memory.fill(THREATS, 0, MAX_SQUARES * 2);
  let hash = scramble(~(<u64>salt)) ^ (side ? TURN_KEY : 0);
  for (let square = FIRST_SQUARE; square < endSquare; square++) {
    if (isEmpty(square)) computeView(square);
    else if (<i32>marks[square] !== WALL) hash ^= keyOf(square, marks[square]);
  }
  frameAt(-1).move = moveBefore;
  startFrame(lastMove, hash, LOG);
}

export function threatsAt(square: i32, ofSide: i32): i32 {
  return load<u8>(THREATS + square * 2 + ofSide);
}

export function shapeAt(square: i32, axis: i32, ofSide: i32): i32 {
  return (viewAt(square).patterns >> (16 * ofSide + 4 * axis)) & 15;
}

export function has(ofSide: i32, wanted: i32): bool {
  return (frameAt(ply).threats & (wanted << (8 * ofSide))) !== 0;
}

/** A bit mask of the 16 squares from `start` that have any `wanted` threat. `wanted` has a byte for each side. */
export function threatsAmong(start: i32, wanted: i32): i32 {
  const mask = i16x8.splat(<i16>wanted);
  const low = i16x8.ne(v128.and(v128.load(THREATS + start * 2), mask), i16x8.splat(0));
  const high = i16x8.ne(v128.and(v128.load(THREATS + start * 2, 16), mask), i16x8.splat(0));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
}

/** The first square past `after` with any of these threats, or `NO_SQUARE`. */
export function find(ofSide: i32, wanted: i32, after: i32 = FIRST_SQUARE - 1): i32 {
  for (let start = after + 1; start < endSquare; start += 16) {
    const found = threatsAmong(start, wanted << (8 * ofSide));
    if (found !== 0) return start + ctz(found);
  }
  return NO_SQUARE;
}

export function play(square: i32): void {
  place(square, side);
}

/** Plays a mark for either side, as a foul check needs. The side to move flips regardless. */
export function place(square: i32, mover: i32): void {
  const before = frameAt(ply);
  let log = before.logEnd;
  logView(log, square);
  log += CHANGE_SIZE;
  marks[square] = <u8>markOf(mover);
  threats[square] = 0;

  // Unrolled and inlined, so that each call has its direction as a constant.
  log = inline.always(updateViews(square, mover, 0, log));
  log = inline.always(updateViews(square, mover, 1, log));
  log = inline.always(updateViews(square, mover, 2, log));
  log = inline.always(updateViews(square, mover, 3, log));
  log = inline.always(updateViews(square, mover, 4, log));
  log = inline.always(updateViews(square, mover, 5, log));
  log = inline.always(updateViews(square, mover, 6, log));
  log = inline.always(updateViews(square, mover, 7, log));

  ply++;
  side ^= 1;
  emptySquares--;
  startFrame(square, before.hash ^ keyOf(square, markOf(mover)) ^ TURN_KEY, log);
}

export function undo(): void {
  const frame = frameAt(ply--);
  side ^= 1;
  emptySquares++;
  marks[frame.move] = <u8>EMPTY;
  for (let log = frameAt(ply).logEnd, end = frame.logEnd; log < end; log += CHANGE_SIZE) {
    const change = changetype<Change>(log);
    const square = change.square;
    copyView(change, viewAt(square));
    threats[square] = change.threats;
  }
}

/** A null move: the other side is to move, on the same board. `undoPass` takes it back. */
export function pass(): void {
  const before = frameAt(ply++);
  side ^= 1;
  startFrame(NO_SQUARE, before.hash ^ TURN_KEY, before.logEnd);
}

export function undoPass(): void {
  ply--;
  side ^= 1;
}

/** Updates the squares in one direction from a move, and returns the undo log's new end. */
function updateViews(square: i32, mover: i32, direction: i32, log: usize): usize {
  const axis = direction >> 1;
  const step = direction & 1 ? -steps[axis] : steps[axis];
  for (let distance = 1, passed = 0, last = reach; distance <= last && passed !== WALL; distance++) {
    square += step;
    passed |= marks[square];
    if (!isEmpty(square)) continue;
    inline.always(logView(log, square));

    const view = viewAt(square);
    const rays = changetype<usize>(view) + offsetof<View>('rays');
    const ray = rayWith(load<u8>(rays + direction), distance, mover);
    const line = inline.always(lineOf(ray, load<u8>(rays + (direction ^ 1))));
    const patterns = (view.patterns & ~(0x000f000f << (4 * axis))) | (line.shapes << (4 * axis));
    store<u8>(rays + direction, ray);
    store<u16>(changetype<usize>(view) + offsetof<View>('lines') + 2 * axis, line.number);
    view.patterns = patterns;
    threats[square] = <u16>inline.always(threatsOf(patterns));

    changetype<Change>(log).newLine = <u16>line.number;
    changetype<Change>(log).axis = <u16>axis;
    log += CHANGE_SIZE;
  }
  return log;
}

function startFrame(move: i32, hash: u64, logEnd: usize): void {
  let all = i16x8.splat(0);
  for (let at = THREATS + FIRST_SQUARE * 2, end = THREATS + endSquare * 2; at < end; at += 32) {
    all = v128.or(all, v128.or(v128.load(at), v128.load(at, 16)));
  }
  let folded = i64x2.extract_lane(all, 0) | i64x2.extract_lane(all, 1);
  folded |= folded >>> 32;

  const frame = frameAt(ply);
  frame.threats = (<i32>(folded | (folded >>> 16))) & 0xffff;
  frame.move = move;
  frame.hash = hash;
  frame.logEnd = logEnd;
  frame.isSummed = false;
}

function logView(log: usize, square: i32): void {
  const change = changetype<Change>(log);
  copyView(viewAt(square), change);
  change.threats = threats[square];
}

function copyView(source: View, target: View): void {
  v128.store(changetype<usize>(target), v128.load(changetype<usize>(source)));
  target.rays = source.rays;
}

function computeView(square: i32): void {
  const view = viewAt(square);
  view.rays = view.lines = 0;
  view.patterns = 0;
  view.square = square;
  for (let axis = 0; axis < 4; axis++) {
    const back = rayFrom(square, -steps[axis]);
    const forth = rayFrom(square, steps[axis]);
    const line = lineOf(back, forth);
    view.rays |= (<u64>(back | (forth << 8))) << (16 * axis);
    view.lines |= (<u64>line.number) << (16 * axis);
    view.patterns |= line.shapes << (4 * axis);
  }
  threats[square] = <u16>threatsOf(view.patterns);
  emptySquares++;
}

function rayFrom(square: i32, step: i32): i32 {
  let squares = 0;
  for (let shift = 0; shift < 2 * reach; shift += 2) {
    if (<i32>marks[square] !== WALL) square += step;
    squares |= (<i32>marks[square]) << shift;
  }
  return rayOf(squares);
}

/* Zobrist hashing: a position's hash is the XOR of a random key for each mark, and one for the turn. */

const TURN_KEY: u64 = 0x9e3779b97f4a7c15;

function keyOf(square: i32, mark: i32): u64 {
  return scramble(square * 4 + mark);
}

/** SplitMix64's output function: every input bit flips about half of the output bits. */
export function scramble(value: u64): u64 {
  value = (value + 1) * TURN_KEY;
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}
