import { scramble } from '../dice.js';
import { highBitOf, listCells, lowBitOf, MOST_CELLS, type Spans } from './cell-sets.js';

/** 64 bits that stand for a position's spans and its side to move. */
export interface Key {
  low: number;
  high: number;
}

/**
 * How far a position is from decided. The side to move succeeds if it is the attacker and wins, or the defender and
 * holds. The first two are its proof and disproof numbers: roughly, how many more positions each outcome needs.
 */
export interface Standing {
  toSucceed: number;
  toFail: number;
  /** Once decided: the move that succeeds, or that lasts longest. */
  move: number;
  /** Once the attacker is known to win: in at most this many plies. */
  plies: number;
}

const FIELDS = 5;
const ENTRIES = 1 << 19;
const BUCKET = 4;
const MOST_WORK = 0x7fff;

/**
 * Standings by key, in 10 MB. A key depends on the spans alone, not on the board or the rules that they came from,
 * so an entry is never out of date. Of the entries in a bucket, the one that took least work gives way.
 */
export class ProofTable {
  private readonly entries = new Int32Array(ENTRIES * FIELDS);
  private added = 0;

  /** Old entries of much work would crowd out the next proof's. */
  clearIfCrowded(): void {
    if (this.added < 4 * ENTRIES) return;
    this.entries.fill(0);
    this.added = 0;
  }

  /** Copies what is stored into `standing`, and tells whether there was anything. */
  read(key: Key, standing: Standing): boolean {
    const entry = this.find(key);
    if (entry < 0) return false;
    standing.toSucceed = this.entries[entry + 2];
    standing.toFail = this.entries[entry + 3];
    standing.move = this.entries[entry + 4] & 0xff;
    standing.plies = (this.entries[entry + 4] >> 8) & 0xff;
    return true;
  }

  write(key: Key, { toSucceed, toFail, move, plies }: Standing, nodes: number): void {
    const { entries } = this;
    const known = this.find(key);
    const entry = known < 0 ? this.cheapestIn(bucketOf(key)) : known;
    const work = Math.min(MOST_WORK, nodes + (known < 0 ? 0 : entries[entry + 4] >> 16));
    if (known < 0) this.added++;
    entries[entry] = key.low;
    entries[entry + 1] = key.high;
    entries[entry + 2] = toSucceed;
    entries[entry + 3] = toFail;
    entries[entry + 4] = (work << 16) | (plies << 8) | move;
  }

  private find(key: Key): number {
    const { entries } = this;
    const bucket = bucketOf(key);
    for (let entry = bucket; entry < bucket + BUCKET * FIELDS; entry += FIELDS) {
      if (entries[entry] === key.low && entries[entry + 1] === key.high && entries[entry + 4] !== 0) return entry;
    }
    return -1;
  }

  private cheapestIn(bucket: number): number {
    let cheapest = bucket;
    for (let entry = bucket + FIELDS; entry < bucket + BUCKET * FIELDS; entry += FIELDS) {
      if (this.entries[entry + 4] < this.entries[cheapest + 4]) cheapest = entry;
    }
    return cheapest;
  }
}

const bucketOf = ({ low }: Key) => (low & (ENTRIES - BUCKET)) * FIELDS;

const members = new Uint8Array(MOST_CELLS);

/** The key of one position and of those after each move. A key is a sum over the spans, so a move changes few terms. */
export class Keys {
  private sumLow = 0;
  private sumHigh = 0;
  private isAttackerToMove = false;
  private readonly changeLow = new Int32Array(MOST_CELLS);
  private readonly changeHigh = new Int32Array(MOST_CELLS);

  read(own: Spans, others: Spans, isAttackerToMove: boolean): void {
    this.sumLow = this.sumHigh = 0;
    this.isAttackerToMove = isAttackerToMove;
    this.changeLow.fill(0);
    this.changeHigh.fill(0);
    this.addSpans(own, Number(isAttackerToMove), true);
    this.addSpans(others, Number(!isAttackerToMove), false);
  }

  now(): Key {
    return { low: this.sumLow, high: (this.sumHigh + Number(this.isAttackerToMove)) | 0 };
  }

  lowAfter(cell: number): number {
    return (this.sumLow + this.changeLow[cell]) | 0;
  }

  highAfter(cell: number): number {
    return (this.sumHigh + this.changeHigh[cell] + Number(!this.isAttackerToMove)) | 0;
  }

  /** A move shrinks the spans of its own side, and ends the other's. */
  private addSpans(spans: Spans, side: number, areOwn: boolean): void {
    for (let span = 0; span < spans.count; span++) {
      const low = spans.low[span];
      const high = spans.high[span];
      const termLow = mix(low, high, side + 1);
      const termHigh = mix(high, low, side + 3);
      this.sumLow = (this.sumLow + termLow) | 0;
      this.sumHigh = (this.sumHigh + termHigh) | 0;
      for (let index = listCells(low, high, members) - 1; index >= 0; index--) {
        const cell = members[index];
        const restLow = low ^ lowBitOf(cell);
        const restHigh = high ^ highBitOf(cell);
        this.changeLow[cell] += (areOwn ? mix(restLow, restHigh, side + 1) : 0) - termLow;
        this.changeHigh[cell] += (areOwn ? mix(restHigh, restLow, side + 3) : 0) - termHigh;
      }
    }
  }
}

function mix(first: number, second: number, salt: number): number {
  return scramble(scramble(first ^ Math.imul(salt, 0x9e3779b9)) ^ second) | 0;
}
