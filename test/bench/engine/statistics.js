/* A match is a list of pairs: the share of the points from the two games of one opening. Pairs are independent. */

/** Each wrong verdict of the sequential test has a chance of one in twenty. */
const LIKELIHOOD_BOUND = Math.log(19);
/** The test treats the mean as normal, which a handful of pairs is not. */
const FEWEST_PAIRS = 16;

function meanAndVariance(pairs) {
  const mean = pairs.reduce((sum, pair) => sum + pair, 0) / pairs.length;
  return { mean, variance: pairs.reduce((sum, pair) => sum + (pair - mean) ** 2, 0) / Math.max(1, pairs.length - 1) };
}

/** The score, and how far it may be from the true one, with 95% confidence. */
export function scoreOf(pairs) {
  const { mean, variance } = meanAndVariance(pairs);
  // Pairs that all end alike show no variance. The rule of three says how often another result may still come.
  return {
    score: mean,
    margin: variance === 0 ? Math.min(1, 3 / pairs.length) : 1.96 * Math.sqrt(variance / pairs.length),
  };
}

export const eloOf = (score) => 400 * Math.log10(score / (1 - score));

/**
 * The sequential probability ratio test: whether the player gains `elo` (`pass`) or nothing (`fail`), or null while
 * the games cannot tell yet.
 */
export function sequentialVerdict(pairs, elo) {
  if (pairs.length < FEWEST_PAIRS) return null;
  const { mean, variance } = meanAndVariance(pairs);
  const hoped = 1 / (1 + 10 ** (-elo / 400));
  const logRatio = (pairs.length * (hoped - 0.5) * (2 * mean - hoped - 0.5)) / (2 * variance);
  return logRatio >= LIKELIHOOD_BOUND ? 'pass' : logRatio <= -LIKELIHOOD_BOUND ? 'fail' : null;
}
