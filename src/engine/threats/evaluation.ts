import { asEstimate } from '../search/scores.js';
import type { ThreatBoard } from './board.js';
import { MAKES_FIVE, NO_THREAT } from './threats.js';
import { WEIGHTS } from './weights.js';

/** Having a threat at all matters most; more than this many of a kind add only their patterns' worth. */
export const COUNTED_THREATS = 3;

const OWN_THREATS = Int32Array.from(WEIGHTS.ownThreats.flat());
const THEIR_THREATS = Int32Array.from(WEIGHTS.theirThreats.flat());
const TO_MOVE = WEIGHTS.toMove[0][0];

/** An estimate for the side to move, when no five is threatened. 200 points are odds of about e to 1. */
export function evaluate(board: ThreatBoard): number {
  const { side } = board;
  let score = TO_MOVE + board.patternWorth();
  for (let threat = NO_THREAT + 1; threat < MAKES_FIVE; threat++) {
    const row = threat * (COUNTED_THREATS + 1);
    score += OWN_THREATS[row + Math.min(board.count(side, threat), COUNTED_THREATS)];
    score += THEIR_THREATS[row + Math.min(board.count(side ^ 1, threat), COUNTED_THREATS)];
  }
  return asEstimate(score);
}
