import { EMPTY, markOf, MAX_REACH, reach, WALL } from './rules';

/*
 * A ray is the squares within `reach` of a square in one of the eight directions. Whatever lies behind a wall, or
 * behind a mark of each side, helps neither side and is stored as a wall. That leaves at most 172 different rays, so
 * each gets a one-byte number, and a table says which ray a new mark turns it into.
 */

export const MAX_RAYS = 172;

/** A ray's squares take two bits each, the nearest lowest. */
const squaresOfRay = changetype<StaticArray<u16>>(memory.data(256 * 2));
const rayOfSquares = changetype<StaticArray<u8>>(memory.data(1 << (2 * MAX_REACH)));
/** The ray that results from a move, by ray, distance and side. */
const successors = changetype<StaticArray<u8>>(memory.data(256 * 16));

export let rayCount = 0;

export function numberRays(): void {
  rayCount = 0;
  // Walls are the highest value, so counting down numbers each ray before the contents that are stored as that ray.
  for (let squares = (1 << (2 * reach)) - 1; squares >= 0; squares--) {
    const seen = withoutHidden(squares);
    const ray: i32 = seen === squares ? rayCount++ : rayOfSquares[seen];
    squaresOfRay[ray] = <u16>seen;
    rayOfSquares[squares] = <u8>ray;
  }
  for (let ray = 0; ray < rayCount; ray++) {
    for (let distance = 1; distance <= reach; distance++) {
      for (let side = 0; side < 2; side++) {
        const squares = squaresOfRay[ray] | (markOf(side) << (2 * distance - 2));
        successors[ray * 16 + distance * 2 + side] = rayOfSquares[squares];
      }
    }
  }
}

export function rayOf(squares: i32): i32 {
  return rayOfSquares[squares];
}

/** The ray after `side` plays an empty square on it. */
export function rayWith(ray: i32, distance: i32, side: i32): i32 {
  return successors[ray * 16 + distance * 2 + side];
}

/** The content of a ray's square at a distance from 1 to `reach`. */
export function markOn(ray: i32, distance: i32): i32 {
  return ((<i32>squaresOfRay[ray]) >> (2 * distance - 2)) & 3;
}

/** How many squares a side can use before the other side or a wall stops it. */
export function roomOn(ray: i32, side: i32): i32 {
  let room = 0;
  while (room < reach && (markOn(ray, room + 1) & markOf(side ^ 1)) === 0) room++;
  return room;
}

/** The length of the unbroken run of `side`'s marks at the start of a ray. */
export function runOn(ray: i32, side: i32): i32 {
  let run = 0;
  while (run < reach && markOn(ray, run + 1) === markOf(side)) run++;
  return run;
}

export function isBare(ray: i32): bool {
  for (let distance = 1; distance <= reach; distance++) {
    if (markOn(ray, distance) !== EMPTY) return markOn(ray, distance) === WALL;
  }
  return true;
}

function withoutHidden(squares: i32): i32 {
  let passed = 0;
  for (let shift = 0; shift < 2 * reach; shift += 2) {
    if (passed === WALL) squares |= WALL << shift;
    passed |= (squares >> shift) & 3;
  }
  return squares;
}
