import { describe, expect, test } from 'vitest';
import { analyse, bestMove } from '../../src/engine/analyse.js';
import { chooseMove } from '../../src/engine/choose.js';
import { columnsFor } from '../../src/engine/methods.js';
import { advanceReview } from '../../src/engine/review/advance.js';
import { judgeMoves } from '../../src/engine/review/judge.js';
import { startReview } from '../../src/engine/review/progress.js';
import { SeededRandom } from '../../src/engine/seeded-random.js';
import { legalMoves, play, playAll } from '../../src/rules/position.js';
import { readBoard } from '../../src/rules/read-board.js';
import { columnOf, dropped, gravityRules, withEmpties } from '../support/drops.js';
import { bestOf, exhaustively, valueOfPlies } from '../support/minimax.js';

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const choose = (position, limits, seed) => columnsFor(position, limits).choose(new SeededRandom(seed, 0));
const byColumn = (position, moves) => moves.toSorted((a, b) => columnOf(position, a.cell) - columnOf(position, b.cell));

// The first two fit a bitboard, and the others have the slower solver.
describe.each([
  [6, 7, 4, 11],
  [4, 5, 4, 10],
  [8, 8, 4, 10],
  [4, 4, 3, 10],
  [5, 6, 5, 9],
])('on %i x %i with %i in a row, against exhaustive search', (rows, cols, winLength, empties) => {
  const cases = seeds(8).map((seed) => {
    const position = withEmpties(gravityRules(rows, cols, winLength), empties, seed);
    return { position, exact: exhaustively(position) };
  });

  test('an analysis has every column exactly, best first, with a line that ends as it says', () => {
    for (const { position, exact } of cases) {
      const { moves } = analyse(position, {});
      expect(new Map(moves.map(({ cell, plies }) => [cell, plies]))).toEqual(exact);
      expect(moves[0].plies).toBe(bestOf(exact.values()));
      for (const { cell, value, plies, line } of moves) {
        expect([value, line[0], line.length]).toEqual([valueOfPlies(plies), cell, plies ?? empties]);
        expect(playAll(position, line).result.winner === null).toBe(value === 'draw');
      }
    }
  });

  test('expert and a review take a best move', () => {
    for (const { position, exact } of cases) {
      const best = bestOf(exact.values());
      for (const seed of seeds(3)) expect(exact.get(choose(position, {}, seed))).toBe(best);
      const { cell, value, plies } = bestMove(position, {});
      expect([exact.get(cell), value, plies]).toEqual([best, valueOfPlies(best), best]);
    }
  });
});

test.each([
  [6, 7, 4, 24],
  [5, 5, 3, 19],
  [5, 6, 5, 16],
])('on %i x %i with %i in a row, no budget gives a wrong value or plies', (rows, cols, winLength, empties) => {
  const seen = new Set();
  for (const seed of seeds(12)) {
    const position = withEmpties(gravityRules(rows, cols, winLength), empties, seed);
    const exact = analyse(position, {}).moves;
    for (const nodes of [1, 40, 150, 400, 1000, 2500, 6000]) {
      const { moves } = analyse(position, { nodes });
      expect(moves).toHaveLength(exact.length);
      const claims = [
        [moves[0], exact[0]],
        ...moves.map((move) => [move, exact.find(({ cell }) => cell === move.cell)]),
      ];
      for (const [claim, truth] of claims) {
        expect(['unknown', truth.value]).toContain(claim.value);
        expect([null, truth.plies]).toContain(claim.plies);
        expect(claim.score !== null).toBe(claim.value === 'unknown');
        expect(() => playAll(position, claim.line)).not.toThrow();
        seen.add(claim.value === 'unknown');
      }
    }
  }
  expect(seen.size).toBe(2);
});

test.each([
  [4, 4, 'draw', null],
  [4, 5, 'draw', null],
  [4, 6, 'loss', 24],
  [5, 5, 'draw', null],
])('the empty board of %i x %i is a %s, as published', (rows, cols, value, plies) => {
  expect(analyse(dropped('', gravityRules(rows, cols)), {}).moves[0]).toMatchObject({ value, plies });
});

