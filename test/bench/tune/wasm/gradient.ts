import { MAX_SQUARES } from '../../../../src/engine/threats/wasm/grid';
import { addFeature, addVector, computeHidden, computeQuery } from '../../../../src/engine/threats/wasm/layers';
import { computeValue, dot, SUM_SCALE } from '../../../../src/engine/threats/wasm/layers';
import { CHANNELS, FEATURE_VECTORS, FEATURES_OF_LINE, HIDDEN } from '../../../../src/engine/threats/wasm/weights';
import { HIDDEN_LAYER, PROXIMITY_WEIGHTS, PROXIMITIES, QUERY_LAYER } from '../../../../src/engine/threats/wasm/weights';
import { THREAT_INPUTS, VALUE_LAYER, WEIGHTS, WEIGHTS_SIZE, WIDTH } from '../../../../src/engine/threats/wasm/weights';
import { featuresOfRow, MAX_ROWS, Sample } from './samples';

/*
 * The network of `network.ts` in floats, and backpropagation through it. The loss is the cross-entropy of the
 * estimate plus that of the move order. A name that ends in "Slope" is the loss's derivative by that value.
 */

/** How much the move order counts beside the estimate. */
const MOVE_SHARE: f32 = 0.15;
/** A small price on every square's vector keeps it well within the 16 bits that play gives it. */
const ACTIVITY_PRICE: f32 = 0.00001;

const VECTOR_SIZE = WIDTH * 4;
/** Laid out as the weights are. */
export const GRADIENT = memory.data(WEIGHTS_SIZE, 16);

/* Rows are summed from their features once in a batch, and hand their slopes back at its end. */
const ROW_VECTORS = memory.data(MAX_ROWS * VECTOR_SIZE, 64);
const ROW_SLOPES = memory.data(MAX_ROWS * VECTOR_SIZE, 64);
const isRowInBatch = new StaticArray<bool>(MAX_ROWS);
const rowsInBatch = new StaticArray<u16>(MAX_ROWS);
let batchRows = 0;

const SPOT_VECTORS = memory.data(MAX_SQUARES * VECTOR_SIZE, 64);
const moveSlopes = new StaticArray<f32>(MAX_SQUARES);
const SUMS = memory.data(VECTOR_SIZE, 16);
const SUMS_SLOPE = memory.data(VECTOR_SIZE, 16);
const QUERY = memory.data(VECTOR_SIZE, 16);
const QUERY_SLOPE = memory.data(VECTOR_SIZE, 16);
const HIDDEN_VALUES = memory.data(HIDDEN * 4, 16);
const HIDDEN_SLOPE = memory.data(HIDDEN * 4, 16);

/* Totals, which the host reads and resets. */
export let valueLoss: f64 = 0;
export let moveLoss: f64 = 0;
export let movesTaught: f64 = 0;

/** Adds a sample's losses to the totals, and its slopes to the batch. */
export function learnFrom(sample: Sample): void {
  sumSpots(sample);
  computeHidden(HIDDEN_VALUES, SUMS, sample.threats);
  computeQuery(QUERY, HIDDEN_VALUES);
  const chance = min<f32>(0.999999, max<f32>(0.000001, 1 / (1 + Mathf.exp(-computeValue(HIDDEN_VALUES)))));
  valueLoss -= sample.target * Mathf.log(chance) + (1 - sample.target) * Mathf.log(1 - chance);

  memory.fill(QUERY_SLOPE, 0, VECTOR_SIZE);
  moveSlopes.fill(0, 0, sample.spots);
  if (sample.teachesMove) judgeMoves(sample);
  backThroughLayers(chance - sample.target, sample.threats);
  backThroughSpots(sample);
}

