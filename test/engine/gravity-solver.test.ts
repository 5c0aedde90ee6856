import { describe, expect, test } from 'vitest';
import { fitsBitboard, GravityPosition } from '../../src/engine/gravity/position.js';
import { GravitySolver } from '../../src/engine/gravity/solver.js';
import { Budget } from '../../src/engine/search/budget.js';
import { SeededRandom } from '../../src/engine/seeded-random.js';
import { afterColumns, composedBoard, Stacks } from '../support/gravity.js';

const SOAK = Number(process.env.SOAK ?? 1);
const solver = new GravitySolver();
const unlimited = () => new Budget({});
const solve = (position) => solver.solve(position, 'plies', unlimited());
const outcome = (plies) => ({ value: plies === null ? 'draw' : plies % 2 === 1 ? 'win' : 'loss', plies });

function expectExhaustiveResults(board, mark) {
  const position = board.position(mark);
  const name = `${board.rows} x ${board.cols}, ${board.stacks.join()}, ${mark} to move`;
  const best = outcome(board.plies(mark));

  const byValue = solver.solve(position, 'value', unlimited());
  expect([byValue.value, outcome(board.pliesAfter(byValue.col, mark)).value], name).toEqual([best.value, best.value]);
  const exact = solve(position);
  expect(exact, name).toMatchObject(best);
  expect(board.pliesAfter(exact.col, mark), name).toBe(best.plies);
  for (const col of board.open.filter((each) => !position.play(each).isOver)) {
    const { plies } = solve(position.play(col));
    expect(plies && plies + 1, name).toBe(board.pliesAfter(col, mark));
  }
  return best.value;
}

describe('against exhaustive search', () => {
  const sides = Array.from({ length: 24 }, (_, index) => index + 3);
  const sizes = sides.flatMap((rows) => sides.map((cols) => ({ rows, cols }))).filter(fitsBitboard);

  test('composed boards of every size, with either side to move', () => {
    const random = new SeededRandom(1, 0);
    const seen = { win: 0, draw: 0, loss: 0 };
    for (let round = 0; round < 4 * SOAK; round++) {
      for (const { rows, cols } of sizes) {
        const board = composedBoard(rows, cols, 1 + random.below(Math.min(rows * cols, 12)), random);
        for (const mark of ['*', '#']) seen[expectExhaustiveResults(board, mark)]++;
      }
    }
    expect(sizes).toEqual(
      expect.arrayContaining([
        { rows: 20, cols: 3 },
        { rows: 3, cols: 16 },
      ]),
    );
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(30);
  });

  test.each([
    [4, 5],
    [5, 4],
    [5, 5],
    [6, 7],
    [7, 8],
  ])('whole games from a composed board of %i x %i', (rows, cols) => {
    const random = new SeededRandom(rows, cols);
    for (let round = 0; round < SOAK; round++) {
      const board = composedBoard(rows, cols, 14, random);
      const start = board.stacks;
      for (let game = 0; game < 20; game++) {
        board.stacks = [...start];
        for (let turn = game; board.open.length > 0; turn++) {
          const mark = '*#'[turn % 2];
          expectExhaustiveResults(board, mark);
          const quiet = board.open.filter((col) => !board.wins(col, mark));
          if (quiet.length === 0) break;
          board.stacks[random.pick(quiet)] += mark;
        }
      }
    }
  });
});

test.each([
  [4, 4, null],
  [4, 5, null],
  [4, 6, 24],
  [4, 7, null],
  [5, 5, null],
  [5, 6, null],
])('the empty board of %i x %i has its published value', (rows, cols, plies) => {
  expect(solve(GravityPosition.after({ rows, cols }))).toMatchObject(outcome(plies));
});

