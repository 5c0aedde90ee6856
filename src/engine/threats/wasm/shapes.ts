import { markOn, rayWith, roomOn, runOn } from './rays';
import { blockedWins, EMPTY, hasFouls, markOf, overlineWins, reach, winLength } from './rules';

/*
 * A shape is what a side would have along one line if it played a given square, which sees the rays `back` and
 * `forth`. The names are those of five in a row; for another `winLength`, a "four" is still one mark short of a line.
 * One more mark can make an open two an open three, and that an open four. A wide shape can grow so in several ways.
 */
export const DEAD = 0;
export const ONE = 1;
export const OPEN_ONE = 2;
export const WIDE_ONE = 3;
export const TWO = 4;
export const OPEN_TWO = 5;
export const WIDE_TWO = 6;
export const THREE = 7;
export const OPEN_THREE = 8;
export const WIDE_THREE = 9;
export const FOUR = 10;
/** A four that no single reply stops. */
export const OPEN_FOUR = 11;
export const FIVE = 12;
/** Black's overline in renju, or two fours within the line. */
export const FOUL = 13;
export const SHAPE_COUNT = 14;

const UNKNOWN = 0xff;
const KNOWN_SIZE = 2 * 256 * 256;
/** Memoises `shapeOf`, by side and rays. */
const known = changetype<StaticArray<u8>>(memory.data(KNOWN_SIZE));

export function resetShapes(): void {
  memory.fill(changetype<usize>(known), <u8>UNKNOWN, KNOWN_SIZE);
}

export function shapeOf(side: i32, back: i32, forth: i32): i32 {
  const index = (side << 16) | (max(back, forth) << 8) | min(back, forth);
  if (<i32>known[index] === UNKNOWN) known[index] = <u8>workOutShape(side, back, forth);
  return known[index];
}

/** Classifies a shape by the best shape that one more mark can make of it. */
function workOutShape(side: i32, back: i32, forth: i32): i32 {
  if (isLine(side, back, forth)) return FIVE;
  const run = runOn(back, side) + 1 + runOn(forth, side);
  if (hasFouls(side) && run > winLength) return FOUL;

  let best = DEAD;
  let ways = 0;
  for (let offset = -roomOn(back, side), last = roomOn(forth, side); offset <= last; offset++) {
    if (!isEmptyAt(back, forth, offset)) continue;
    const grown = shapeWith(side, back, forth, offset, side);
    if (grown < best || grown === FOUL) continue;
    ways = grown === best ? ways + 1 : 1;
    best = grown;
  }

  if (best === FIVE) {
    if (ways === 1 || (!blockedWins && canBeStopped(side, back, forth))) return FOUR;
    return hasFouls(side) && run < winLength - 1 ? FOUL : OPEN_FOUR;
  }
  if (best === OPEN_FOUR) return ways > 1 ? WIDE_THREE : OPEN_THREE;
  if (best === FOUR) return THREE;
  if (best >= OPEN_THREE) return best === WIDE_THREE && ways > 1 ? WIDE_TWO : OPEN_TWO;
  if (best === THREE) return TWO;
  if (best >= OPEN_TWO) return best === WIDE_TWO && ways > 1 ? WIDE_ONE : OPEN_ONE;
  return best === TWO ? ONE : DEAD;
}

function isLine(side: i32, back: i32, forth: i32): bool {
  const run = runOn(back, side) + 1 + runOn(forth, side);
  if (run < winLength || (run > winLength && (!overlineWins || hasFouls(side)))) return false;
  return blockedWins || !endsInBlock(back, side) || !endsInBlock(forth, side);
}

/**
 * Whether the run on a ray ends at an opponent's mark. An end out of reach counts as blocked, so that no win is claimed
 * on a guess. That misses no win, since a run so long would have ended the game already.
 */
function endsInBlock(ray: i32, side: i32): bool {
  const run = runOn(ray, side);
  return run === reach || markOn(ray, run + 1) === markOf(side ^ 1);
}

/** Whether one opposing mark stops both ways to five, by filling one and blocking the other's end, as in caro. */
function canBeStopped(side: i32, back: i32, forth: i32): bool {
  for (let offset = -roomOn(back, side), last = roomOn(forth, side); offset <= last; offset++) {
    if (isEmptyAt(back, forth, offset) && shapeWith(side, back, forth, offset, side ^ 1) < FOUR) return true;
  }
  return false;
}

function isEmptyAt(back: i32, forth: i32, offset: i32): bool {
  return offset !== 0 && markOn(offset < 0 ? back : forth, abs(offset)) === EMPTY;
}

/** The shape of `side` once `mover` has played `offset` squares further along the line. */
export function shapeWith(side: i32, back: i32, forth: i32, offset: i32, mover: i32): i32 {
  return offset < 0
    ? shapeOf(side, rayWith(back, -offset, mover), forth)
    : shapeOf(side, back, rayWith(forth, offset, mover));
}
