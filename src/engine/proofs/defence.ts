import { highBitOf, listCells, lowBitOf, MOST_CELLS, Spans, WORTH_BY_SIZE } from './cell-sets.js';

/* Two ways to see without a search that the attacker never fills a span, whatever it plays. */

const cells = new Uint8Array(MOST_CELLS);
const unpaired = new Spans();

/**
 * The Erdős–Selfridge theorem: weigh each span as 2^-(empty cells). A greedy defender keeps the sum from rising, so
 * while the sum is below 1 the attacker never fills a span.
 */
export function isBelowErdosSelfridge(spans: Spans, isAttackerToMove: boolean): boolean {
  let potential = 0;
  for (let span = 0; span < spans.count; span++) potential += WORTH_BY_SIZE[spans.sizeOf(span)];
  return potential < (isAttackerToMove ? 0.5 : 1);
}

/**
 * Looks for a pairing strategy: disjoint pairs of cells, where the defender answers each cell with its partner. Spans
 * that hold no pair must be below the Erdős–Selfridge bound. The search is greedy, so it misses some pairings.
 */
export function hasPairing(spans: Spans): boolean {
  for (let rest = spans; !isBelowErdosSelfridge(rest, true); rest = unpaired) {
    let tightest = 0;
    for (let span = 1; span < rest.count; span++) {
      if (rest.sizeOf(span) < rest.sizeOf(tightest)) tightest = span;
    }
    if (!pairWithin(rest, tightest)) return false;
  }
  return true;
}

/** Picks the best pair of cells in `span`, if any, and puts the spans without that pair in `unpaired`. */
function pairWithin(spans: Spans, span: number): boolean {
  const { low, high, count } = spans;
  const size = listCells(low[span], high[span], cells);
  let pairLow = 0;
  let pairHigh = 0;
  let bestGain = -Infinity;
  for (let first = 1; first < size; first++) {
    for (let second = 0; second < first; second++) {
      const bothLow = lowBitOf(cells[first]) | lowBitOf(cells[second]);
      const bothHigh = highBitOf(cells[first]) | highBitOf(cells[second]);
      const gain = gainOfPair(spans, bothLow, bothHigh);
      if (gain <= bestGain) continue;
      pairLow = bothLow;
      pairHigh = bothHigh;
      bestGain = gain;
    }
  }
  if (bestGain === -Infinity) return false;

  unpaired.count = 0;
  for (let each = 0; each < count; each++) {
    if ((pairLow & ~low[each]) | (pairHigh & ~high[each])) unpaired.push(low[each] & ~pairLow, high[each] & ~pairHigh);
  }
  return true;
}

/** The weight of the spans that hold both cells of a pair, minus that of the spans that hold one. */
function gainOfPair(spans: Spans, pairLow: number, pairHigh: number): number {
  let gain = 0;
  for (let span = 0; span < spans.count; span++) {
    const low = spans.low[span] & pairLow;
    const high = spans.high[span] & pairHigh;
    if ((low | high) === 0) continue;
    const size = spans.sizeOf(span);
    if (low === pairLow && high === pairHigh) gain += WORTH_BY_SIZE[size];
    else if (size > 2) gain -= WORTH_BY_SIZE[size];
    else return -Infinity;
  }
  return gain;
}
