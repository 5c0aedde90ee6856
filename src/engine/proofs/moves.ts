import { highBitOf, listCells, lowBitOf, MOST_CELLS, WORTH_BY_SIZE, type Spans } from './cell-sets.js';

const members = new Uint8Array(MOST_CELLS);

/** For each cell, the cells that lie in every span through it. */
const companionsLow = new Int32Array(MOST_CELLS);
const companionsHigh = new Int32Array(MOST_CELLS);
const worth = new Float64Array(MOST_CELLS);

/**
 * The cells worth trying, most promising first. A cell in no span is skipped, since playing it changes nothing. So is a
 * dominated cell: one whose spans all hold some other cell, which is then at least as good for either side.
 */
export function usefulMoves(own: Spans, others: Spans): number[] {
  companionsLow.fill(-1);
  companionsHigh.fill(-1);
  worth.fill(0);
  addSpans(own);
  addSpans(others);
  const moves: number[] = [];
  for (let cell = 0; cell < MOST_CELLS; cell++) {
    if (worth[cell] === 0 || isDominated(cell)) continue;
    let place = moves.length;
    for (; place > 0 && worth[moves[place - 1]] < worth[cell]; place--) moves[place] = moves[place - 1];
    moves[place] = cell;
  }
  return moves;
}

function addSpans(spans: Spans): void {
  for (let span = 0; span < spans.count; span++) {
    const size = listCells(spans.low[span], spans.high[span], members);
    for (let index = 0; index < size; index++) {
      const cell = members[index];
      companionsLow[cell] &= spans.low[span];
      companionsHigh[cell] &= spans.high[span];
      worth[cell] += WORTH_BY_SIZE[size];
    }
  }
}

/** Whether another cell lies in all of this cell's spans. Of two that dominate each other, the lower stays. */
function isDominated(cell: number): boolean {
  const count = listCells(companionsLow[cell], companionsHigh[cell], members);
  for (let index = 0; index < count; index++) {
    const rival = members[index];
    const isMutual = ((companionsLow[rival] & lowBitOf(cell)) | (companionsHigh[rival] & highBitOf(cell))) !== 0;
    if (rival < cell || !isMutual) return true;
  }
  return false;
}
