import { SHAPE_COUNT } from './shapes.js';
import { threatOf } from './threats.js';
import { WEIGHTS } from './weights.js';

/*
 * A pattern is one side's four shapes at a cell, four bits each. These tables say what each pattern
 * is worth. A worth is the sum of a weight for each of the six pairs of shapes, which captures that
 * two shapes crossing at a cell are more than the two apart.
 */

const PATTERNS = 1 << 16;

export const THREAT = new Uint8Array(PATTERNS);
/** All that a move must know of a pattern that it changes, in one word: that look-up is most of its cost. */
export const TRAITS = new Int32Array(PATTERNS);
/** How much a pattern of its own, and one of the other side, speaks for playing the cell. */
export const OWN_URGENCY = new Int16Array(PATTERNS);
export const THEIR_URGENCY = new Int16Array(PATTERNS);

/** What a pattern is worth to its side, when that side is to move. */
export function ownWorthIn(traits: number): number {
  return traits >> 18;
}

/** What it is worth to the other side, when that one is to move. */
export function theirWorthIn(traits: number): number {
  return (traits << 14) >> 18;
}

export function threatIn(traits: number): number {
  return traits & 15;
}

/** The shapes come strongest first, as the triangular tables of weights want them. */
function sumOfPairs(weights: readonly (readonly number[])[], [a, b, c, d]: readonly number[]): number {
  return weights[a][b] + weights[a][c] + weights[a][d] + weights[b][c] + weights[b][d] + weights[c][d];
}

export function shapesIn(pattern: number): number[] {
  return [pattern & 15, (pattern >> 4) & 15, (pattern >> 8) & 15, (pattern >> 12) & 15].sort((a, b) => b - a);
}

for (let pattern = 0; pattern < SHAPE_COUNT << 12; pattern++) {
  const shapes = shapesIn(pattern);
  if (shapes[0] >= SHAPE_COUNT) continue;
  THREAT[pattern] = threatOf(shapes[0], shapes[1]);
  const [ownWorth, theirWorth] = [sumOfPairs(WEIGHTS.ownWorth, shapes), sumOfPairs(WEIGHTS.theirWorth, shapes)];
  TRAITS[pattern] = (ownWorth << 18) | ((theirWorth & 0x3fff) << 4) | THREAT[pattern];
  OWN_URGENCY[pattern] = sumOfPairs(WEIGHTS.ownUrgency, shapes);
  THEIR_URGENCY[pattern] = sumOfPairs(WEIGHTS.theirUrgency, shapes);
}
