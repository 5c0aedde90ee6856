import type { Limits } from './search/budget.js';

/** The limits for one of several searches that divide a budget among them. */
export function shareOf(limits: Limits, share: number): Limits {
  const { nodes, ms } = limits;
  return { ...limits, nodes: nodes && Math.ceil(nodes * share), ms: ms && ms * share };
}
