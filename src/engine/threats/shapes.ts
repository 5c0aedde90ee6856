import type { Rules } from '../../rules/rules.js';

/*
 * A shape is what a side would have along one line if it played a given cell. The names are those
 * of five in a row; for another `winLength`, a "four" is still one mark short of a line.
 * An open shape can grow into the next open one, and a wide one can do so in several ways.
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
/** Two cells complete it, so it cannot be stopped. */
export const OPEN_FOUR = 11;
export const FIVE = 12;
export const SHAPE_COUNT = 13;

/** A neighbour in a line key takes two bits: 0 if it is empty, side + 1 for a mark, or this. */
export const WALL = 3;

/** A table grows sixteenfold with each step of reach, and at this reach it has a million entries. */
const MAX_REACH = 5;
const UNKNOWN = 0xff;

/** How far along a line a mark matters. Without overlines, the cell just past a line does too. */
function reachOf({ winLength, overlineWins }: Rules): number {
  return overlineWins ? winLength - 1 : winLength;
}

/** The shapes of both sides for every way to fill the cells around one cell of a line, worked out on first use. */
export class ShapeTable {
  private static readonly tables = new Map<string, ShapeTable>();

  readonly reach: number;
  private readonly bothSides: Uint8Array;
  private readonly oneSide: Uint8Array;

  /** Threats are certain only while marks stay. */
  static suits(rules: Rules): boolean {
    return rules.maxMarks === null && reachOf(rules) <= MAX_REACH;
  }

  static for(rules: Rules): ShapeTable {
    const name = `${rules.winLength} ${rules.overlineWins}`;
    const table = this.tables.get(name) ?? new ShapeTable(rules);
    this.tables.set(name, table);
    return table;
  }

  private constructor(private readonly rules: Rules) {
    this.reach = reachOf(rules);
    this.bothSides = new Uint8Array(16 ** this.reach).fill(UNKNOWN);
    this.oneSide = this.bothSides.slice();
  }

  /** Where a line key keeps the neighbour that is `offset` steps away. */
  shiftOf(offset: number): number {
    return 2 * (offset < 0 ? offset + this.reach : offset + this.reach - 1);
  }

  /** Side 0's shape in the low four bits, and side 1's in the next four. */
  lookUp(key: number): number {
    const shapes = this.bothSides[key];
    return shapes === UNKNOWN ? this.learn(key) : shapes;
  }

  private learn(key: number): number {
    const lowBits = 0x55555555;
    const first = key & lowBits;
    const second = (key >> 1) & lowBits;
    const shapes = this.shapeOf(first & ~second, second) | (this.shapeOf(second & ~first, first) << 4);
    return (this.bothSides[key] = shapes);
  }

  /** `own` and `blocked` have a bit for each neighbour, at its `shiftOf`. */
  private shapeOf(own: number, blocked: number): number {
    const index = own | (blocked << 1);
    if (this.oneSide[index] === UNKNOWN) {
      this.oneSide[index] = this.isLine(own) ? FIVE : this.shapeByGrowth(own, blocked);
    }
    return this.oneSide[index];
  }

  private isLine(own: number): boolean {
    const { winLength, overlineWins } = this.rules;
    let length = 1;
    for (let offset = 1; offset <= this.reach && (own >> this.shiftOf(offset)) & 1; offset++) length++;
    for (let offset = -1; offset >= -this.reach && (own >> this.shiftOf(offset)) & 1; offset--) length++;
    return overlineWins ? length >= winLength : length === winLength;
  }

  /** A shape is named after the best that one more mark can make of it. */
  private shapeByGrowth(own: number, blocked: number): number {
    let best = DEAD;
    let ways = 0;
    for (let bit = 1; bit < this.oneSide.length; bit <<= 2) {
      if ((own | blocked) & bit) continue;
      const grown = this.shapeOf(own | bit, blocked);
      if (grown < best) continue;
      ways = grown === best ? ways + 1 : 1;
      best = grown;
    }
    if (best === FIVE) return ways > 1 ? OPEN_FOUR : FOUR;
    if (best === OPEN_FOUR) return ways > 1 ? WIDE_THREE : OPEN_THREE;
    if (best === FOUR) return THREE;
    if (best >= OPEN_THREE) return best === WIDE_THREE && ways > 1 ? WIDE_TWO : OPEN_TWO;
    if (best === THREE) return TWO;
    if (best >= OPEN_TWO) return best === WIDE_TWO && ways > 1 ? WIDE_ONE : OPEN_ONE;
    return best === TWO ? ONE : DEAD;
  }
}
