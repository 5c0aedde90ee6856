import { cellAt, pointOf, type CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Rules } from '../../rules/rules.js';
import { HASH_KEYS, NO_MOVE } from '../search/hash-table.js';
import { MAX_PLY } from '../search/scores.js';
import { ownWorthIn, theirWorthIn, THREAT, threatIn, TRAITS } from './patterns.js';
import { ShapeTable, WALL } from './shapes.js';
import { THREAT_COUNT } from './threats.js';

/** An index into the board with its border of walls, which spares every bounds check. */
export type Square = number;

export const EMPTY = 0;

/** Stands for a move before the first: far from every square. */
export const NOWHERE = -256;

/* What is kept for each ply, so that taking a move back is only a step down: */
/** the number of cells with each threat, by side, */
const COUNTS = 0;
/** the worth of all patterns to each side if it were to move, */
const WORTH = 2 * THREAT_COUNT;
/** and how long the log of changed patterns was. */
const LOG_SIZE = WORTH + 2;
const FRAME = LOG_SIZE + 1;

/**
 * The search's board. It knows, for every empty square, the shapes that each side would make there,
 * and a move updates only the four lines through it. Side 0 is the one to move at the root.
 */
export class ThreatBoard {
  readonly rules: Rules;
  readonly shapes: ShapeTable;
  /** The square of each cell. */
  readonly squares: Int16Array;
  /** `EMPTY`, side + 1, or `WALL`. */
  readonly marks: Uint8Array;
  /** Side 0's pattern in the low half and side 1's in the high half; 0 where a square is not empty. */
  readonly patterns: Int32Array;
  /** The neighbours of each empty square in each direction, as `ShapeTable` reads them. */
  readonly lineKeys: Int32Array;
  /** From a square to each one on its lines: the distance, the direction, and where that one's key has it. */
  readonly offsets: Int32Array;
  readonly directions: Int32Array;
  readonly shifts: Int32Array;
  readonly stride: number;

  side = 0;
  ply = 0;
  emptySquares: number;
  hashLow = 0;
  hashHigh = 0;

  /** The two moves before the root, then those since. */
  private readonly played = new Int32Array(MAX_PLY + 4).fill(NOWHERE);
  private readonly frames = new Int32Array((MAX_PLY + 2) * FRAME);
  private frame = 0;
  /** Pairs of a square and the patterns it had. */
  private readonly log: Int32Array;
  /** Where each threat last appeared: usually still the place to find it. */
  private readonly lastSeen = new Int32Array(2 * THREAT_COUNT);

  constructor({ rules, board, moves, next }: Position) {
    this.rules = rules;
    this.shapes = ShapeTable.for(rules);
    const { reach } = this.shapes;
    const stride = (this.stride = rules.cols + reach);
    const size = (rules.rows + 2 * reach) * stride + 2 * reach;
    this.squares = Int16Array.from(board, (_, cell) => {
      const { row, col } = pointOf(rules, cell);
      return (row + reach) * stride + col + reach;
    });

    const neighbours = 8 * reach;
    this.offsets = new Int32Array(neighbours);
    this.directions = new Int32Array(neighbours);
    this.shifts = new Int32Array(neighbours);
    let n = 0;
    for (const [direction, step] of [1, stride, stride + 1, stride - 1].entries()) {
      for (let distance = -reach; distance <= reach; distance++) {
        if (distance === 0) continue;
        this.offsets[n] = distance * step;
        this.directions[n] = direction;
        this.shifts[n++] = this.shapes.shiftOf(-distance);
      }
    }

    this.marks = new Uint8Array(size).fill(WALL);
    board.forEach((mark, cell) => (this.marks[this.squares[cell]] = mark === null ? EMPTY : mark === next ? 1 : 2));
    this.patterns = new Int32Array(size);
    this.lineKeys = new Int32Array(size * 4);
    this.log = new Int32Array((MAX_PLY + 2) * (neighbours + 1) * 2);
    const empty = this.squares.filter((square) => this.marks[square] === EMPTY);
    this.emptySquares = empty.length;
    for (const square of empty) this.survey(square);
    moves
      .slice(-2)
      .reverse()
      .forEach(({ cell }, age) => (this.played[1 - age] = this.squares[cell]));
  }

  cellOf(square: Square): CellIndex {
    const inner = square - this.squares[0];
    return cellAt(this.rules, Math.floor(inner / this.stride), inner % this.stride);
  }

  /** The last move (`age` 0) or the one before it, or `NOWHERE`. */
  recentMove(age: 0 | 1): Square {
    return this.played[this.ply + 1 - age];
  }

  patternAt(square: Square, side: number): number {
    return (this.patterns[square] >>> (side << 4)) & 0xffff;
  }

  threatAt(square: Square, side: number): number {
    return THREAT[this.patternAt(square, side)];
  }

