import { brotliCompressSync, brotliDecompressSync } from 'node:zlib';

/*
 * The book's file is compressed by Brotli. Entries are sorted by key, and each has seven bytes: four for the difference
 * from the key before, lowest first, then `least`, `most` and `col`. All first bytes come first, then all second bytes
 * and so on, since like bytes compress better together.
 */

export interface Entry {
  /** Bounds on the score, which at least settle the value. */
  least: number;
  most: number;
  /** A move that scores at least `least`. */
  col: number;
}

export interface Entries {
  /** In ascending order. */
  keys: Uint32Array;
  at(index: number): Entry;
}

const KEY_BYTES = 4;
const ENTRY_BYTES = KEY_BYTES + 3;

export function encode(entries: ReadonlyMap<number, Entry>): Uint8Array {
  const sorted = [...entries].sort(([a], [b]) => a - b);
  const bytes = new Uint8Array(sorted.length * ENTRY_BYTES);
  sorted.forEach(([key, { least, most, col }], index) => {
    const step = index === 0 ? key : key - sorted[index - 1][0];
    [step, step >>> 8, step >>> 16, step >>> 24, least, most, col].forEach((byte, place) => {
      bytes[place * sorted.length + index] = byte;
    });
  });
  return brotliCompressSync(bytes);
}

export function decode(file: Uint8Array): Entries {
  const bytes = brotliDecompressSync(file);
  const count = bytes.length / ENTRY_BYTES;
  const keys = new Uint32Array(count);
  for (let index = 0, key = 0; index < count; index++) {
    for (let place = 0; place < KEY_BYTES; place++) key += bytes[place * count + index] << (8 * place);
    keys[index] = key;
  }
  const field = (place: number, index: number) => bytes.readInt8((KEY_BYTES + place) * count + index);
  return { keys, at: (index) => ({ least: field(0, index), most: field(1, index), col: field(2, index) }) };
}
