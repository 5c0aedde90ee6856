import { MAX_PLY } from '../../search/scores';
import { Change, CHANGE_SIZE, frameAt, ply, side, viewAt } from './board';
import { endSquare, FIRST_SQUARE, isEmpty } from './grid';
import { addFeature, computeHidden, computeQuery, computeValue, SUM_SCALE } from './layers';
import { lineCount, MAX_LINES, seesMark } from './lines';
import { CHANNELS, featureOf, FEATURES_OF_LINE, HIDDEN, PULL_WEIGHTS, pullBetween, PULLS } from './weights';
import { WEIGHTS, WIDTH } from './weights';

/*
 * A small neural network, which gives the estimate and the order of moves.
 *
 * Every line has a learned vector. An empty square's vector is the sum of its four lines' vectors with the negative
 * parts cut to zero, so it can tell that two lines cross there. The sum over all squares that see a mark feeds a hidden
 * layer. From that come the estimate, and a query: the more a square's vector is like it, the better the move.
 *
 * A move changes one line of each square that sees it, so the sum is only corrected, in 16-bit whole numbers, eight at
 * a time. That waits until an estimate is wanted, since many nodes never need one.
 */

/** So many points of a score are odds of e to 1, and so many of a priority make a move e times as likely. */
const SCORE_SCALE: f32 = 200;
const PRIORITY_SCALE: f32 = 100;
/** Far more than a sure win needs, and far less than a proof. */
const MAX_ESTIMATE: f32 = 4000;
/** What 1 becomes in the whole numbers of a line's vector, and of the query. */
const LINE_UNIT: f32 = 128;
const QUERY_UNIT: f32 = 8 * PRIORITY_SCALE;

/** In bytes. The first half of a vector is side 0's viewpoint. */
const VECTOR_SIZE = WIDTH * 2;
const LINE_VECTORS = memory.data(MAX_LINES * VECTOR_SIZE, 64);
/* By ply. */
const SUMS = memory.data((MAX_PLY + 2) * VECTOR_SIZE, 64);
const HIDDENS = memory.data((MAX_PLY + 2) * HIDDEN * 4, 64);

const QUERY = memory.data(VECTOR_SIZE, 16);
const FLOATS = memory.data(WIDTH * 4, 16);

let linesWithVectors = 0;

export function forgetVectors(): void {
  linesWithVectors = 0;
}

/** Sums the root's squares from scratch. */
export function sumRoot(): void {
  buildNewVectors();
  memory.fill(SUMS, 0, VECTOR_SIZE);
  for (let square = FIRST_SQUARE; square < endSquare; square++) {
    if (isEmpty(square)) addSquare(SUMS, viewAt(square).lines, 1);
  }
  frameAt(0).isSummed = true;
}

/** An estimate for the side to move. */
export function evaluate(): i32 {
  buildNewVectors();
  sumUpTo(ply);
  const sums = SUMS + ply * VECTOR_SIZE;
  const scale = f32x4.splat(SUM_SCALE / LINE_UNIT);
  for (let at = 0; at < VECTOR_SIZE; at += 8) {
    v128.store(FLOATS + 2 * at, f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_u(sums + moverFirst(at))), scale));
  }
  const hidden = HIDDENS + ply * HIDDEN * 4;
  computeHidden(hidden, FLOATS, threatsForMover());
  return <i32>max(-MAX_ESTIMATE, min(MAX_ESTIMATE, computeValue(hidden) * SCORE_SCALE));
}

export function threatsForMover(): i32 {
  const threats = frameAt(ply).threats;
  return side === 0 ? threats : (threats >> 8) | ((threats & 0xff) << 8);
}

/** Prepares `promiseOf` for a position that has been evaluated. */
export function askForMoves(): void {
  computeQuery(FLOATS, HIDDENS + ply * HIDDEN * 4);
  for (let at = 0; at < VECTOR_SIZE; at += 16) {
    v128.store(QUERY + moverFirst(at), toWholeNumbers(FLOATS + 2 * at, QUERY_UNIT));
  }
}

