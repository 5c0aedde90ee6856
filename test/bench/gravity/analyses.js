import { analyse } from '../../../dist/engine/analyse.js';
import { median, percentile, rounded } from '../figures.js';
import { carefulPosition, emptyBoard } from './positions.js';

/** Rows, columns, the value of the empty board, and its plies. */
const PUBLISHED = [
  [4, 4, 'draw', null],
  [4, 5, 'draw', null],
  [4, 6, 'loss', 24],
  [4, 7, 'draw', null],
  [4, 8, 'loss', 32],
  [5, 5, 'draw', null],
  [5, 6, 'draw', null],
  [5, 7, 'draw', null],
  [6, 6, 'loss', 36],
  [6, 7, 'win', 41],
];

/** Rows, columns and the plies played. Later positions are quicker. */
const STAGES = [
  [6, 7, 12],
  [5, 6, 4],
  [7, 8, 28],
  [6, 9, 28],
];

const isExact = ({ value, plies }) => value === 'draw' || plies !== null;

/** An analysis that finds nothing of earlier ones in the table, which one without a time limit empties. */
function analyseAfresh(position, ms) {
  analyse(position, { nodes: 1 });
  const startedAt = performance.now();
  return { ...analyse(position, { ms }), ms: performance.now() - startedAt };
}

/** A value or length that differs from the published one is an error, not a figure. */
export function analyseEmptyBoards() {
  const table = {};
  for (const [rows, cols, value, plies] of PUBLISHED) {
    const { moves, ms } = analyseAfresh(emptyBoard(rows, cols), 5000);
    const [found, name] = [moves[0], `${rows} x ${cols}`];
    if (!['unknown', value].includes(found.value) || ![null, plies].includes(found.plies)) {
      throw new Error(`${name} is not ${JSON.stringify(found)}`);
    }
    const exact = `${moves.filter(isExact).length} of ${cols}`;
    table[name] = { value: found.value, plies: found.plies, 'exact columns': exact, ms: rounded(ms) };
  }
  return table;
}

/** An early analysis goes on to use all its time for plies, so it gets more time only while its value is unknown. */
export function findEarlyValues(count, seed) {
  const limits = [20, 100, 500, 2000];
  const table = {};
  for (let ply = 0; ply < 12; ply++) {
    const needed = Array.from({ length: count }, (_, index) => {
      const position = carefulPosition(emptyBoard(6, 7), ply, seed + index);
      return limits.find((ms) => analyseAfresh(position, ms).moves[0].value !== 'unknown') ?? Infinity;
    });
    const shareIn = (limit) => rounded((100 * needed.filter((ms) => ms <= limit).length) / count);
    table[`ply ${ply}`] = Object.fromEntries(limits.map((limit) => [`% in ${limit} ms`, shareIn(limit)]));
  }
  return table;
}

export function solveEveryColumn(count, seed) {
  const table = {};
  for (const [rows, cols, ply] of STAGES) {
    const analyses = Array.from({ length: count }, (_, index) =>
      analyseAfresh(carefulPosition(emptyBoard(rows, cols), ply, seed + index), 5000),
    );
    const times = analyses.map(({ ms }) => ms);
    table[`${rows} x ${cols}, ply ${ply}`] = {
      '% exact': rounded((100 * analyses.filter(({ moves }) => moves.every(isExact)).length) / count, 1),
      'median ms': rounded(median(times)),
      'most ms': rounded(percentile(times, 1)),
    };
  }
  return table;
}
