import { chooseMove } from '../../../dist/engine/choose.js';
import { advanceReview } from '../../../dist/engine/review/advance.js';
import { judgeMoves, SCORE_SCALE } from '../../../dist/engine/review/judge.js';
import { startReview } from '../../../dist/engine/review/progress.js';
import { play } from '../../../dist/rules/position.js';
import { rulesOf } from '../../../dist/rules/variants.js';
import { randomOpening } from '../engine/openings.js';
import { rounded } from '../figures.js';

const MOVE_MS = 10;
const REVIEW_MS = 400;
const BIN_EDGES = [0, 0.1, 0.3, 0.45, 0.55, 0.7, 0.9, 1];

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** For each move of one game of self-play, the `chance` of `*` and the score that it got in the end. */
function samplesOf(seed) {
  let game = randomOpening(rulesOf('gomoku'), seed, { maxScore: 300, nodes: 2000 });
  const opening = game.moves.length;
  while (!game.result) game = play(game, chooseMove(game, { level: 'expert', seed, thinkMs: MOVE_MS }));
  let progress = startReview(game, REVIEW_MS);
  while (!progress.isDone) progress = advanceReview(progress);
  const score = game.result.winner === null ? 0.5 : Number(game.result.winner === '*');
  // The opening's own moves were not followed by the engine's play. Proofs, at 0 and 1, need no calibrating.
  return judgeMoves(progress)
    .slice(opening - 1)
    .filter(({ after }) => after === 'unknown')
    .map(({ chance }) => ({ seed, chance, score }));
}

/** The value of `SCORE_SCALE` that would have predicted these samples best. */
function bestScale(samples) {
  const logLoss = (scale) =>
    mean(
      samples.map(({ chance, score }) => {
        const rescaled = 1 / (1 + ((1 - chance) / chance) ** (SCORE_SCALE / scale));
        return -score * Math.log(rescaled + 1e-9) - (1 - score) * Math.log(1 - rescaled + 1e-9);
      }),
    );
  const scales = Array.from({ length: 95 }, (_, index) => 60 + 10 * index);
  return scales.reduce((best, scale) => (logLoss(scale) < logLoss(best) ? scale : best));
}

/** Sorts the moves of so many games by their `chance`, and compares that with how the games ended. */
export function calibrate(games, firstSeed) {
  const samples = Array.from({ length: games }, (_, index) => samplesOf(firstSeed + index)).flat();
  const rows = {};
  for (const [index, to] of BIN_EDGES.slice(1).entries()) {
    const from = BIN_EDGES[index];
    const bin = samples.filter(({ chance }) => chance >= from && chance < to);
    rows[`${from} to ${to}`] = {
      moves: bin.length,
      games: new Set(bin.map(({ seed }) => seed)).size,
      'mean chance': rounded(mean(bin.map(({ chance }) => chance)), 2),
      'mean score': rounded(mean(bin.map(({ score }) => score)), 2),
    };
  }
  return { rows, scale: SCORE_SCALE, bestScale: bestScale(samples) };
}
