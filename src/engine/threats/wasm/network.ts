import { MAX_PLY } from '../../search/scores';
import { frameAt, ply, side, viewAt } from './board';
import { endSquare, FIRST_SQUARE, isEmpty, NO_SQUARE, POINTS_PER_ROW, pointOf } from './grid';
import { computeHidden, computeQuery, computeValue, SUM_SCALE } from './layers';
import { addMove, addSquare, buildNewVectors, likenessOf, toWholeNumbers } from './vectors';
import { LINE_UNIT, SUMS_SIZE, VECTOR_SIZE } from './vectors';
import { CHANNELS, HIDDEN, PULL_WEIGHTS, pullOf, PULLS, WEIGHTS, WIDTH } from './weights';

/*
 * A small neural network, which gives the estimate and the order of moves.
 *
 * Every line has a learned vector. An empty square's vector is the sum of its four lines' vectors with the negative
 * parts cut to zero, so it can tell that two lines cross there. The sum over all squares that see a mark feeds a hidden
 * layer. From that come the estimate, and a query: the more a square's vector is like it, the better the move.
 *
 * A move changes one line of each square that sees it, so the sum is only corrected. That waits until an estimate is
 * wanted, since many nodes never need one.
 */

/** So many points of a score are odds of e to 1, and so many of a priority make a move e times as likely. */
const SCORE_SCALE: f32 = 200;
const PRIORITY_SCALE: f32 = 100;
/** Far more than a sure win needs, and far less than a proof. */
const MAX_ESTIMATE: f32 = 4000;
/** The query is scaled so that a likeness is a priority with so many bits to spare. */
const SPARE_BITS = 10;
const QUERY_UNIT: f32 = (PRIORITY_SCALE * <f32>(1 << SPARE_BITS)) / LINE_UNIT;

/* By ply. */
const SUMS = memory.data((MAX_PLY + 2) * SUMS_SIZE, 64);
const HIDDENS = memory.data((MAX_PLY + 2) * HIDDEN * 4, 64);

const QUERY = memory.data(VECTOR_SIZE, 16);
const FLOATS = memory.data(WIDTH * 4, 16);

/** A priority for each difference between two points: a table for the last move, one for that before, one of zeros. */
const PULL_TABLE_SIZE = POINTS_PER_ROW * POINTS_PER_ROW;
const pulls = changetype<StaticArray<i16>>(memory.data(3 * PULL_TABLE_SIZE * 2));
let arePullsReady = false;
let lastMovePulls = 0;
let ownMovePulls = 0;

/** Sums the root's squares from scratch. */
export function sumRoot(): void {
  if (!arePullsReady) preparePulls();
  buildNewVectors();
  memory.fill(SUMS, 0, SUMS_SIZE);
  for (let square = FIRST_SQUARE; square < endSquare; square++) {
    if (isEmpty(square)) addSquare(SUMS, viewAt(square).lines, 1);
  }
  frameAt(0).isSummed = true;
}

/** An estimate for the side to move. */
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

/** Prepares `promiseOf` for a position that has been evaluated. */
export function askForMoves(): void {
  computeQuery(FLOATS, HIDDENS + ply * HIDDEN * 4);
  for (let at = 0; at < VECTOR_SIZE; at += 16) {
    v128.store(QUERY + moverFirst(at), toWholeNumbers(FLOATS + 2 * at, QUERY_UNIT));
  }
  lastMovePulls = pullsAround(0);
  ownMovePulls = pullsAround(1);
}

/** How good a move looks: 100 more means e times as likely to be best. */
export function promiseOf(square: i32): i32 {
  const lines = viewAt(square).lines;
  const likeness = inline.always(likenessOf(lines, QUERY)) >> SPARE_BITS;
  return likeness + pulls[lastMovePulls + pointOf[square]] + pulls[ownMovePulls + pointOf[square]];
}

function sumsAt(atPly: i32): usize {
  const sums = SUMS + atPly * SUMS_SIZE;
  if (!frameAt(atPly).isSummed) addMove(sums, sumsAt(atPly - 1), atPly);
  frameAt(atPly).isSummed = true;
  return sums;
}

/** The layers take the viewpoint of the side to move first, so for side 1 a vector's halves change places. */
function moverFirst(at: i32): i32 {
  return (at + side * CHANNELS * 2) & (VECTOR_SIZE - 1);
}

/** Adding a square's point to this gives where `pulls` has the pull of the move so many plies ago. */
function pullsAround(age: i32): i32 {
  const move = frameAt(ply - age).move;
  return move === NO_SQUARE ? middleOf(2) : middleOf(age) - pointOf[move];
}

function middleOf(table: i32): i32 {
  return table * PULL_TABLE_SIZE + (PULL_TABLE_SIZE + POINTS_PER_ROW) / 2;
}

function preparePulls(): void {
  arePullsReady = true;
  const half = POINTS_PER_ROW / 2;
  for (let age = 0; age < 2; age++) {
    for (let down = -half; down < half; down++) {
      for (let right = -half; right < half; right++) {
        const weight = load<f32>(WEIGHTS + PULL_WEIGHTS + (age * PULLS + pullOf(down, right)) * 4);
        pulls[middleOf(age) + down * POINTS_PER_ROW + right] = <i16>(weight * PRIORITY_SCALE);
      }
    }
  }
}
