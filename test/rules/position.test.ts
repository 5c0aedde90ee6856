import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { legalMoves, markDueToVanish, play, playAll, statusOf } from '../../src/rules/position.js';
import { anyRules, endlessCells, positionAfter, randomGame } from '../support/positions.js';
import { readJson } from '../support/spec.js';

function countByPly(position, plies, counts = { sequences: Array(plies).fill(0), wins: Array(plies).fill(0) }) {
  const ply = position.moves.length;
  for (const cell of legalMoves(position)) {
    const next = play(position, cell);
    counts.sequences[ply]++;
    if (next.result?.winner) counts.wins[ply]++;
    if (ply + 1 < plies) countByPly(next, plies, counts);
  }
  return counts;
}

describe('move sequences', () => {
  test.each(readJson('test/cases/facts.json'))('are counted right for $create', (facts) => {
    const counts = countByPly(positionAfter(facts.create), facts.sequencesByPly.length);
    expect(counts).toEqual({ sequences: facts.sequencesByPly, wins: facts.winsByPly });
  });

  test('make 255,168 complete games of classic', () => {
    const games = (position) =>
      position.result ? 1 : legalMoves(position).reduce((sum, cell) => sum + games(play(position, cell)), 0);
    expect(games(positionAfter({}))).toBe(255_168);
  });
});

/** The rules once more, as plainly as they can be said: queues of marks, and a scan of every line on the board. */
function naiveGame(rules) {
  const marks = { '*': [], '#': [] };
  const hasLine = (mark) =>
    marks[mark].some((cell) =>
      [
        [0, 1],
        [1, 0],
        [1, 1],
        [1, -1],
      ].some(([down, right]) => {
        const holds = (steps) => {
          const [row, col] = [Math.floor(cell / rules.cols) + steps * down, (cell % rules.cols) + steps * right];
          return col >= 0 && col < rules.cols && marks[mark].includes(row * rules.cols + col);
        };
        let length = 0;
        while (holds(length)) length++;
        return !holds(-1) && (rules.overlineWins ? length >= rules.winLength : length === rules.winLength);
      }),
    );
  let played = 0;
  return (mark, cell) => {
    marks[mark].push(cell);
    const trim = () => marks[mark].length > (rules.maxMarks ?? Infinity) && marks[mark].shift();
    if (rules.vanish === 'beforeWinCheck') trim();
    const hasWon = hasLine(mark);
    if (!hasWon) trim();
    const board = Array(rules.rows * rules.cols).fill(null);
    for (const side of ['*', '#']) for (const held of marks[side]) board[held] = side;
    const isDrawn = ++played === (rules.maxMarks ? 500 : board.length);
    return { board, status: hasWon ? mark : isDrawn ? 'Q' : 'C' };
  };
}

test.each([
  [7, 5, 500],
  [26, 26, 25],
])('random games up to %i cells a side agree with a scan of the whole board', (side, length, numRuns) => {
  fc.assert(
    fc.property(anyRules(side, length), fc.nat(), (rules, seed) => {
      const naive = naiveGame(rules);
      for (const position of randomGame(rules, seed).slice(1)) {
        const { mark, cell } = position.moves.at(-1);
        const expected = naive(mark, cell);
        expect(statusOf(position)).toBe(expected.status);
        expect(position.board.join()).toBe(expected.board.join());
      }
    }),
    { seed: 1, numRuns },
  );
});

test('play leaves the position that it was given as it was', () => {
  const position = positionAfter({}, [[1, 1]]);
  const copy = structuredClone(position);
  play(position, 4);
  expect(position).toEqual(copy);
});

test.each([
  [-1, 'out-of-bounds'],
  [9, 'out-of-bounds'],
  [1.5, 'out-of-bounds'],
  [0, 'cell-occupied'],
])('cell %d is refused as %s', (cell, fault) => {
  expect(() => play(positionAfter({}, [[1, 1]]), cell)).toThrow(expect.objectContaining({ fault }));
});

test('of two lines made at once, the horizontal one is reported', () => {
  const moves = [
    [1, 2],
    [2, 2],
    [1, 3],
    [2, 3],
    [2, 1],
    [3, 2],
    [3, 1],
    [3, 3],
    [1, 1],
  ];
  expect(positionAfter({}, moves).result.line).toEqual({ direction: 'horizontal', cells: [0, 1, 2] });
});

test('without overlines, an exact line wins even if the same move makes an overline', () => {
  const moves = [
    [1, 1],
    [5, 5],
    [1, 2],
    [5, 3],
    [1, 4],
    [5, 1],
    [2, 3],
    [3, 5],
    [3, 3],
    [3, 1],
    [1, 3],
  ];
  const { result } = positionAfter({ rules: { rows: 5, cols: 5, overlineWins: false } }, moves);
  expect(result.line).toEqual({ direction: 'vertical', cells: [2, 7, 12] });
});

describe.each(['vanishing', 'infinite'])('%s', (variant) => {
  test('is drawn by its 500th move, and not before', () => {
    expect(playAll(positionAfter({ variant }), endlessCells(499)).result).toBeNull();
    expect(playAll(positionAfter({ variant }), endlessCells(500)).result.reason).toBe('moveLimit');
  });

  test('has a mark due to vanish once a side has three', () => {
    const position = playAll(positionAfter({ variant }), endlessCells(5));
    expect([markDueToVanish(position, '*'), markDueToVanish(position, '#')]).toEqual([0, null]);
  });
});
