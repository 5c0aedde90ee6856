import { printTable } from '../figures.js';
import { analyseEmptyBoards, findEarlyValues, solveEveryColumn } from './analyses.js';
import { judgeExpert } from './expert.js';
import { reviewGames } from './reviews.js';
import { solveSets } from './sets.js';

/** The measurements of the engine at full strength with gravity, by the name that `--part` gives them. */
export const PARTS = {
  'gravity-sets'({ sets, solvers = [], first }) {
    if (!sets) throw new Error('--part gravity-sets needs --sets');
    printTable('Exact scores on 6 x 7, with no book', solveSets(sets, solvers, first));
  },
  'gravity-boards': () => printTable('Empty boards with published values, with 5 s for each', analyseEmptyBoards()),
  'gravity-values'({ first = 100, seed }) {
    printTable(`The value of ${first} positions of each ply on 6 x 7, by thinkMs`, findEarlyValues(first, seed));
  },
  'gravity-columns'({ first = 100, seed }) {
    printTable(`Every column's value and plies, in ${first} analyses of 5 s`, solveEveryColumn(first, seed));
  },
  'gravity-expert'({ judge, games = 200, seed }) {
    if (!judge) throw new Error('--part gravity-expert needs --judge');
    printTable(`connect4: expert at 500 ms, judged by ${judge}`, judgeExpert(judge, games, seed));
  },
  'gravity-reviews'({ games = 50, seed }) {
    printTable(`connect4: reviews of ${games} games`, reviewGames(games, seed));
  },
};