describe('on 6 x 7', () => {
  function composed(stacks, next) {
    return Object.assign(new Stacks(6, 7), { stacks }).position(next);
  }

  test('a win with the 42nd stone is no draw', () => {
    const stacks = ['**##**', '##**##', '**##**', '##**##', '**##*#', '##**##', '**##*'];
    expect(solve(composed(stacks, '#'))).toMatchObject({ value: 'win', plies: 1, col: 6 });
    expect(solve(composed(stacks, '*'))).toMatchObject({ value: 'draw', plies: null, col: 6 });
  });

  test('a full column is left out, and its neighbours are not', () => {
    expect(afterColumns('444444').openColumns).toEqual([0, 1, 2, 4, 5, 6]);
    expect(solve(afterColumns('444444515152'))).toMatchObject({ value: 'win', plies: 1, col: 4 });
  });

  test.each([
    ['up the last column', ['#', '#', '', '#', '', '', '***'], 6],
    ['across to the last column', ['', '', '#', '*#', '*#', '*', ''], 6],
    ['in the gap of a diagonal', ['*', '#*', '##', '*##*', '', '', ''], 2],
  ])('a line %s wins', (_, stacks, col) => {
    expect(solve(composed(stacks, '*'))).toMatchObject({ value: 'win', plies: 1, col });
  });

  test.each([
    ['up into the next column', ['#*#***', '', '', '', '', '', '']],
    ['from the last column to the first', ['#', '', '', '#', '*', '*', '*']],
  ])('no line runs %s', (_, stacks) => {
    expect(solver.solve(composed(stacks, '*'), 'plies', new Budget({ nodes: 1000 })).plies).not.toBe(1);
  });

  test('a score is for the side to move', () => {
    expect(solve(afterColumns('4455'))).toMatchObject({ value: 'win', plies: 3, least: 18, most: 18 });
    expect(solve(afterColumns('44553'))).toMatchObject({ value: 'loss', plies: 2, least: -18, most: -18 });
  });
});

describe('the budget', () => {
  const hard = afterColumns('');

  test('a node limit holds, and still leaves a move', () => {
    const budget = new Budget({ nodes: 5000 });
    expect(solver.solve(hard, 'value', budget)).toMatchObject({ value: 'unknown', plies: null, col: 3 });
    expect(budget.nodes).toBeLessThan(5100);
  });

  test('a time limit ends a search that could not finish', () => {
    const start = GravityPosition.after({ rows: 7, cols: 8 });
    expect(solver.solve(start, 'plies', new Budget({ ms: 10 })).value).toBe('unknown');
  });

  test('the stop flag ends a search under way', () => {
    const stop = new Int32Array(new SharedArrayBuffer(4));
    const budget = new (class extends Budget {
      spend(nodes) {
        if (this.nodes > 10_000) stop[0] = 1;
        return super.spend(nodes);
      }
    })({ stop });
    expect(solver.solve(hard, 'plies', budget).value).toBe('unknown');
    expect(budget.nodes).toBeLessThan(10_100);
  });

  test('searches that are cut short claim nothing false, and leave nothing false in the table', () => {
    const position = afterColumns('', { rows: 5, cols: 5 });
    solver.clear();
    const exact = solve(position);
    solver.clear();
    let cutShort = 0;
    for (let nodes = 1; ; nodes += 7) {
      const budget = new Budget({ nodes });
      const { least, most } = solver.solve(position, 'plies', budget);
      expect(least).toBeLessThanOrEqual(exact.least);
      expect(most).toBeGreaterThanOrEqual(exact.most);
      if (!budget.isSpent) break;
      cutShort++;
    }
    expect(cutShort).toBeGreaterThan(10);
  });

  test('after `clear`, a search repeats node for node, whatever came before', () => {
    const search = (each) => {
      const budget = unlimited();
      return [each.solve(afterColumns('4453362217'), 'plies', budget), budget.nodes];
    };
    const fresh = search(new GravitySolver());
    search(solver);
    solver.clear();
    expect(search(solver)).toEqual(fresh);
  });
});

test.each([
  ['cannot hold a board of 8 x 8', () => GravityPosition.after({ rows: 8, cols: 8 })],
  ['Column 4 is full', () => afterColumns('4444444')],
  ['Column 8 is full, or off the board', () => afterColumns('8')],
  ['floats in column 2', () => GravityPosition.of({ rows: 3, cols: 3 }, Array(9).fill(null).with(4, '*'), '#')],
  ['The game is over', () => solve(afterColumns('1212121'))],
])('bad input is refused: %s', (message, call) => {
  expect(call).toThrow(message);
});
