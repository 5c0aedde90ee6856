import { Dice } from '../../../dist/engine/dice.js';
import { SCORE_SCALE } from './self-play.js';

const PRIORITY_SCALE = 100;
const BATCH = 256;
const EPOCHS = 12;

/** Logistic regression: the evaluation should predict the target. Adds the gradient and returns the loss. */
export function valueLoss(weights, { indexes, counts, target }, gradient) {
  let score = 0;
  for (let i = 0; i < indexes.length; i++) score += weights[indexes[i]] * counts[i];
  const chance = Math.min(1 - 1e-9, Math.max(1e-9, 1 / (1 + Math.exp(-score / SCORE_SCALE))));
  for (let i = 0; i < indexes.length; i++) gradient[indexes[i]] += (chance - target) * counts[i];
  return -target * Math.log(chance) - (1 - target) * Math.log(1 - chance);
}

/** Softmax regression: the move order should put the search's choice, which is `moves[0]`, first. */
export function choiceLoss(weights, moves, gradient) {
  const odds = moves.map((indexes) => Math.exp(indexes.reduce((sum, i) => sum + weights[i], 0) / PRIORITY_SCALE));
  const total = odds.reduce((sum, each) => sum + each);
  moves.forEach((indexes, move) => {
    const error = odds[move] / total - (move === 0 ? 1 : 0);
    for (const index of indexes) gradient[index] += error;
  });
  return -Math.log(odds[0] / total);
}

/** Minimises `loss` in place with Adam, and returns the mean loss on held-out samples before and after. */
export function fit(weights, samples, loss, step) {
  const heldOut = samples.slice(0, Math.ceil(samples.length / 20));
  const training = samples.slice(heldOut.length);
  const gradient = new Float64Array(weights.length);
  const meanLoss = () => heldOut.reduce((sum, sample) => sum + loss(weights, sample, gradient), 0) / heldOut.length;
  const before = meanLoss();

  const mean = new Float64Array(weights.length);
  const variance = new Float64Array(weights.length);
  const dice = new Dice(0, 0);
  const batches = Math.ceil((EPOCHS * training.length) / BATCH);
  for (let batch = 1; batch <= batches; batch++) {
    gradient.fill(0);
    for (let i = 0; i < BATCH; i++) loss(weights, dice.pick(training), gradient);
    const rate = step * (1 - batch / batches) * Math.sqrt(1 - 0.999 ** batch);
    for (let i = 0; i < weights.length; i++) {
      mean[i] += 0.1 * (gradient[i] - mean[i]);
      variance[i] += 0.001 * (gradient[i] ** 2 - variance[i]);
      // The constant keeps weights that few samples use from wandering.
      weights[i] -= (rate * mean[i]) / (Math.sqrt(variance[i]) + 0.3);
    }
  }
  return { before, after: meanLoss() };
}
