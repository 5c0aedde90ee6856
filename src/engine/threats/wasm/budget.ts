/** The host adds the nodes to its `Budget`, and tells whether that is spent. */
declare function spend(nodes: i32): bool;

/** Asking takes as long as a node, so it is done seldom, but often enough for the smallest budget. */
const NODES_BETWEEN_CHECKS = 32;

/** Once true, every score on its way up is meaningless and must be dropped. */
export let isSpent = false;
let unreported = 0;

/** Counts a node, and tells whether the budget is spent. */
export function tick(): bool {
  if (++unreported === NODES_BETWEEN_CHECKS) report();
  return isSpent;
}

export function report(): void {
  isSpent = spend(unreported);
  unreported = 0;
}
