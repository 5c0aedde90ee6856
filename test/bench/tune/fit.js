import { SeededRandom } from '../../../dist/engine/seeded-random.js';
import { Core } from '../../../dist/engine/threats/core.js';
import { play, startPosition } from '../../../dist/rules/position.js';
import { rulesOf } from '../../../dist/rules/variants.js';

/** How much of a position's target comes from the rest of the game rather than from its own search. */
const HINDSIGHT = 0.7;
/** One game in this many is kept out of the fit, to judge it. */
const HOLD_OUT_EVERY = 25;
const BATCH = 512;
const WEIGHT_DECAY = 0.02;

/** Fits the network to games, starting from `weights` or else from chance, and returns the new weights' bytes. */
export function fit(module, games, { weights = new Uint8Array(), epochs, rate, report }) {
  const trainer = new Core({ module, weights });
  const { exports } = trainer;
  const { training, heldOut } = takeSamples(trainer, games);
  // Taking samples grows the memory, which would detach views made earlier.
  const floatsAt = ({ value }) => new Float32Array(exports.memory.buffer, value, exports.WEIGHTS_SIZE.value / 4);
  const [values, gradient] = [floatsAt(exports.WEIGHTS), floatsAt(exports.GRADIENT)];
  const dice = new SeededRandom(games.length, 0);
  if (weights.length === 0) randomise(values, exports, dice);

  const step = adam(values, gradient);
  const batches = Math.floor(training.length / BATCH);
  for (let epoch = 0; epoch < epochs; epoch++) {
    shuffle(training, dice);
    for (let batch = 0; batch < batches; batch++) {
      for (let i = 0; i < BATCH; i++) exports.learnFrom(training[batch * BATCH + i]);
      exports.endBatch();
      step(rate * (1 - (epoch + batch / batches) / epochs));
    }
    const fitted = takeLosses(exports, batches * BATCH);
    for (const sample of heldOut) exports.learnFrom(sample);
    exports.endBatch();
    gradient.fill(0);
    report({ epoch: epoch + 1, positions: training.length, fitted, heldOut: takeLosses(exports, heldOut.length) });
  }
  return new Uint8Array(values.slice().buffer);
}

function takeSamples(trainer, games) {
  const byRules = new Map();
  for (const game of games) {
    const { winLength, overlineWins, blockedWins, fouls } = rulesOf('gomoku', game.rules);
    const name = [winLength, overlineWins, blockedWins, fouls].join();
    if (!byRules.has(name)) byRules.set(name, []);
    byRules.get(name).push(game);
  }
  const [training, heldOut] = [[], []];
  for (const alike of byRules.values()) {
    trainer.exports.startRows();
    alike.forEach((game, index) => (index % HOLD_OUT_EVERY ? training : heldOut).push(...samplesOf(trainer, game)));
  }
  return { training, heldOut };
}

/** The address of a sample for each position that teaches something. */
function samplesOf(trainer, { rules, cells, searches }) {
  const opening = cells.length - searches.length;
  // TD(lambda): a position is worth a blend of its own search and the next one's worth, if the best move was played.
  const targets = searches.map(({ chance }) => chance);
  for (let index = searches.length - 2; index >= 0; index--) {
    const { best, chance } = searches[index];
    const isProven = chance === 0 || chance === 1;
    if (!isProven && cells[opening + index] === best) targets[index] += HINDSIGHT * (1 - targets[index + 1] - chance);
  }

  const samples = [];
  let position = startPosition(rulesOf('gomoku', rules), '*');
  cells.forEach((cell, index) => {
    const search = searches[index - opening];
    if (search) {
      trainer.setPosition(position);
      // Where every move loses, the choice among them says nothing.
      samples.push(trainer.exports.takeSample(targets[index - opening], search.chance > 0 ? search.best : -1));
    }
    position = play(position, cell);
  });
  return samples.filter((address) => address !== 0);
}

/** Features that are seldom met start at zero, so that they add nothing until they have learnt something. */
function randomise(values, { SHAPE_PAIRS_START, HIDDEN_LAYER }, dice) {
  for (let i = 0; i < values.length; i++) {
    if (i < SHAPE_PAIRS_START.value / 4 || i >= HIDDEN_LAYER.value / 4) values[i] = 0.3 * (dice.next() / 2 ** 32 - 0.5);
  }
}

/** The AdamW optimiser. Each call takes one step and clears the gradient. */
function adam(values, gradient) {
  const [mean, variance] = [new Float64Array(values.length), new Float64Array(values.length)];
  let steps = 0;
  return (rate) => {
    const warmRate = rate * Math.min(1, ++steps / 200) * Math.sqrt(1 - 0.995 ** steps);
    for (let i = 0; i < values.length; i++) {
      // The tiny constant keeps the averages of unused weights from decaying into denormal numbers, which are slow.
      const slope = gradient[i] + 1e-30;
      mean[i] += 0.1 * (slope - mean[i]);
      variance[i] += 0.005 * (slope * slope - variance[i]);
      values[i] -= warmRate * (mean[i] / (Math.sqrt(variance[i]) + 0.02) + WEIGHT_DECAY * values[i]);
    }
    gradient.fill(0);
  };
}

function takeLosses({ valueLoss, moveLoss, movesTaught }, samples) {
  const losses = { value: valueLoss.value / samples, move: moveLoss.value / movesTaught.value };
  valueLoss.value = moveLoss.value = movesTaught.value = 0;
  return losses;
}

function shuffle(items, dice) {
  for (let i = items.length - 1; i > 0; i--) {
    const j = dice.below(i + 1);
    [items[i], items[j]] = [items[j], items[i]];
  }
}