/** Completes `GRADIENT`. */
export function endBatch(): void {
  while (batchRows > 0) {
    const row = <i32>rowsInBatch[--batchRows];
    isRowInBatch[row] = false;
    for (let i = 0; i < 2 * FEATURES_OF_LINE; i++) {
      const feature = <i32>featuresOfRow[row * 2 * FEATURES_OF_LINE + i];
      const slope = ROW_SLOPES + row * VECTOR_SIZE + (i / FEATURES_OF_LINE) * CHANNELS * 4;
      addVector(GRADIENT + FEATURE_VECTORS + feature * CHANNELS * 4, slope, CHANNELS);
    }
  }
}

/** Spots' vectors have the viewpoint of the side to move first. */
function sumSpots(sample: Sample): void {
  memory.fill(SUMS, 0, VECTOR_SIZE);
  const turn = <i32>sample.side * CHANNELS * 4;
  for (let index = 0; index < sample.spots; index++) {
    const rows = sample.spot(index).rows;
    const a = vectorOf(rowIn(rows, 0));
    const b = vectorOf(rowIn(rows, 1));
    const c = vectorOf(rowIn(rows, 2));
    const d = vectorOf(rowIn(rows, 3));
    for (let at = 0; at < VECTOR_SIZE; at += 16) {
      const from = <u32>(at + turn) % VECTOR_SIZE;
      const sum = f32x4.add(
        f32x4.add(v128.load(a + from), v128.load(b + from)),
        f32x4.add(v128.load(c + from), v128.load(d + from)),
      );
      const rectified = f32x4.pmax(sum, f32x4.splat(0));
      v128.store(SPOT_VECTORS + index * VECTOR_SIZE + at, rectified);
      v128.store(SUMS + at, f32x4.add(v128.load(SUMS + at), f32x4.mul(rectified, f32x4.splat(SUM_SCALE))));
    }
  }
}

/** A softmax over the moves. */
function judgeMoves(sample: Sample): void {
  let total: f32 = 0;
  for (let index = 0; index < sample.spots; index++) {
    const spot = sample.spot(index);
    if (!spot.isMove) continue;
    const promise =
      dot(SPOT_VECTORS + index * VECTOR_SIZE, QUERY, WIDTH) +
      load<f32>(WEIGHTS + PROXIMITY_WEIGHTS + <i32>spot.lastMovePull * 4) +
      load<f32>(WEIGHTS + PROXIMITY_WEIGHTS + (PROXIMITIES + <i32>spot.ownMovePull) * 4);
    total += moveSlopes[index] = Mathf.exp(max<f32>(-60, min<f32>(60, promise)));
  }
  for (let index = 0; index < sample.spots; index++) {
    const spot = sample.spot(index);
    if (!spot.isMove) continue;
    const chance = moveSlopes[index] / total;
    if (spot.isBest) moveLoss -= Mathf.log(max<f32>(chance, 1e-9));
    // Slopes too small to matter would slow the processor down, as denormal numbers.
    const slope = chance < 1e-6 && !spot.isBest ? <f32>0 : MOVE_SHARE * (chance - f32(spot.isBest));
    moveSlopes[index] = slope;
    addScaled(QUERY_SLOPE, SPOT_VECTORS + index * VECTOR_SIZE, slope, WIDTH);
    addTo(GRADIENT + PROXIMITY_WEIGHTS + <i32>spot.lastMovePull * 4, slope);
    addTo(GRADIENT + PROXIMITY_WEIGHTS + (PROXIMITIES + <i32>spot.ownMovePull) * 4, slope);
  }
  movesTaught++;
}

