/** No move is known, or none is left. */
export const NO_MOVE = -1;

const MOVE_BITS = 11;
const MOVE_MASK = (1 << MOVE_BITS) - 1;
/** The cells of the largest board. */
const CAPACITY = 26 * 26;

/** One node's moves, returned best first by lazy selection sort, since most nodes try only a few. */
export class MoveList {
  private readonly entries = new Int32Array(CAPACITY);
  private size = 0;

  clear(): void {
    this.size = 0;
  }

  add(move: number, priority: number): void {
    this.entries[this.size++] = (priority << MOVE_BITS) | move;
  }

  /** Removes and returns the move of highest priority, or `NO_MOVE`. */
  take(): number {
    const { entries, size } = this;
    if (size === 0) return NO_MOVE;
    let bestIndex = 0;
    let best = entries[0];
    for (let i = 1; i < size; i++) {
      if (entries[i] > best) {
        best = entries[i];
        bestIndex = i;
      }
    }
    entries[bestIndex] = entries[--this.size];
    return best & MOVE_MASK;
  }
}
