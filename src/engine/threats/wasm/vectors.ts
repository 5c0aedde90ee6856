import { Change, CHANGE_SIZE, frameAt } from './board';
import { addFeature } from './layers';
import { lineCount, MAX_LINES, seesMark } from './lines';
import { CHANNELS, featureOf, FEATURES_OF_LINE, WIDTH } from './weights';

/*
 * The network's vectors for lines and squares, quantised to 16 bits. A vector is passed by address, and its first half
 * is side 0's viewpoint. It fills four SIMD registers, and `at` is the byte offset of one. Hot loops are unrolled by
 * hand, since the compiler unrolls none.
 */

export const VECTOR_SIZE = WIDTH * 2;
/** The accumulator has 32-bit lanes, since a sum over a large board overflows 16. */
export const SUMS_SIZE = WIDTH * 4;
/** The quantisation scale: the integer that stands for 1.0 in a line's vector. */
export const LINE_UNIT: f32 = 128;

const LINE_VECTORS = memory.data(MAX_LINES * VECTOR_SIZE, 64);
const FLOATS = memory.data(WIDTH * 4, 16);
let linesWithVectors = 0;

export function resetVectors(): void {
  linesWithVectors = 0;
}

/** Computes the vectors of lines that were numbered since the last call. */
export function buildNewVectors(): void {
  for (; linesWithVectors < lineCount; linesWithVectors++) {
    memory.fill(FLOATS, 0, WIDTH * 4);
    for (let viewpoint = 0; viewpoint < 2; viewpoint++) {
      for (let which = 0; which < FEATURES_OF_LINE; which++) {
        addFeature(FLOATS + viewpoint * CHANNELS * 4, featureOf(linesWithVectors, viewpoint, which));
      }
    }
    for (let at = 0; at < VECTOR_SIZE; at += 16) {
      v128.store(LINE_VECTORS + linesWithVectors * VECTOR_SIZE + at, quantise(FLOATS + 2 * at, LINE_UNIT));
    }
  }
}

/** Quantises eight floats to 16 bits, scaled by `unit`. */
export function quantise(floats: usize, unit: f32): v128 {
  const low = f32x4.nearest(f32x4.mul(v128.load(floats), f32x4.splat(unit)));
  const high = f32x4.nearest(f32x4.mul(v128.load(floats, 16), f32x4.splat(unit)));
  return i16x8.narrow_i32x4_s(i32x4.trunc_sat_f32x4_s(low), i32x4.trunc_sat_f32x4_s(high));
}

/** Adds a square's vector to `sums`. Squares that see no mark are skipped, so the weights suit any board size. */
export function addSquare(sums: usize, lines: u64, sign: i16): void {
  if (!seesMark(lines)) return;
  for (let at = 0; at < VECTOR_SIZE; at += 16) {
    const vector = inline.always(squareVector(lines, at));
    addWide(sums, sums, at, i16x8.mul(vector, i16x8.splat(sign)));
  }
}

/** Sets `sums` to the accumulator `before` plus the changes that the undo log holds for the move that led to `ply`. */
export function addMove(sums: usize, before: usize, ply: i32): void {
  let first = i16x8.splat(0);
  let second = i16x8.splat(0);
  let third = i16x8.splat(0);
  let fourth = i16x8.splat(0);
  const start = frameAt(ply - 1).logEnd;
  for (let log = start + CHANGE_SIZE, end = frameAt(ply).logEnd; log < end; log += CHANGE_SIZE) {
    const change = changetype<Change>(log);
    // Rotate, so that the changed line comes first.
    const lines = rotr<u64>(change.lines, 16 * change.axis);
    const newLine = change.newLine;
    first = i16x8.add(first, inline.always(gainOf(lines, newLine, 0)));
    second = i16x8.add(second, inline.always(gainOf(lines, newLine, 16)));
    third = i16x8.add(third, inline.always(gainOf(lines, newLine, 32)));
    fourth = i16x8.add(fourth, inline.always(gainOf(lines, newLine, 48)));
  }
  addWide(sums, before, 0, first);
  addWide(sums, before, 16, second);
  addWide(sums, before, 32, third);
  addWide(sums, before, 48, fourth);
  addSquare(sums, changetype<Change>(start).lines, -1);
}

/** The dot product of a square's vector and another. */
export function dotWithSquare(lines: u64, other: usize): i32 {
  let sum = i32x4.dot_i16x8_s(inline.always(squareVector(lines, 0)), v128.load(other));
  sum = i32x4.add(sum, i32x4.dot_i16x8_s(inline.always(squareVector(lines, 16)), v128.load(other, 16)));
  sum = i32x4.add(sum, i32x4.dot_i16x8_s(inline.always(squareVector(lines, 32)), v128.load(other, 32)));
  sum = i32x4.add(sum, i32x4.dot_i16x8_s(inline.always(squareVector(lines, 48)), v128.load(other, 48)));
  sum = i32x4.add(sum, v128.shuffle<i32>(sum, sum, 2, 3, 0, 1));
  return i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1);
}

function addWide(sums: usize, before: usize, at: i32, numbers: v128): void {
  v128.store(sums + 2 * at, i32x4.add(v128.load(before + 2 * at), i32x4.extend_low_i16x8_s(numbers)));
  v128.store(sums + 2 * at, i32x4.add(v128.load(before + 2 * at, 16), i32x4.extend_high_i16x8_s(numbers)), 16);
}

/** How a square's vector changes when `newLine` replaces the first of its lines. */
function gainOf(lines: u64, newLine: u64, at: i32): v128 {
  const others = inline.always(lastThree(lines, at));
  const before = rectified(i16x8.add(others, lineVector(lines, at)));
  const after = rectified(i16x8.add(others, lineVector(newLine, at)));
  return i16x8.sub(after, v128.and(before, i16x8.splat(-(<i16>seesMark(lines)))));
}

function squareVector(lines: u64, at: i32): v128 {
  return rectified(i16x8.add(lineVector(lines, at), inline.always(lastThree(lines, at))));
}

function lastThree(lines: u64, at: i32): v128 {
  return i16x8.add(i16x8.add(lineVector(lines >> 16, at), lineVector(lines >> 32, at)), lineVector(lines >> 48, at));
}

/** Loads part of the vector of the line in the lowest 16 bits of `lines`. */
function lineVector(lines: u64, at: i32): v128 {
  return v128.load(LINE_VECTORS + at + ((<i32>lines) & 0xffff) * VECTOR_SIZE);
}

function rectified(numbers: v128): v128 {
  return i16x8.max_s(numbers, i16x8.splat(0));
}