/** How good a move looks: 100 more means e times as likely to be best. */
export function promiseOf(square: i32): i32 {
  const lines = viewAt(square).lines;
  let likeness = i32x4.splat(0);
  for (let at = 0; at < VECTOR_SIZE; at += 16) {
    likeness = i32x4.add(likeness, i32x4.dot_i16x8_s(squareVector(lines, at), v128.load(QUERY + at)));
  }
  likeness = i32x4.add(likeness, v128.shuffle<i32>(likeness, likeness, 2, 3, 0, 1));
  const total = i32x4.extract_lane(likeness, 0) + i32x4.extract_lane(likeness, 1);
  const pulls =
    load<f32>(WEIGHTS + PULL_WEIGHTS + pullBetween(frameAt(ply).move, square) * 4) +
    load<f32>(WEIGHTS + PULL_WEIGHTS + (PULLS + pullBetween(frameAt(ply - 1).move, square)) * 4);
  return <i32>((<f32>total / (LINE_UNIT * QUERY_UNIT) + pulls) * PRIORITY_SCALE);
}

function sumUpTo(atPly: i32): void {
  const frame = frameAt(atPly);
  if (frame.isSummed) return;
  sumUpTo(atPly - 1);
  frame.isSummed = true;

  const sums = SUMS + atPly * VECTOR_SIZE;
  const first = frameAt(atPly - 1).logEnd;
  for (let at = 0; at < VECTOR_SIZE; at += 16) v128.store(sums + at, v128.load(sums - VECTOR_SIZE + at));
  addSquare(sums, changetype<Change>(first).lines, -1);

  for (let log = first + CHANGE_SIZE, end = frame.logEnd; log < end; log += CHANGE_SIZE) {
    const change = changetype<Change>(log);
    // Turned so that the line that changed comes first.
    const lines = rotr<u64>(change.lines, 16 * change.axis);
    const wasCounted = i16x8.splat(-(<i16>seesMark(lines)));
    const newVector = LINE_VECTORS + <i32>change.newLine * VECTOR_SIZE;
    for (let at = 0; at < VECTOR_SIZE; at += 16) {
      const others = i16x8.add(i16x8.add(lineVector(lines, 1, at), lineVector(lines, 2, at)), lineVector(lines, 3, at));
      const before = v128.and(rectified(i16x8.add(others, lineVector(lines, 0, at))), wasCounted);
      const after = rectified(i16x8.add(others, v128.load(newVector + at)));
      v128.store(sums + at, i16x8.add(v128.load(sums + at), i16x8.sub(after, before)));
    }
  }
}

/** Squares that see no mark count for nothing, so that the weights suit a board of any size. */
function addSquare(sums: usize, lines: u64, sign: i16): void {
  if (!seesMark(lines)) return;
  for (let at = 0; at < VECTOR_SIZE; at += 16) {
    v128.store(sums + at, i16x8.add(v128.load(sums + at), i16x8.mul(squareVector(lines, at), i16x8.splat(sign))));
  }
}

/* These give the eight numbers that start `at` so many bytes into a vector. */

function squareVector(lines: u64, at: i32): v128 {
  const straight = i16x8.add(lineVector(lines, 0, at), lineVector(lines, 1, at));
  return rectified(i16x8.add(straight, i16x8.add(lineVector(lines, 2, at), lineVector(lines, 3, at))));
}

function lineVector(lines: u64, axis: i32, at: i32): v128 {
  return v128.load(((<i32>(lines >> (16 * axis))) & 0xffff) * VECTOR_SIZE + at, LINE_VECTORS);
}

function rectified(numbers: v128): v128 {
  return i16x8.max_s(numbers, i16x8.splat(0));
}

/** The layers take the viewpoint of the side to move first, so for side 1 a vector's halves change places. */
function moverFirst(at: i32): i32 {
  return (at + side * CHANNELS * 2) % VECTOR_SIZE;
}

function buildNewVectors(): void {
  for (; linesWithVectors < lineCount; linesWithVectors++) {
    memory.fill(FLOATS, 0, WIDTH * 4);
    for (let viewpoint = 0; viewpoint < 2; viewpoint++) {
      for (let which = 0; which < FEATURES_OF_LINE; which++) {
        addFeature(FLOATS + viewpoint * CHANNELS * 4, featureOf(linesWithVectors, viewpoint, which));
      }
    }
    for (let at = 0; at < VECTOR_SIZE; at += 16) {
      v128.store(LINE_VECTORS + linesWithVectors * VECTOR_SIZE + at, toWholeNumbers(FLOATS + 2 * at, LINE_UNIT));
    }
  }
}

function toWholeNumbers(floats: usize, unit: f32): v128 {
  const low = f32x4.nearest(f32x4.mul(v128.load(floats), f32x4.splat(unit)));
  const high = f32x4.nearest(f32x4.mul(v128.load(floats, 16), f32x4.splat(unit)));
  return i16x8.narrow_i32x4_s(i32x4.trunc_sat_f32x4_s(low), i32x4.trunc_sat_f32x4_s(high));
}
