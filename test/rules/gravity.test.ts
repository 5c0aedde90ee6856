import fc from 'fast-check';
import { expect, test } from 'vitest';
import { landingCell, rowsOf } from '../../src/rules/board.js';
import { legalMoves, play, startPosition, statusOf, winningMoves } from '../../src/rules/position.js';
import { rulesOf } from '../../src/rules/variants.js';

/** The rule as plainly as it can be put: each column is a stack, from the bottom up. */
function plainModel({ rows, cols, winLength }) {
  const stacks = Array.from({ length: cols }, () => []);
  const hasLine = (mark) =>
    stacks.some((stack, col) =>
      stack.some((_, height) =>
        [
          [0, 1],
          [1, 0],
          [1, 1],
          [1, -1],
        ].some(([right, up]) =>
          [...Array(winLength).keys()].every((step) => stacks[col + step * right]?.[height + step * up] === mark),
        ),
      ),
    );
  const open = () => [...stacks.keys()].filter((col) => stacks[col].length < rows);
  return {
    stacks,
    open,
    hasLine,
    status: () => ['*', '#'].find(hasLine) ?? (open().length === 0 ? 'Q' : 'C'),
    board: () => Array.from({ length: rows }, (_, row) => stacks.map((stack) => stack[rows - 1 - row] ?? '.').join('')),
  };
}

test('games on any size agree with a plain model in their boards, legal moves, wins and results', () => {
  const side = fc.oneof(fc.integer({ min: 3, max: 7 }), fc.integer({ min: 3, max: 26 }));
  const results = new Set();
  const property = fc.property(
    side,
    side,
    fc.integer({ min: 3, max: 6 }),
    fc.infiniteStream(fc.nat()),
    (rows, cols, length, rolls) => {
      const rules = rulesOf('connect4', { rows, cols, winLength: Math.min(length, Math.max(rows, cols)) });
      const model = plainModel(rules);
      let position = startPosition(rules, '*');
      while (model.status() === 'C') {
        const cellOf = (col) => (rows - 1 - model.stacks[col].length) * cols + col;
        expect(new Set(legalMoves(position))).toEqual(new Set(model.open().map(cellOf)));
        const col = model.open()[rolls.next().value % model.open().length];
        const cell = landingCell(
          rules,
          position.moves.map((move) => move.cell),
          col,
        );
        const isCalledWin = winningMoves(position).includes(cell);
        model.stacks[col].push(position.next);
        expect(isCalledWin).toBe(model.hasLine(position.next));
        position = play(position, cell);
        expect([rowsOf(rules, position.board), statusOf(position)]).toEqual([model.board(), model.status()]);
      }
      results.add(model.status());
    },
  );
  fc.assert(property, { seed: 30, numRuns: 150 });
  expect(results).toEqual(new Set(['*', '#', 'Q']));
});

test('connect4 has the known counts of positions', () => {
  const counts = [];
  for (let positions = [startPosition(rulesOf('connect4'), '*')]; counts.length < 6;) {
    const next = positions.flatMap((position) => legalMoves(position).map((cell) => play(position, cell)));
    positions = [...new Map(next.map((position) => [position.board.join(), position])).values()];
    counts.push(positions.length);
  }
  expect(counts).toEqual([7, 49, 238, 1120, 4263, 16_422]);
});