  count(side: number, threat: number): number {
    return this.frames[this.frame + COUNTS + side * THREAT_COUNT + threat];
  }

  /** A square with this threat, or `NO_MOVE`. */
  find(side: number, threat: number): Square {
    const hint = this.lastSeen[side * THREAT_COUNT + threat];
    if (this.threatAt(hint, side) === threat) return hint;
    const { squares } = this;
    for (let i = 0; i < squares.length; i++) {
      if (this.threatAt(squares[i], side) === threat) return squares[i];
    }
    return NO_MOVE;
  }

  /** The worth of every empty square's patterns to the side to move. */
  patternWorth(): number {
    return this.frames[this.frame + WORTH + this.side];
  }

  play(square: Square): void {
    const { frames, marks, patterns, lineKeys, offsets, directions, shifts, shapes, log } = this;
    const frame = (this.frame += FRAME);
    for (let i = 0; i < FRAME; i++) frames[frame + i] = frames[frame - FRAME + i];
    let logSize = frames[frame + LOG_SIZE];

    const mark = (marks[square] = this.side + 1);
    log[logSize++] = square;
    log[logSize++] = patterns[square];
    this.setPatterns(square, 0);

    // Keys of occupied squares may go stale: moves are taken back in order, so they are right again in time.
    for (let n = 0; n < offsets.length; n++) {
      const neighbour = square + offsets[n];
      if (marks[neighbour] !== EMPTY) continue;
      const direction = directions[n];
      const both = shapes.lookUp((lineKeys[neighbour * 4 + direction] ^= mark << shifts[n]));
      const before = patterns[neighbour];
      const after = (before & ~(0x000f000f << (direction * 4))) | (spread(both) << (direction * 4));
      if (after === before) continue;
      log[logSize++] = neighbour;
      log[logSize++] = before;
      this.setPatterns(neighbour, after);
    }
    frames[frame + LOG_SIZE] = logSize;

    this.toggleHash(square);
    this.played[++this.ply + 1] = square;
    this.side ^= 1;
    this.emptySquares--;
  }

  undo(): void {
    const { frames, marks, patterns, lineKeys, offsets, directions, shifts, log } = this;
    const square = this.played[this.ply-- + 1];
    this.side ^= 1;
    this.emptySquares++;
    this.toggleHash(square);

    const mark = marks[square];
    for (let n = 0; n < offsets.length; n++) {
      const neighbour = square + offsets[n];
      if (marks[neighbour] === EMPTY) lineKeys[neighbour * 4 + directions[n]] ^= mark << shifts[n];
    }
    marks[square] = EMPTY;

    const logSize = frames[this.frame + LOG_SIZE];
    this.frame -= FRAME;
    for (let i = frames[this.frame + LOG_SIZE]; i < logSize; i += 2) patterns[log[i]] = log[i + 1];
  }

  /** Works out an empty square's keys and patterns from scratch. */
  private survey(square: Square): void {
    const { lineKeys, offsets, directions, shifts } = this;
    for (let n = 0; n < offsets.length; n++) {
      lineKeys[square * 4 + directions[n]] |= this.marks[square - offsets[n]] << shifts[n];
    }
    let patterns = 0;
    for (let direction = 0; direction < 4; direction++) {
      patterns |= spread(this.shapes.lookUp(lineKeys[square * 4 + direction])) << (direction * 4);
    }
    this.setPatterns(square, patterns);
  }

  private setPatterns(square: Square, after: number): void {
    const before = this.patterns[square];
    const changed = before ^ after;
    this.patterns[square] = after;
    if (changed & 0xffff) this.recount(square, 0, TRAITS[before & 0xffff], TRAITS[after & 0xffff]);
    if (changed >>> 16) this.recount(square, 1, TRAITS[before >>> 16], TRAITS[after >>> 16]);
  }

  /** `before` and `after` are the traits of one side's pattern at the square. */
  private recount(square: Square, side: number, before: number, after: number): void {
    const { frames, frame } = this;
    frames[frame + WORTH + side] += ownWorthIn(after) - ownWorthIn(before);
    frames[frame + WORTH + (side ^ 1)] += theirWorthIn(after) - theirWorthIn(before);
    if (threatIn(before ^ after) === 0) return;
    const threats = side * THREAT_COUNT;
    frames[frame + COUNTS + threats + threatIn(before)]--;
    frames[frame + COUNTS + threats + threatIn(after)]++;
    this.lastSeen[threats + threatIn(after)] = square;
  }

  private toggleHash(square: Square): void {
    const index = square * 4 + this.side * 2;
    this.hashLow ^= HASH_KEYS[index];
    this.hashHigh ^= HASH_KEYS[index + 1];
  }
}

/** Moves side 1's shape to its half of a square's patterns. */
function spread(both: number): number {
  return (both & 15) | ((both >> 4) << 16);
}
