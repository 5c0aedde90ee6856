import { frameAt, ply, scramble } from './board';

/* A hash set of the positions in which the forcing search has failed, each with the limits that it had. */

const SLOTS = 1 << 17;
const KEYS = heap.alloc(SLOTS * 8);
/** Added to every stored key. Raising it makes all old keys differ, which is quicker than clearing them. */
let generation: u64 = 0;

export function forgetFailures(): void {
  generation++;
}

export function hasFailed(plies: i32, quiet: i32): bool {
  const key = keyOf(plies, quiet);
  return load<u64>(slotOf(key)) === key + generation;
}

export function recordFailure(plies: i32, quiet: i32): void {
  const key = keyOf(plies, quiet);
  store<u64>(slotOf(key), key + generation);
}

function keyOf(plies: i32, quiet: i32): u64 {
  return frameAt(ply).hash ^ scramble((plies << 24) | (quiet << 16));
}

function slotOf(key: u64): usize {
  return KEYS + ((<usize>key) & (SLOTS - 1)) * 8;
}
