import type { CellIndex } from '../../rules/board.js';
import { MAX_SIDE } from '../../rules/rules.js';
import { SeededRandom } from '../seeded-random.js';
import { NO_MOVE } from '../search/move-list.js';

/** Zobrist keys: two 32-bit halves for each side on each cell. */
export const HASH_KEYS = ((random) => Int32Array.from({ length: MAX_SIDE ** 2 * 4 }, () => random.next()))(
  new SeededRandom(1, 0),
);

const ENTRIES = 1 << 15;
const FIELDS = 3;

/**
 * A transposition table of best moves, where a new entry always replaces the old. It keeps no scores, since with
 * vanishing marks a score depends on their order, which the hash ignores.
 */
export class MoveTable {
  private readonly entries = new Int32Array(ENTRIES * FIELDS);

  find(low: number, high: number): CellIndex {
    const { entries } = this;
    const entry = (low & (ENTRIES - 1)) * FIELDS;
    return entries[entry] === low && entries[entry + 1] === high ? entries[entry + 2] + NO_MOVE : NO_MOVE;
  }

  store(low: number, high: number, move: CellIndex): void {
    const entry = (low & (ENTRIES - 1)) * FIELDS;
    this.entries[entry] = low;
    this.entries[entry + 1] = high;
    // Offset the move, so that an all-zero entry reads as `NO_MOVE`.
    this.entries[entry + 2] = move - NO_MOVE;
  }
}
