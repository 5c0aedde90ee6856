import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chooseMove } from '../../src/engine/choose.js';
import { nearestLevel } from '../../src/engine/skill.js';
import { swap2Turn } from '../../src/engine/swap2.js';
import { legalMoves, play, playAll } from '../../src/rules/position.js';
import { anyRules, positionAfter, randomGame } from '../support/positions.js';

const computer = (strength, seed) => ({ level: nearestLevel(strength), strength, seed, thinkMs: null });
const choose = (position, strength, seed) => chooseMove(position, computer(strength, seed));
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const GOMOKU = positionAfter({ variant: 'gomoku' });

test('under any rules a strength plays a legal move, and the same one for the same seed', () => {
  fc.assert(
    fc.property(anyRules(12), fc.nat(), fc.integer({ min: 1, max: 16 }), (rules, seed, strength) => {
      const positions = randomGame(rules, seed).slice(0, -1);
      const position = positions[seed % positions.length];
      const cell = choose(position, strength, seed);
      expect(legalMoves(position)).toContain(cell);
      expect(choose(position, strength, seed)).toBe(cell);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a higher strength overlooks a four less often, and a weak move is still beside the stones', () => {
  // `*` has four on row 8, open only at cell 115.
  const position = playAll(GOMOKU, [111, 110, 112, 96, 113, 97, 114]);
  const replies = [1, 3, 6, 11].map((strength) => seeds(100).map((seed) => choose(position, strength, seed)));
  const blocks = replies.map((cells) => cells.filter((cell) => cell === 115).length);
  expect(blocks).toEqual(blocks.toSorted((a, b) => a - b));
  expect([blocks[0] < 20, blocks[3]]).toEqual([true, 100]);
  const touches = (cell) => [1, 14, 15, 16].some((step) => position.board[cell - step] ?? position.board[cell + step]);
  expect(replies.flat().filter((cell) => !touches(cell))).toEqual([]);
});

test.each([
  [5, 1],
  [10, 5],
  [15, 10],
])('strength %i beats %i, though it moves second', (higher, lower) => {
  const wins = seeds(10).filter((seed) => {
    let position = GOMOKU;
    while (!position.result) position = play(position, choose(position, position.next === '#' ? higher : lower, seed));
    return position.result.winner === '#';
  });
  expect(wins.length).toBeGreaterThanOrEqual(8);
});

test('strength 20 loses no game of tic-tac-toe', () => {
  const winners = (position) => {
    if (position.result) return [position.result.winner];
    const cells = position.next === '#' ? [choose(position, 20, 1)] : legalMoves(position);
    return cells.flatMap((cell) => winners(play(position, cell)));
  };
  expect(new Set(winners(positionAfter({})))).toEqual(new Set(['#', null]));
});

test('in swap2 even strength 1 opens by its seed, and takes the colour that is far ahead', () => {
  const { stones } = swap2Turn(GOMOKU, computer(1, 1));
  expect(new Set(stones).size).toBe(3);
  expect(swap2Turn(GOMOKU, computer(1, 1)).stones).toEqual(stones);
  const lopsided = playAll(GOMOKU, [112, 0, 113]);
  expect(seeds(5).map((seed) => swap2Turn(lopsided, computer(1, seed)).take)).toEqual(Array(5).fill('black'));
});
