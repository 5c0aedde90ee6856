export interface Limits {
  /** The node limit. A search with no other limit is deterministic. */
  nodes?: number;
  ms?: number;
  depth?: number;
  /** Shared with another thread, which sets it to 1 to stop the search. */
  stop?: Int32Array;
}

/** The limits for one of several searches that divide a budget among them. */
export function shareOf(limits: Limits, share: number): Limits {
  const { nodes, ms } = limits;
  return { ...limits, nodes: nodes && Math.ceil(nodes * share), ms: ms && ms * share };
}

/** The limits are checked this often, so that even code that is not yet optimised keeps the shortest `thinkMs`. */
const NODES_BETWEEN_CHECKS = 16;

/** Counts a search's nodes and says when to stop. Its clock starts when it is made. */
export class Budget {
  nodes = 0;
  /** Once the budget is spent, scores still being returned are meaningless and must be dropped. */
  isSpent = false;

  private readonly startedAt = performance.now();
  private share = 1;

  constructor(readonly limits: Limits) {}

  /** Counts a node, and tells whether the budget is spent. */
  tick(): boolean {
    if (++this.nodes % NODES_BETWEEN_CHECKS === 0) this.check();
    return this.isSpent;
  }

  /** Counts several nodes at once, and tells whether the budget is spent. */
  spend(nodes: number): boolean {
    this.nodes += nodes;
    this.check();
    return this.isSpent;
  }

  /** Lets the search go on until this share of the whole budget is used. */
  allow(share: number): void {
    this.share = share;
    this.check();
  }

  /** The limits, less what has been used of them. */
  rest(): Limits {
    const { nodes, ms } = this.limits;
    return { ...this.limits, nodes: nodes && nodes - this.nodes, ms: ms && ms - (performance.now() - this.startedAt) };
  }

  private check(): void {
    const { nodes, ms, stop } = this.limits;
    this.isSpent =
      (nodes !== undefined && this.nodes >= nodes * this.share) ||
      (ms !== undefined && performance.now() - this.startedAt >= ms * this.share) ||
      (stop !== undefined && Atomics.load(stop, 0) !== 0);
  }
}
