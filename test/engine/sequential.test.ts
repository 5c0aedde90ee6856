import { expect, test } from 'vitest';
import { SeededRandom } from '../../src/engine/seeded-random.js';
import { eloOf, scoreOf, sequentialVerdict } from '../bench/engine/statistics.js';

/** How many of 200 simulated tests for a gain of 50 Elo a player passes who wins each game with this chance. */
function passes(chance) {
  const dice = new SeededRandom(1, 0);
  const game = () => Number(dice.below(10_000) < chance * 10_000);
  let passed = 0;
  for (let run = 0; run < 200; run++) {
    const pairs = [];
    while (!sequentialVerdict(pairs, 50)) pairs.push((game() + game()) / 2);
    if (sequentialVerdict(pairs, 50) === 'pass') passed++;
  }
  return passed;
}

test("the benchmark's sequential test seldom passes an equal player, and seldom fails a better one", () => {
  expect(Math.round(eloOf(0.5715))).toBe(50);
  expect(passes(0.5)).toBeLessThan(20);
  expect(passes(0.5715)).toBeGreaterThan(180);
});

test('a score comes with its 95% margin', () => {
  const { score, margin } = scoreOf(Array.from({ length: 100 }, (_, index) => index % 2));
  expect(score).toBe(0.5);
  expect(margin).toBeCloseTo(0.0985, 4);
  expect(scoreOf(Array(30).fill(1))).toEqual({ score: 1, margin: 0.1 });
});
