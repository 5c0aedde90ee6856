/** Given by the host, the JavaScript in `../core.ts`. It adds the nodes to its `Budget`, and tells if that is spent. */
declare function spend(nodes: i32): bool;

/** A call to `spend` takes as long as a node, so it is batched. A batch must stay below the smallest budget. */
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
