import { bestMove } from '../../../dist/engine/analyse.js';
import { advanceReview } from '../../../dist/engine/review/advance.js';
import { judgeMoves } from '../../../dist/engine/review/judge.js';
import { startReview } from '../../../dist/engine/review/progress.js';
import { play } from '../../../dist/rules/position.js';
import { rulesOf } from '../../../dist/rules/variants.js';
import { randomOpening } from '../engine/openings.js';
import { rounded } from '../figures.js';

/** Nodes and not time, so that a busy machine plays the same games. */
const MOVE_NODES = 10_000;
const REVIEW_MS = 400;
const BIN_EDGES = [0.5, 0.6, 0.7, 0.8, 0.9, 1];

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** For each move of one game of self-play, the chance of the side that is ahead, and the score that it got in the end. */
function samplesOf(seed) {
  let game = randomOpening(rulesOf('gomoku'), seed, { maxScore: 300, nodes: 2000 });
  const opening = game.moves.length;
  while (!game.result) game = play(game, bestMove(game, { nodes: MOVE_NODES }).cell);
  let progress = startReview(game, REVIEW_MS);
  while (!progress.isDone) progress = advanceReview(progress);
  const score = game.result.winner === null ? 0.5 : Number(game.result.winner === '*');
  // The opening's own moves were not followed by the engine's play. Proofs, at 0 and 1, need no calibrating.
  return judgeMoves(progress)
    .slice(opening - 1)
    .filter(({ after }) => after === 'unknown')
    .map(({ chance }) => (chance >= 0.5 ? { seed, chance, score } : { seed, chance: 1 - chance, score: 1 - score }));
}

/** The factor on the review's `SCORE_SCALE` that would have predicted these samples best. */
function bestFactor(samples) {
  const logLoss = (factor) =>
    mean(
      samples.map(({ chance, score }) => {
        const rescaled = 1 / (1 + ((1 - chance) / chance) ** (1 / factor));
        return -score * Math.log(rescaled + 1e-9) - (1 - score) * Math.log(1 - rescaled + 1e-9);
      }),
    );
  const factors = Array.from({ length: 55 }, (_, index) => (6 + index) / 20);
  return factors.reduce((best, factor) => (logLoss(factor) < logLoss(best) ? factor : best));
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
  return { rows, bestFactor: bestFactor(samples) };
}
