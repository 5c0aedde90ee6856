import { GravityPosition } from '../../../dist/engine/gravity/position.js';
import { GravitySolver } from '../../../dist/engine/gravity/solver.js';
import { Budget } from '../../../dist/engine/search/budget.js';
import { SeededRandom } from '../../../dist/engine/seeded-random.js';
import { cpuMs, median, percentile, printTable, rounded } from '../figures.js';
import { carefulMove, carefulPosition } from './positions.js';
import { solveSets } from './sets.js';

const STANDARD = { rows: 6, cols: 7 };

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
];

const solver = new GravitySolver();

/** Runs a search from an empty table, and adds the CPU time that it took. */
function timed(search) {
  solver.clear();
  const startedAt = cpuMs();
  return { result: search(), ms: cpuMs() - startedAt };
}

function solveEmptyBoards() {
  const table = {};
  for (const [rows, cols, value, plies] of PUBLISHED) {
    const { result, ms } = timed(() => solver.solve(GravityPosition.after({ rows, cols }), 'plies', new Budget({})));
    const name = `${rows} x ${cols}`;
    if (result.value !== value || result.plies !== plies) throw new Error(`${name} is not ${JSON.stringify(result)}`);
    table[name] = { value, plies, ms: rounded(ms) };
  }
  return table;
}

const spread = (times) => ({
  'median ms': rounded(median(times), 1),
  'p97 ms': rounded(percentile(times, 0.97)),
  'most ms': rounded(percentile(times, 1)),
});

/** Times `search` to its end on `count` positions of each size and ply. */
function timePositions(stages, count, seed, limitMs, search) {
  const table = {};
  for (const [rows, cols, ply] of stages) {
    const times = Array.from({ length: count }, (_, index) => {
      const position = carefulPosition({ rows, cols }, ply, seed + index);
      return timed(() => search(position, new Budget({}))).ms;
    });
    const share = times.filter((ms) => ms <= limitMs).length / count;
    table[`${rows} x ${cols}, ply ${ply}`] = { [`% in ${limitMs} ms`]: rounded(100 * share), ...spread(times) };
  }
  return table;
}

/** The time to a move that keeps the value, in games against careful random moves, on each side in turn. */
function timeMoves(openingPlies, games, seed) {
  const times = [];
  for (let game = 0; game < games; game++) {
    const random = new SeededRandom(seed + game, 0);
    let position = carefulPosition(STANDARD, openingPlies, seed + game);
    while (!position.isOver) {
      if (position.stones % 2 === game % 2) {
        const { result, ms } = timed(() => solver.solve(position, 'value', new Budget({})));
        times.push(ms);
        position = position.play(result.col);
      } else position = position.play(carefulMove(position, random) ?? position.openColumns[0]);
    }
  }
  return { moves: times.length, ...spread(times) };
}

/** The measurements of the solver for four in a row with gravity, by the name that `--part` gives them. */
export const PARTS = {
  'gravity-sets'({ sets, solvers = [], first }) {
    if (!sets) throw new Error('--part gravity-sets needs --sets');
    printTable('Exact scores on 6 x 7, with no book', solveSets(sets, solvers, first));
  },
  'gravity-boards': () => printTable('Empty boards with published values, in CPU time', solveEmptyBoards()),
  'gravity-values'({ first = 100, seed }) {
    const stages = Array.from({ length: 12 }, (_, ply) => [6, 7, ply]);
    const search = (position, budget) => solver.solve(position, 'value', budget);
    printTable('The value of a position, in CPU time', timePositions(stages, first, seed, 2000, search));
  },
  'gravity-columns'({ first = 100, seed }) {
    const stages = [
      [6, 7, 12],
      [5, 6, 4],
      [7, 8, 28],
      [6, 9, 28],
    ];
    const search = (position, budget) => solver.solveColumns(position, 'plies', budget);
    printTable("Every column's value and plies, in CPU time", timePositions(stages, first, seed, 5000, search));
  },
  'gravity-moves'({ games = 200, seed }) {
    const rows = [0, 4, 8].map((plies) => [`${plies} random plies first`, timeMoves(plies, games, seed)]);
    printTable('A move that keeps the value on 6 x 7, in CPU time', Object.fromEntries(rows));
  },
};
