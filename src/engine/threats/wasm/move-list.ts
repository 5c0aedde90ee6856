import { MAX_PLY } from '../../search/scores';
import { NO_SQUARE } from './grid';

const SQUARE_BITS = 10;
/** A list's layout: this header, the moves of the largest board, then padding to a multiple of four. */
const HEADER_SIZE = 16;
const LIST_SIZE = HEADER_SIZE + (26 * 26 + 4) * 4;
const LISTS = memory.data((MAX_PLY + 2) * LIST_SIZE, 16);
const NOTHING = i32.MIN_VALUE;

/** One node's moves, returned best first. It scans instead of sorting, since most nodes try only a few. */
@unmanaged
export class MoveList {
  size: i32;
  /** The entry that `take` gave last. An entry packs a priority and a square, so all higher ones were taken before. */
  private lastTaken: i32;

  /** Empties and returns the list for `ply`. */
  static at(ply: i32): MoveList {
    const list = changetype<MoveList>(LISTS + ply * LIST_SIZE);
    list.clear();
    return list;
  }

  /** The priority of the move that `take` gave last. */
  get priority(): i32 {
    return this.lastTaken >> SQUARE_BITS;
  }

  clear(): void {
    this.size = 0;
    this.lastTaken = i32.MAX_VALUE;
  }

  add(square: i32, priority: i32): void {
    const end = changetype<usize>(this) + this.size++ * 4;
    v128.store(end, i32x4.replace_lane(i32x4.splat(NOTHING), 0, (priority << SQUARE_BITS) | square), HEADER_SIZE);
  }

  /** The move of highest priority that is left, or `NO_SQUARE`. */
  take(): i32 {
    const limit = i32x4.splat(this.lastTaken);
    const nothing = i32x4.splat(NOTHING);
    let best = nothing;
    for (let at = changetype<usize>(this), end = at + this.size * 4; at < end; at += 16) {
      const entries = v128.load(at, HEADER_SIZE);
      best = i32x4.max_s(best, v128.bitselect(entries, nothing, i32x4.lt_s(entries, limit)));
    }
    best = i32x4.max_s(best, v128.shuffle<i32>(best, best, 2, 3, 0, 1));
    this.lastTaken = max(i32x4.extract_lane(best, 0), i32x4.extract_lane(best, 1));
    return this.lastTaken === NOTHING ? NO_SQUARE : this.lastTaken & ((1 << SQUARE_BITS) - 1);
  }
}
