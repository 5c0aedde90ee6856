import { describe, expect, test } from 'vitest';
import { chooseMove } from '../../src/engine/choose.js';
import { DropBoard } from '../../src/engine/drops/board.js';
import { evaluate } from '../../src/engine/drops/evaluation.js';
import { search } from '../../src/engine/methods.js';
import { SeededRandom } from '../../src/engine/seeded-random.js';
import { nearestLevel } from '../../src/engine/skill.js';
import { legalMoves, play, winningMoves } from '../../src/rules/position.js';
import { columnOf, dropped, gravityRules, withEmpties } from '../support/drops.js';
import { exhaustively, moveWinsWithin, valueOfPlies, winsWithin } from '../support/minimax.js';
import { randomGame } from '../support/positions.js';

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const searched = (position, limits, options = {}) => search(position, limits, new SeededRandom(0, 0), options);

test.each([
  [6, 7, 4],
  [3, 26, 3],
  [26, 3, 5],
  [26, 26, 6],
])('on %i x %i with %i in a row, the board agrees with the rules, and undoes its moves', (rows, cols, winLength) => {
  const maskOf = (cells) => cells.reduce((mask, cell) => mask | (1 << (cell % cols)), 0);
  const stateOf = (board) => [evaluate(board), board.hashLow, board.safeColumns(), ...board.openSpans];
  for (const seed of seeds(4)) {
    const positions = randomGame(gravityRules(rows, cols, winLength), seed).slice(0, -1);
    const board = new DropBoard(positions[0]);
    const columns = positions.at(-1).moves.map(({ cell }) => cell % cols);
    positions.forEach((position, ply) => {
      const moves = legalMoves(position);
      const wins = ['*', '#'].map((mark) => winningMoves(position, mark, moves));
      expect([0, 1].map((side) => board.winningColumns(side))).toEqual(wins.map(maskOf));
      if (wins[board.side].length === 0 && ply % 3 === 0) {
        expect(board.safeColumns()).toBe(maskOf(moves.filter((cell) => !winsWithin(play(position, cell), 1))));
      }
      expect(stateOf(board)).toEqual(stateOf(new DropBoard(position)));
      if (ply < columns.length) board.play(columns[ply]);
    });
    for (const col of columns.toReversed()) board.undo(col);
    expect(stateOf(board)).toEqual(stateOf(new DropBoard(positions[0])));
  }
});

describe('the drop search', () => {
  test.each([
    [6, 7, 4, 11],
    [4, 5, 4, 10],
    [4, 4, 3, 10],
    [3, 8, 3, 9],
  ])('on %i x %i with %i in a row, proves only what exhaustive search confirms', (rows, cols, winLength, empties) => {
    let proofs = 0;
    for (const seed of seeds(8)) {
      const position = withEmpties(gravityRules(rows, cols, winLength), empties, seed);
      const exact = exhaustively(position);
      for (const nodes of [20, 150, 5000]) {
        for (const { cell, value, plies } of searched(position, { nodes }, { alternatives: 4 }).moves) {
          if (value === 'unknown') continue;
          proofs++;
          expect(value).toBe(valueOfPlies(exact.get(cell)));
          expect(plies).toBeGreaterThanOrEqual(exact.get(cell));
        }
      }
    }
    expect(proofs).toBeGreaterThan(3);
  });

  test('claims a win on a wide board, where it skips moves, only if every defence fails', () => {
    const wins = seeds(40)
      .map((seed) => withEmpties(gravityRules(4, 12), 30, seed))
      .map((position) => ({ position, ...searched(position, { nodes: 2000 }).moves[0] }))
      .filter(({ value, plies }) => value === 'win' && plies <= 5);
    expect(wins.length).toBeGreaterThan(3);
    expect(wins.filter(({ position, cell, plies }) => !moveWinsWithin(position, cell, plies))).toEqual([]);
  });

  test('values a threat on a row that its side will get above one on the other rows', () => {
    const worthOfThreat = (side, height) => {
      const board = new DropBoard(dropped(''));
      const before = evaluate(board);
      board.threats[side] = 1 << height;
      return Math.abs(evaluate(board) - before);
    };
    expect(worthOfThreat(0, 2)).toBeGreaterThan(worthOfThreat(0, 3));
    expect(worthOfThreat(1, 3)).toBeGreaterThan(worthOfThreat(1, 2));
    expect(worthOfThreat(0, 2)).toBeGreaterThan(worthOfThreat(1, 3));
  });

  test('obeys the stop flag on the largest board', () => {
    const { nodes } = searched(dropped('', gravityRules(26, 26, 13)), { stop: Int32Array.of(1) });
    expect(nodes).toBeLessThan(20);
  });
});

describe('levels and strengths with gravity', () => {
  const computer = (name, seed) =>
    typeof name === 'number'
      ? { level: nearestLevel(name), strength: name, seed, thinkMs: null }
      : { level: name, seed, thinkMs: null };
  const replies = (position, name, count = 100) =>
    seeds(count).map((seed) => columnOf(position, chooseMove(position, computer(name, seed))));
  const countOf = (columns, ...wanted) => columns.filter((col) => wanted.includes(col)).length;

  test.each(['random', 'easy', 'medium', 'hard', 1, 6, 11, 16])('%s repeats its legal move on any board', (name) => {
    for (const size of [
      [6, 7, 4],
      [3, 3, 3],
      [26, 26, 26],
      [3, 26, 5],
    ]) {
      const positions = randomGame(gravityRules(...size), 1).slice(0, -1);
      for (const position of [positions[0], positions[positions.length >> 1], positions.at(-1)]) {
        const cell = chooseMove(position, computer(name, 7));
        expect(legalMoves(position)).toContain(cell);
        chooseMove(position, { level: 'expert', seed: 1, thinkMs: 1 });
        expect(chooseMove(position, computer(name, 7))).toBe(cell);
      }
    }
  });

  test('a higher strength overlooks a three less often', () => {
    const blocks = [1, 3, 6, 11].map((strength) => countOf(replies(dropped('17273'), strength), 4));
    expect(blocks).toEqual(blocks.toSorted((a, b) => a - b));
    expect([blocks[0] < 50, blocks[3]]).toEqual([true, 100]);
  });

  test('easy may play under a threat, and medium does not', () => {
    // `*` has the second row of columns 1 to 3, so a mark in column 4 lets it win.
    const position = dropped('2113273');
    expect(countOf(replies(position, 'easy'), 4)).toBeGreaterThan(0);
    expect(countOf(replies(position, 'medium'), 4)).toBe(0);
  });

  test.each(['easy', 1, 5])('%s likes the centre', (name) => {
    const columns = replies(dropped('2266'), name, 200);
    expect(countOf(columns, 3, 5)).toBeGreaterThan(1.3 * countOf(columns, 1, 7));
  });

  test.each([
    [5, 1],
    [10, 5],
    [15, 10],
    ['medium', 'easy'],
    ['hard', 'medium'],
  ])('%s beats %s, though it moves second', (higher, lower) => {
    const wins = seeds(20).filter((seed) => {
      let position = dropped('');
      while (!position.result) {
        position = play(position, chooseMove(position, computer(position.next === '#' ? higher : lower, seed)));
      }
      return position.result.winner === '#';
    });
    expect(wins.length).toBeGreaterThanOrEqual(13);
  });
});
