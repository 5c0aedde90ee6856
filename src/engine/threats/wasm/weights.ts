import { raysOf } from './lines';
import { markOn, roomOn } from './rays';
import { blockedWins, hasFouls, isRenju, markOf, overlineWins, winLength } from './rules';
import { SHAPE_COUNT, shapeOf } from './shapes';

/* The layout of the network's weights, as 32-bit floats in memory and in `weights.bin`. `network.ts` explains them. */

/** The length of a line's vector from one side's viewpoint, and from both. `vectors.ts` is written for this width. */
export const CHANNELS = 16;
export const WIDTH = 2 * CHANNELS;
/** The hidden layer reads the sum of the squares' vectors, then a bit for each threat of each side. */
export const THREAT_INPUTS = 16;
export const HIDDEN = 32;

/* A line's vector is the sum of its features' vectors, so that a rare line learns from similar ones. */
export const FEATURES_OF_LINE = 7;
const RULE_FAMILIES = 6;
/** How many ways one side's marks can lie within four squares each way, counting mirror images once. */
const LAYOUTS = (31 * 32) / 2;
const SHAPES_AT = 0;
const SHAPE_PAIRS_AT = SHAPES_AT + 2 * SHAPE_COUNT;
const LAYOUTS_AT = SHAPE_PAIRS_AT + SHAPE_COUNT * SHAPE_COUNT;
const FAMILY_SHAPES_AT = LAYOUTS_AT + 2 * LAYOUTS;
export const FEATURES = FAMILY_SHAPES_AT + RULE_FAMILIES * 2 * SHAPE_COUNT;

/** A move's policy gets a learned bonus by its distance from recent moves, capped at this many rows or columns. */
const PROXIMITY_REACH = 7;
export const PROXIMITIES = (PROXIMITY_REACH + 1) * (PROXIMITY_REACH + 1);

/* Offsets in bytes. Each layer has a row for each input, and then one for the bias. */
export const FEATURE_VECTORS = 0;
export const SHAPE_PAIRS_START = FEATURE_VECTORS + SHAPE_PAIRS_AT * CHANNELS * 4;
export const HIDDEN_LAYER = FEATURE_VECTORS + FEATURES * CHANNELS * 4;
export const QUERY_LAYER = HIDDEN_LAYER + (WIDTH + THREAT_INPUTS + 1) * HIDDEN * 4;
export const VALUE_LAYER = QUERY_LAYER + (HIDDEN + 1) * WIDTH * 4;
export const PROXIMITY_WEIGHTS = VALUE_LAYER + (HIDDEN + 4) * 4;
export const WEIGHTS_SIZE = PROXIMITY_WEIGHTS + 2 * PROXIMITIES * 4;

/** The host copies `weights.bin` to this address. */
export const WEIGHTS = memory.data(WEIGHTS_SIZE, 16);

/** One of the features that a line has from the viewpoint of `side`. */
export function featureOf(line: i32, side: i32, which: i32): i32 {
  const back = raysOf(line) & 0xff;
  const forth = raysOf(line) >> 8;
  if (which === 6) return SHAPE_PAIRS_AT + shapeOf(side, back, forth) * SHAPE_COUNT + shapeOf(side ^ 1, back, forth);

  // The other features come in pairs: even for the side itself, odd for its opponent.
  const whose = which & 1;
  const shape = whose * SHAPE_COUNT + shapeOf(side ^ whose, back, forth);
  if (which < 2) return SHAPES_AT + shape;
  if (which < 4) return FAMILY_SHAPES_AT + familyOf(side) * 2 * SHAPE_COUNT + shape;
  const more = max(layoutOn(back, side ^ whose), layoutOn(forth, side ^ whose));
  const less = min(layoutOn(back, side ^ whose), layoutOn(forth, side ^ whose));
  return LAYOUTS_AT + whose * LAYOUTS + (more * (more + 1)) / 2 + less;
}

/** Which proximity weight applies to a square at this offset from a recent move. */
export function proximityOf(down: i32, right: i32): i32 {
  const rows = min(abs(down), PROXIMITY_REACH);
  const cols = min(abs(right), PROXIMITY_REACH);
  return max(rows, cols) * (PROXIMITY_REACH + 1) + min(rows, cols);
}

/**
 * The network has a few weights for each family of rules, and this is the family's index. Six in a row shares that of
 * five, since its games are too often drawn to learn from.
 */
function familyOf(side: i32): i32 {
  if (winLength < 5) return 0;
  if (isRenju) return hasFouls(side) ? 1 : 2;
  return !blockedWins ? 3 : overlineWins ? 4 : 5;
}

/** A number below 31 for a side's room on a ray: a leading 1, then a bit for each square, set for its marks, less 1. */
function layoutOn(ray: i32, side: i32): i32 {
  let layout = 1;
  for (let distance = min(roomOn(ray, side), 4); distance > 0; distance--) {
    layout = 2 * layout + i32(markOn(ray, distance) === markOf(side));
  }
  return layout - 1;
}