describe('the empty board of connect four', () => {
  const position = dropped('');

  test('is won in 41 plies by the middle column, drawn beside it, and lost elsewhere', () => {
    const { moves } = analyse(position, { nodes: 1000 });
    expect([columnOf(position, moves[0].cell), moves[0].plies]).toEqual([4, 41]);
    const values = byColumn(position, moves).map(({ value }) => value);
    expect(values).toEqual(['loss', 'loss', 'draw', 'win', 'draw', 'loss', 'loss']);
    expect(byColumn(position, moves).map(({ plies }) => plies)).toEqual([40, 42, null, 41, null, 42, 40]);
  });

  test('is opened in the middle by expert, however short its time', () => {
    expect(columnOf(position, chooseMove(position, { level: 'expert', seed: 1, thinkMs: 10 }))).toBe(4);
  });
});

test('expert varies by seed among equal moves, and in the book between mirror images', () => {
  const choices = (position) => new Set(seeds(20).map((seed) => columnOf(position, choose(position, {}, seed))));
  expect(choices(dropped('4455', gravityRules(5, 7)))).toEqual(new Set([3, 6]));
  const [one, other] = choices(dropped('444444'));
  expect(one + other).toBe(8);
});

describe('on the largest board', () => {
  const rules = gravityRules(26, 26);

  test('every column has a score, even once the search is stopped', () => {
    const position = dropped('', rules);
    const { moves, nodes } = analyse(position, { stop: Int32Array.of(1) });
    expect(new Set(moves.map(({ cell }) => cell))).toEqual(new Set(legalMoves(position)));
    expect(moves.every(({ score }) => Number.isInteger(score))).toBe(true);
    expect([13, 14]).toContain(columnOf(position, moves[0].cell));
    expect(nodes).toBeLessThan(50);
  });

  test('a short win has its exact length, and expert plays it', () => {
    const position = dropped('5566', rules);
    const wins = analyse(position, { nodes: 20_000 }).moves.filter(({ plies }) => plies === 3);
    expect(byColumn(position, wins).map(({ cell }) => columnOf(position, cell))).toEqual([4, 7]);
    expect(new Set(seeds(10).map((seed) => columnOf(position, choose(position, { nodes: 20_000 }, seed))))).toEqual(
      new Set([4, 7]),
    );
  });
});

test('a composed board is solved, although no game reaches it', () => {
  const rows = ['.......', '.......', '.......', '.......', '.......', '..**...'];
  const { position } = readBoard(gravityRules(), rows, '*', '*');
  expect(analyse(position, { nodes: 5000 }).moves[0]).toMatchObject({ value: 'win', plies: 3 });
});

test('of its drawing moves, expert plays one after which most careful replies lose', () => {
  let choices = 0;
  for (const seed of seeds(12)) {
    const position = withEmpties(gravityRules(5, 5), 17, seed);
    const { moves } = analyse(position, {});
    if (moves[0].value !== 'draw') continue;
    const chanceAfter = (cell) => {
      const careful = analyse(play(position, cell), {}).moves.filter(({ plies }) => plies !== 2);
      return careful.filter(({ value }) => value === 'loss').length / careful.length;
    };
    const chances = moves.filter(({ value }) => value === 'draw').map(({ cell }) => chanceAfter(cell));
    expect(chanceAfter(choose(position, {}, seed))).toBe(Math.max(...chances));
    if (new Set(chances).size > 1) choices++;
  }
  expect(choices).toBeGreaterThan(0);
});

test('a review knows the values of the opening from the book, and blames the move that lost', () => {
  let progress = startReview(dropped('1454'), 1e9);
  while (!progress.isDone) progress = advanceReview(progress);
  const moves = judgeMoves(progress);
  expect(moves[0]).toMatchObject({ before: 'win', after: 'loss', verdict: 'blunder', chance: 0 });
  expect(moves.filter(({ before, after }) => [before, after].includes('unknown'))).toEqual([]);
});
