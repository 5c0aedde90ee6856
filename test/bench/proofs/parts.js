import { printTable } from '../figures.js';
import { proveBoards } from './boards.js';
import { calibrate } from './calibration.js';
import { replayWins } from './replays.js';
import { timeRepliesBesideReviews, timeReviews } from './reviews.js';

/** Far above the seeds of the games that the weights are fitted to. */
const UNTUNED_SEEDS = 4_000_000_000;

/** The measurements that need no rival, by the name that `--part` gives them. */
export const PARTS = {
  boards: () => printTable('Boards with published values, with 5 s for each', proveBoards()),
  replays: () => printTable('Winning lines, played again', { medium: replayWins('medium'), hard: replayWins('hard') }),
  async reviews() {
    printTable('A review, in ms', await timeReviews());
    printTable("The slowest of expert's replies, in ms", await timeRepliesBesideReviews());
  },
  calibration({ games = 300, seed = 0 }) {
    const { rows, bestFactor } = calibrate(games, UNTUNED_SEEDS + seed);
    printTable(`chance in ${games} games of self-play; ${bestFactor} times SCORE_SCALE would fit best`, rows);
  },
};
