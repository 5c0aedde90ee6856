import { MAX_PLY } from '../../search/scores';
import { frameAt, ply, side, viewAt } from './board';
import { endSquare, FIRST_SQUARE, isEmpty, NO_SQUARE, POINTS_PER_ROW, pointOf } from './grid';
import { computeHidden, computeQuery, computeValue, SUM_SCALE } from './layers';
import { addMove, addSquare, buildNewVectors, dotWithSquare, quantise } from './vectors';
import { LINE_UNIT, SUMS_SIZE, VECTOR_SIZE } from './vectors';
import { CHANNELS, HIDDEN, PROXIMITY_WEIGHTS, proximityOf, PROXIMITIES, WEIGHTS, WIDTH } from './weights';

/*
 * A small, incrementally updated neural network (like NNUE), which gives the evaluation and the move order.
 *
 * Every line has a learned vector. An empty square's vector is the ReLU of the sum of its four lines' vectors, so it
 * can tell that two lines cross there. The sum over all squares that see a mark, the accumulator, feeds a hidden layer.
 * That gives the evaluation, and a query vector whose dot product with a square's vector is the move's policy score.
 *
 * A move changes one line of each square in its reach. The accumulator is updated lazily, since many nodes are never
 * evaluated.
 */

/** The network gives logarithms of odds. So many points stand for a factor of e, in a score and in a priority. */
const SCORE_SCALE: f32 = 200;
const PRIORITY_SCALE: f32 = 100;
/** Caps the evaluation, well above a clearly won position and well below a proof. */
const MAX_ESTIMATE: f32 = 4000;
/** Fixed-point fraction bits of the dot product of the query and a square's vector. */
const FRACTION_BITS = 10;
const QUERY_UNIT: f32 = (PRIORITY_SCALE * <f32>(1 << FRACTION_BITS)) / LINE_UNIT;

/* The accumulator and the hidden layer, for each ply. */
const SUMS = memory.data((MAX_PLY + 2) * SUMS_SIZE, 64);
const HIDDENS = memory.data((MAX_PLY + 2) * HIDDEN * 4, 64);

const QUERY = memory.data(VECTOR_SIZE, 16);
const FLOATS = memory.data(WIDTH * 4, 16);

/** Priority bonuses by offset from a recent move: a table for the last move, one for the move before, one of zeros. */
const PROXIMITY_TABLE_SIZE = POINTS_PER_ROW * POINTS_PER_ROW;
const proximity = changetype<StaticArray<i16>>(memory.data(3 * PROXIMITY_TABLE_SIZE * 2));
let isProximityReady = false;
let lastMoveBase = 0;
let ownMoveBase = 0;

export function sumRoot(): void {
  if (!isProximityReady) prepareProximity();
  buildNewVectors();
  memory.fill(SUMS, 0, SUMS_SIZE);
  for (let square = FIRST_SQUARE; square < endSquare; square++) {
    if (isEmpty(square)) addSquare(SUMS, viewAt(square).lines, 1);
  }
  frameAt(0).isSummed = true;
}

/** The static evaluation for the side to move. */
export function evaluate(): i32 {
  buildNewVectors();
  const sums = sumsAt(ply);
  const scale = f32x4.splat(SUM_SCALE / LINE_UNIT);
  for (let at = 0; at < VECTOR_SIZE; at += 8) {
    v128.store(FLOATS + 2 * at, f32x4.mul(f32x4.convert_i32x4_s(v128.load(sums + 2 * moverFirst(at))), scale));
  }
  const hidden = HIDDENS + ply * HIDDEN * 4;
  computeHidden(hidden, FLOATS, threatsForMover());
  return <i32>max(-MAX_ESTIMATE, min(MAX_ESTIMATE, computeValue(hidden) * SCORE_SCALE));
}

export function threatsForMover(): i32 {
  const threats = frameAt(ply).threats;
  return side === 0 ? threats : (threats >> 8) | ((threats & 0xff) << 8);
}

/** Prepares `policyOf`. Call `evaluate` first. */
export function preparePolicy(): void {
  computeQuery(FLOATS, HIDDENS + ply * HIDDEN * 4);
  for (let at = 0; at < VECTOR_SIZE; at += 16) {
    v128.store(QUERY + moverFirst(at), quantise(FLOATS + 2 * at, QUERY_UNIT));
  }
  lastMoveBase = proximityBase(0);
  ownMoveBase = proximityBase(1);
}

/** The move's logit, times 100: the higher it is, the likelier the move is to be best. */
export function policyOf(square: i32): i32 {
  const lines = viewAt(square).lines;
  const product = inline.always(dotWithSquare(lines, QUERY)) >> FRACTION_BITS;
  return product + proximity[lastMoveBase + pointOf[square]] + proximity[ownMoveBase + pointOf[square]];
}

function sumsAt(atPly: i32): usize {
  const sums = SUMS + atPly * SUMS_SIZE;
  const frame = frameAt(atPly);
  if (frame.isSummed) return sums;
  if (frame.move === NO_SQUARE) memory.copy(sums, sumsAt(atPly - 1), SUMS_SIZE);
  else addMove(sums, sumsAt(atPly - 1), atPly);
  frame.isSummed = true;
  return sums;
}

/** Swaps a vector's halves for side 1, since the layers expect the mover's half first. */
function moverFirst(at: i32): i32 {
  return (at + side * CHANNELS * 2) & (VECTOR_SIZE - 1);
}

/** The base index in `proximity` for the move `age` plies ago. Add a square's `pointOf` to get its bonus. */
function proximityBase(age: i32): i32 {
  const move = frameAt(ply - age).move;
  return move === NO_SQUARE ? middleOf(2) : middleOf(age) - pointOf[move];
}

function middleOf(table: i32): i32 {
  return table * PROXIMITY_TABLE_SIZE + (PROXIMITY_TABLE_SIZE + POINTS_PER_ROW) / 2;
}

function prepareProximity(): void {
  isProximityReady = true;
  const half = POINTS_PER_ROW / 2;
  for (let age = 0; age < 2; age++) {
    for (let down = -half; down < half; down++) {
      for (let right = -half; right < half; right++) {
        const weight = load<f32>(WEIGHTS + PROXIMITY_WEIGHTS + (age * PROXIMITIES + proximityOf(down, right)) * 4);
        proximity[middleOf(age) + down * POINTS_PER_ROW + right] = <i16>(weight * PRIORITY_SCALE);
      }
    }
  }
}
