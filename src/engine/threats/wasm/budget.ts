/** The host adds the nodes to its `Budget`, and tells whether that is spent. */
declare function spend(nodes: i32): bool;

/** How often to call the host's `spend`, which costs as much as a node. The smallest budget caps it. */
const NODES_BETWEEN_CHECKS = 32;

/** Once the budget is spent, scores still being returned are meaningless and must be dropped. */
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