function backThroughLayers(valueSlope: f32, threats: i32): void {
  addScaled(GRADIENT + VALUE_LAYER, HIDDEN_VALUES, valueSlope, HIDDEN);
  addTo(GRADIENT + VALUE_LAYER + HIDDEN * 4, valueSlope);
  addVector(GRADIENT + QUERY_LAYER + HIDDEN * VECTOR_SIZE, QUERY_SLOPE, WIDTH);
  for (let unit = 0; unit < HIDDEN; unit++) {
    const value = load<f32>(HIDDEN_VALUES + unit * 4);
    const queryRow = QUERY_LAYER + unit * VECTOR_SIZE;
    let slope: f32 = 0;
    if (value > 0) {
      addScaled(GRADIENT + queryRow, QUERY_SLOPE, value, WIDTH);
      slope = valueSlope * load<f32>(WEIGHTS + VALUE_LAYER + unit * 4) + dot(WEIGHTS + queryRow, QUERY_SLOPE, WIDTH);
    }
    store<f32>(HIDDEN_SLOPE + unit * 4, slope);
  }

  for (let input = 0; input <= WIDTH + THREAT_INPUTS; input++) {
    const row = HIDDEN_LAYER + input * HIDDEN * 4;
    if (input < WIDTH) {
      addScaled(GRADIENT + row, HIDDEN_SLOPE, load<f32>(SUMS + input * 4), HIDDEN);
      store<f32>(SUMS_SLOPE + input * 4, dot(WEIGHTS + row, HIDDEN_SLOPE, HIDDEN) * SUM_SCALE + ACTIVITY_PRICE);
    } else if (input === WIDTH + THREAT_INPUTS || (threats >> (input - WIDTH)) & 1) {
      addVector(GRADIENT + row, HIDDEN_SLOPE, HIDDEN);
    }
  }
}

function backThroughSpots(sample: Sample): void {
  const turn = <i32>sample.side * CHANNELS * 4;
  for (let index = 0; index < sample.spots; index++) {
    const rows = sample.spot(index).rows;
    const moveSlope = f32x4.splat(moveSlopes[index]);
    const a = ROW_SLOPES + rowIn(rows, 0) * VECTOR_SIZE;
    const b = ROW_SLOPES + rowIn(rows, 1) * VECTOR_SIZE;
    const c = ROW_SLOPES + rowIn(rows, 2) * VECTOR_SIZE;
    const d = ROW_SLOPES + rowIn(rows, 3) * VECTOR_SIZE;
    for (let at = 0; at < VECTOR_SIZE; at += 16) {
      const isActive = f32x4.gt(v128.load(SPOT_VECTORS + index * VECTOR_SIZE + at), f32x4.splat(0));
      const slope = v128.and(
        isActive,
        f32x4.add(v128.load(SUMS_SLOPE + at), f32x4.mul(moveSlope, v128.load(QUERY + at))),
      );
      const to = <u32>(at + turn) % VECTOR_SIZE;
      v128.store(a + to, f32x4.add(v128.load(a + to), slope));
      v128.store(b + to, f32x4.add(v128.load(b + to), slope));
      v128.store(c + to, f32x4.add(v128.load(c + to), slope));
      v128.store(d + to, f32x4.add(v128.load(d + to), slope));
    }
  }
}

function rowIn(rows: u64, axis: i32): i32 {
  return (<i32>(rows >> (16 * axis))) & 0xffff;
}

function vectorOf(row: i32): usize {
  if (!isRowInBatch[row]) addToBatch(row);
  return ROW_VECTORS + row * VECTOR_SIZE;
}

function addToBatch(row: i32): void {
  isRowInBatch[row] = true;
  rowsInBatch[batchRows++] = <u16>row;
  const vector = ROW_VECTORS + row * VECTOR_SIZE;
  for (let at = 0; at < VECTOR_SIZE; at += 16) {
    v128.store(vector + at, f32x4.splat(0));
    v128.store(ROW_SLOPES + row * VECTOR_SIZE + at, f32x4.splat(0));
  }
  for (let i = 0; i < 2 * FEATURES_OF_LINE; i++) {
    addFeature(vector + (i / FEATURES_OF_LINE) * CHANNELS * 4, featuresOfRow[row * 2 * FEATURES_OF_LINE + i]);
  }
}

function addScaled(target: usize, source: usize, factor: f32, length: i32): void {
  for (let at = 0; at < length * 4; at += 16) {
    v128.store(target + at, f32x4.add(v128.load(target + at), f32x4.mul(v128.load(source + at), f32x4.splat(factor))));
  }
}

function addTo(address: usize, amount: f32): void {
  store<f32>(address, load<f32>(address) + amount);
}
