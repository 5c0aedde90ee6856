const RANGE = 2 ** 32;

/**
 * A seeded random number generator. Its output must never change, since the `random` level promises the same reply for
 * the same seed in every release.
 */
export class SeededRandom {
  private state: number;

  constructor(seed: number, moveNumber: number) {
    this.state = scramble(scramble(seed) + moveNumber);
  }

  /** A whole number from 0 to 2^32 - 1. */
  next(): number {
    this.state = (this.state + 0x9e3779b9) >>> 0;
    return scramble(this.state);
  }

  /** A whole number from 0 to `count - 1`, each equally likely. */
  below(count: number): number {
    // Rejection sampling: values past the last multiple of `count` would favour low numbers.
    const limit = RANGE - (RANGE % count);
    let roll = this.next();
    while (roll >= limit) roll = this.next();
    return roll % count;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }
}

/** MurmurHash3's finaliser: every input bit flips about half of the output bits. */
export function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}
