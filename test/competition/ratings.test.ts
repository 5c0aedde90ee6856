import { expect, test } from 'vitest';
import { rate, rateGame, UNRATED } from '../../src/competition/ratings.js';

test("Glickman's worked example comes out", () => {
  const player = (rating, deviation) => ({ ...UNRATED, rating, deviation });
  const { rating, deviation, games } = rate(player(1500, 200), [
    { opponent: player(1400, 30), score: 1 },
    { opponent: player(1550, 100), score: 0 },
    { opponent: player(1700, 300), score: 0 },
  ]);
  expect(Math.abs(rating - 1464.05)).toBeLessThan(0.02);
  expect(Math.abs(deviation - 151.52)).toBeLessThan(0.02);
  expect(games).toBe(3);
});

test.each([
  [1, [1662, 1338]],
  [0.5, [1500, 1500]],
  [0, [1338, 1662]],
])('a score of %d between new players gives %j', (score, ratings) => {
  expect(rateGame(UNRATED, UNRATED, score).map(({ rating }) => Math.round(rating))).toEqual(ratings);
});

test('ratings stay finite through long streaks and upsets', () => {
  let pair = [UNRATED, UNRATED];
  for (let game = 0; game < 20_000; game++) pair = rateGame(...pair, Math.floor(game / 50) % 2);
  for (const { rating, deviation } of pair) expect([Math.abs(rating) < 10_000, deviation <= 350]).toEqual([true, true]);
});

test('deviation and volatility have ceilings, also when larger ones are stored', () => {
  const erratic = { ...UNRATED, deviation: 2000, volatility: 3 };
  const atCeiling = { ...UNRATED, volatility: 0.1 };
  expect(rateGame(erratic, erratic, 1)).toEqual(rateGame(atCeiling, atCeiling, 1));
  const [unsurprised] = rateGame(atCeiling, { ...UNRATED, rating: -3000 }, 1);
  const [upset] = rateGame({ ...atCeiling, deviation: 30 }, { ...UNRATED, rating: 3000, deviation: 30 }, 1);
  expect([unsurprised.deviation, upset.volatility]).toEqual([350, 0.1]);
});
