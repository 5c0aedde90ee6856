import { describe, expect, test } from 'vitest';
import { bestMove } from '../../src/engine/analyse.js';
import { swap2Turn } from '../../src/engine/swap2.js';
import { merit } from '../../src/engine/verdict.js';
import { playAll } from '../../src/rules/position.js';
import { positionAfter } from '../support/positions.js';

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const turn = (position, level, seed = 0, stop = undefined) => swap2Turn(position, { level, seed, thinkMs: 10 }, stop);
const standard = (...moves) => positionAfter({ variant: 'standard' }, moves);

describe.each(['random', 'easy', 'medium', 'hard', 'expert'])('%s', (level) => {
  test.each([
    ['renju', {}],
    ['caro', {}],
    ['gomoku', { rows: 3, cols: 4, winLength: 4 }],
    ['gomoku', { rows: 26, cols: 3, winLength: 9 }],
  ])('plays every part under %s with %o, and leaves the game running', (variant, rules) => {
    const empty = positionAfter({ variant, rules });
    for (const seed of seeds(3)) {
      const opening = turn(empty, level, seed);
      expect([opening.take, opening.stones.length]).toEqual([null, 3]);
      const three = playAll(empty, opening.stones);
      const { take, stones } = turn(three, level, seed);
      expect(['black 0', 'white 0', 'placeTwo 2']).toContain(`${take} ${stones.length}`);
      expect(playAll(three, stones).result).toBeNull();
      expect(turn(playAll(empty, [0, 1, 2, 4, 8]), level, seed)).toEqual({
        take: expect.stringMatching(/^(black|white)$/),
        stones: [],
      });
    }
  });
});

test('random makes each of the three choices', () => {
  const position = standard([8, 8], [8, 9], [9, 9]);
  const takes = seeds(30).map((seed) => turn(position, 'random', seed).take);
  expect(new Set(takes)).toEqual(new Set(['black', 'white', 'placeTwo']));
});

test.each(['medium', 'hard', 'expert'])('%s takes the better colour', (level) => {
  expect(turn(standard([8, 8], [1, 1], [8, 9]), level).take).toBe('black');
  expect(turn(standard([1, 1], [8, 8], [15, 15]), level).take).toBe('white');
  expect(turn(standard([1, 1], [8, 8], [15, 15], [8, 9], [1, 15]), level).take).toBe('white');
});

test('searched openings differ by seed, repeat by it, and are more even than those of chance', () => {
  const openings = (level) => seeds(8).map((seed) => turn(standard(), level, seed).stones);
  const bias = (stones) => Math.min(1000, Math.abs(merit(bestMove(playAll(standard(), stones), { nodes: 10_000 }))));
  const totalBias = (all) => all.reduce((sum, stones) => sum + bias(stones), 0);
  const searched = openings('hard');
  expect(new Set(searched.map(String)).size).toBe(8);
  expect(turn(standard(), 'hard', 3).stones).toEqual(searched[3]);
  expect(totalBias(searched)).toBeLessThan(totalBias(openings('easy')) / 2);
});

test('an expert that is told to stop still has an opening', () => {
  expect(new Set(turn(standard(), 'expert', 0, Int32Array.of(1)).stones).size).toBe(3);
});
