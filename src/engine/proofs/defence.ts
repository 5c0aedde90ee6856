import { highBitOf, listCells, lowBitOf, MOST_CELLS, Spans, WORTH_BY_SIZE } from './cell-sets.js';

/* Two ways to see without a search that the attacker never fills a span, whatever it plays. */

const cells = new Uint8Array(MOST_CELLS);
const unpaired = new Spans();

/**
 * The Erdős–Selfridge theorem: let a span count for a half to the power of the cells it lacks. A defender who always
 * takes the cell of the highest count keeps the sum from rising, so below 1 no span is ever full.
 */
export function isTooThin(spans: Spans, isAttackerToMove: boolean): boolean {
  let potential = 0;
  for (let span = 0; span < spans.count; span++) potential += WORTH_BY_SIZE[spans.sizeOf(span)];
  return potential < (isAttackerToMove ? 0.5 : 1);
}

/**
 * Looks for pairs of cells, no cell in two, so that each span holds a pair or is among a rest that is too thin without
 * the paired cells. The defender answers each paired cell with its partner. The search is greedy, so it misses some.
 */
export function hasPairing(spans: Spans): boolean {
  for (let rest = spans; !isTooThin(rest, true); rest = unpaired) {
    let tightest = 0;
    for (let span = 1; span < rest.count; span++) {
      if (rest.sizeOf(span) < rest.sizeOf(tightest)) tightest = span;
    }
    if (!pairWithin(rest, tightest)) return false;
  }
  return true;
}

/** Takes the best pair of this span's cells, if there is one, and leaves the spans that lack it in `unpaired`. */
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

/** A pair settles the spans that hold both of its cells, and takes a cell from those that hold one. */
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
