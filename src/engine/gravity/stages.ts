import { scoreOfEnd, valueOf, type Bounds } from './scores.js';

/** Ends this near are looked for first. That costs little, and a search for the value alone could pass them by. */
const QUICK_WIN_PLIES = 7;

export type Stage = 'quickEnds' | 'value' | 'plies';

export function isQuickEnd({ least, most }: Bounds, empties: number): boolean {
  return least >= scoreOfEnd(QUICK_WIN_PLIES, empties) || most <= scoreOfEnd(QUICK_WIN_PLIES + 1, empties);
}

/** Each gives the next goal to test, or null when its question is answered. A goal lies above `least`, up to `most`. */
export const STAGES: Record<Stage, (bounds: Bounds, empties: number) => number | null> = {
  quickEnds(bounds, empties) {
    if (isQuickEnd(bounds, empties)) return STAGES.plies(bounds, empties);
    const quickWin = scoreOfEnd(QUICK_WIN_PLIES, empties);
    const quickLoss = scoreOfEnd(QUICK_WIN_PLIES + 1, empties);
    if (bounds.least <= quickLoss) return quickLoss + 1;
    return bounds.most >= quickWin ? quickWin : null;
  },
  value: (bounds) => (valueOf(bounds) !== 'unknown' ? null : bounds.least < 0 ? 0 : 1),
  plies: ({ least, most }) => (least === most ? null : (least + most + 1) >> 1),
};
