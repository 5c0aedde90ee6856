import { scramble } from '../seeded-random.js';
import { highBitOf, listCells, lowBitOf, MOST_CELLS, type Spans } from './cell-sets.js';

/** A 64-bit hash of a position's spans and side to move. */
export interface Key {
  low: number;
  high: number;
}

/**
 * A position's proof and disproof numbers: roughly, how many more nodes it takes to show that the side to move succeeds
 * or fails. The attacker succeeds by winning, and the defender by not losing.
 */
export interface ProofNumbers {
  proof: number;
  disproof: number;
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
 * The proofs' transposition table, of 10 MB. Keys depend only on spans, so entries stay valid across boards and rules.
 * A full bucket replaces the entry that took the fewest nodes.
 */
export class ProofTable {
  private readonly entries = new Int32Array(ENTRIES * FIELDS);
  private added = 0;

  /**
   * Empties the table once it has been written four times over. Replacement keeps the entries that cost most, so those
   * of earlier positions would otherwise fill it for good.
   */
  clearIfCrowded(): void {
    if (this.added < 4 * ENTRIES) return;
    this.entries.fill(0);
    this.added = 0;
  }

  /** Copies the entry for `key` into `numbers`, and returns whether there was one. */
  read(key: Key, numbers: ProofNumbers): boolean {
    const entry = this.find(key);
    if (entry < 0) return false;
    numbers.proof = this.entries[entry + 2];
    numbers.disproof = this.entries[entry + 3];
    numbers.move = this.entries[entry + 4] & 0xff;
    numbers.plies = (this.entries[entry + 4] >> 8) & 0xff;
    return true;
  }

  write(key: Key, { proof, disproof, move, plies }: ProofNumbers, nodes: number): void {
    const { entries } = this;
    const known = this.find(key);
    const entry = known < 0 ? this.cheapestIn(bucketOf(key)) : known;
    const work = Math.min(MOST_WORK, nodes + (known < 0 ? 0 : entries[entry + 4] >> 16));
    if (known < 0) this.added++;
    entries[entry] = key.low;
    entries[entry + 1] = key.high;
    entries[entry + 2] = proof;
    entries[entry + 3] = disproof;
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

/** Hashes a position and its children. The hash adds one term for each span, so a move needs no full rehash. */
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

  /** Hashes `spans`, and each move's change to the hash: it shrinks the mover's spans, and removes the opponent's. */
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
