import { spansOf } from '../../rules/lines.js';
import { areSameRules, cellCount, type Rules } from '../../rules/rules.js';
import { SeededRandom } from '../seeded-random.js';

/** What a span held by one side alone is worth if it lacks 0, 1, 2 or 3 marks. */
const WORTH_BY_MISSING = [0, 90, 55, 20];
/** What a mark is worth for standing in the middle column, and not at the edge. */
const WORTH_OF_CENTRE = 60;

/** All that depends on the rules alone. */
export interface Layout {
  rules: Rules;
  /** The spans through `cell` are those of `spansThrough` from `firstSpanOf[cell]` up to `firstSpanOf[cell + 1]`. */
  spansThrough: Int32Array;
  firstSpanOf: Int32Array;
  /** The sum of each span's cells. Less the cells that are taken, it names the last empty one. */
  cellSums: Int32Array;
  /** A span's worth by the number of marks in it. */
  spanWorth: Int32Array;
  columnWorth: Int32Array;
  /** Zobrist keys: two 32-bit halves for each side on each cell. */
  hashKeys: Int32Array;
}

let latest: Layout | undefined;

/** The latest layout is kept, since making one can take longer than a short search. */
export function layoutOf(rules: Rules): Layout {
  if (!latest || !areSameRules(latest.rules, rules)) latest = makeLayout(rules);
  return latest;
}

function makeLayout(rules: Rules): Layout {
  const { cols, winLength } = rules;
  const spans = spansOf(rules);
  const firstSpanOf = new Int32Array(cellCount(rules) + 1);
  for (const cells of spans) for (const cell of cells) firstSpanOf[cell + 1]++;
  for (let cell = 1; cell < firstSpanOf.length; cell++) firstSpanOf[cell] += firstSpanOf[cell - 1];
  const spansThrough = new Int32Array(spans.length * winLength);
  const cellSums = new Int32Array(spans.length);
  const free = firstSpanOf.slice();
  spans.forEach((cells, span) => {
    for (const cell of cells) {
      spansThrough[free[cell]++] = span;
      cellSums[span] += cell;
    }
  });

  const middle = (cols - 1) / 2;
  const random = new SeededRandom(1, 0);
  return {
    rules,
    spansThrough,
    firstSpanOf,
    cellSums,
    spanWorth: Int32Array.from({ length: winLength + 1 }, (_, marks) => worthOf(marks, winLength)),
    columnWorth: Int32Array.from({ length: cols }, (_, col) => WORTH_OF_CENTRE * (1 - Math.abs(col - middle) / middle)),
    hashKeys: new Int32Array(4 * cellCount(rules)).map(() => random.next()),
  };
}

/** Before the last marks of a long line, the worth rises with the square of the marks. */
function worthOf(marks: number, winLength: number): number {
  if (marks === 0) return 0;
  const last = WORTH_BY_MISSING.length - 1;
  return (
    WORTH_BY_MISSING.at(winLength - marks) ?? Math.ceil(WORTH_BY_MISSING[last] * (marks / (winLength - last)) ** 2)
  );
}
