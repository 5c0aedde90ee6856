import { CHANNELS, FEATURE_VECTORS, HIDDEN, HIDDEN_LAYER, QUERY_LAYER, THREAT_INPUTS } from './weights';
import { VALUE_LAYER, WEIGHTS, WIDTH } from './weights';

/* The network's layers in floats, which play and training share. Vectors are given by their addresses. */

/** Sums over a whole board are large, and learn better when scaled down to about 1. */
export const SUM_SCALE: f32 = 0.125;

export function addFeature(vector: usize, feature: i32): void {
  addVector(vector, WEIGHTS + FEATURE_VECTORS + feature * CHANNELS * 4, CHANNELS);
}

/** Computes the hidden layer. `threats` has a bit for each threat on the board, the mover's in the low byte. */
export function computeHidden(hidden: usize, sums: usize, threats: i32): void {
  const layer = WEIGHTS + HIDDEN_LAYER;
  multiply(hidden, HIDDEN, sums, WIDTH, layer, layer + (WIDTH + THREAT_INPUTS) * HIDDEN * 4);
  for (; threats !== 0; threats &= threats - 1) addVector(hidden, layer + (WIDTH + ctz(threats)) * HIDDEN * 4, HIDDEN);
  for (let at = 0; at < HIDDEN * 4; at += 16) {
    v128.store(hidden + at, f32x4.pmax(v128.load(hidden + at), f32x4.splat(0)));
  }
}

/** The logarithm of the odds that the side to move wins. */
export function computeValue(hidden: usize): f32 {
  return dot(hidden, WEIGHTS + VALUE_LAYER, HIDDEN) + load<f32>(WEIGHTS + VALUE_LAYER + HIDDEN * 4);
}

export function computeQuery(query: usize, hidden: usize): void {
  multiply(query, WIDTH, hidden, HIDDEN, WEIGHTS + QUERY_LAYER, WEIGHTS + QUERY_LAYER + HIDDEN * WIDTH * 4);
}

export function addVector(target: usize, source: usize, length: i32): void {
  for (let at = 0; at < length * 4; at += 16) {
    v128.store(target + at, f32x4.add(v128.load(target + at), v128.load(source + at)));
  }
}

export function dot(a: usize, b: usize, length: i32): f32 {
  let sum = f32x4.splat(0);
  for (let at = 0; at < length * 4; at += 16) sum = f32x4.add(sum, f32x4.mul(v128.load(a + at), v128.load(b + at)));
  return (
    f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1) + (f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3))
  );
}

/** Vector times matrix, plus bias. Works on 16 outputs at a time, so that they stay in registers. */
function multiply(output: usize, outputs: i32, input: usize, inputs: i32, matrix: usize, bias: usize): void {
  for (let at = 0; at < outputs * 4; at += 64) {
    let a = v128.load(bias + at);
    let b = v128.load(bias + at, 16);
    let c = v128.load(bias + at, 32);
    let d = v128.load(bias + at, 48);
    for (let i = 0, row = matrix + at; i < inputs; i++, row += outputs * 4) {
      const factor = v128.load32_splat(input + i * 4);
      a = f32x4.add(a, f32x4.mul(factor, v128.load(row)));
      b = f32x4.add(b, f32x4.mul(factor, v128.load(row, 16)));
      c = f32x4.add(c, f32x4.mul(factor, v128.load(row, 32)));
      d = f32x4.add(d, f32x4.mul(factor, v128.load(row, 48)));
    }
    v128.store(output + at, a);
    v128.store(output + at, b, 16);
    v128.store(output + at, c, 32);
    v128.store(output + at, d, 48);
  }
}
