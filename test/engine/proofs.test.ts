import { describe, expect, test } from 'vitest';
import { analyse } from '../../src/engine/analyse.js';
import { chooseMove } from '../../src/engine/choose.js';
import { SeededRandom } from '../../src/engine/seeded-random.js';
import { FillingSolver } from '../../src/engine/exact/filling.js';
import { methodFor } from '../../src/engine/methods.js';
import { Budget } from '../../src/engine/search/budget.js';
import { bestFirst } from '../../src/engine/verdict.js';
import { spansOf } from '../../src/rules/lines.js';
import { legalMoves, play, playAll, startPosition } from '../../src/rules/position.js';
import { other } from '../../src/rules/rules.js';
import { rulesOf } from '../../src/rules/variants.js';
import { positionAfter } from '../support/positions.js';

const emptyBoard = (rows, cols, winLength, more) => positionAfter({ rules: { rows, cols, winLength, ...more } });

/** Each side takes, of a few cells drawn by chance, the one that blocks most. So games last, and many are drawn. */
function latePosition(rules, emptyCells, dice) {
  const spans = spansOf(rules);
  let position = startPosition(rules, '*');
  while (!position.result && position.board.length - position.moves.length > emptyCells) {
    const { board, next } = position;
    const blocking = (cell) =>
      spans
        .filter((cells) => cells.includes(cell) && cells.every((each) => board[each] !== next))
        .reduce((sum, cells) => sum + 3 ** cells.filter((each) => board[each]).length, 0);
    const choices = Array.from({ length: 1 + dice.below(8) }, () => dice.pick(legalMoves(position)));
    position = play(position, choices.sort((a, b) => blocking(b) - blocking(a))[0]);
  }
  return position.result ? null : position;
}

const proofsOf = (position) => methodFor('prover', position.rules)?.start(position, new Budget({}));

/** Proves every move of a position, checks each verdict against the exact solver, and gives the value if it is known. */
function checkedValue(position) {
  const exact = new FillingSolver(position).solve().verdicts;
  const proofs = proofsOf(position);
  const everyMove = legalMoves(position).map((cell) => ({ cell, line: [cell] }));
  const results = [proofs.verdicts(everyMove), proofs.verdicts([])];
  for (const { isValueKnown, proven } of results) {
    if (isValueKnown) expect(bestFirst(proven)[0].value).toBe(bestFirst(exact)[0].value);
    for (const { cell, value, plies, line } of proven) {
      const truth = exact.find((verdict) => verdict.cell === cell);
      expect(value).toBe(truth.value);
      if (value === 'draw') continue;
      expect(plies).toBeGreaterThanOrEqual(truth.plies);
      expect(playAll(position, line).result.winner).toBe(value === 'win' ? position.next : other(position.next));
    }
  }
  return results[0].isValueKnown ? bestFirst(results[0].proven)[0].value : 'unknown';
}

function valuesOfLatePositions(rules, count) {
  const dice = new SeededRandom(rules.rows, rules.cols);
  const positions = Array.from({ length: count }, (_, index) => latePosition(rules, 11 + (index % 5), dice));
  return new Set(positions.filter(Boolean).map(checkedValue));
}

describe('proofs agree with the exact solver', () => {
  test.each([
    [5, 5, 4],
    [4, 7, 4],
    [6, 6, 4],
    [7, 7, 5],
  ])('on late positions of %i x %i with %i in a row, and decide them all', (rows, cols, winLength) => {
    const values = valuesOfLatePositions(rulesOf('gomoku', { rows, cols, winLength }), 100);
    expect(values).not.toContain('unknown');
    expect([...values]).toEqual(expect.arrayContaining(['win', 'draw']));
  });

  test.each([
    ['standard', {}],
    ['caro', {}],
    ['caro', { overlineWins: true }],
  ])('under %s with %o, where they prove only draws', (variant, more) => {
    const values = valuesOfLatePositions(rulesOf(variant, { rows: 5, cols: 6, winLength: 4, ...more }), 100);
    expect(values).toEqual(new Set(['draw', 'unknown']));
  });

  test('on positions that are symmetric', () => {
    const starts = [emptyBoard(3, 3, 3), emptyBoard(3, 4, 3), emptyBoard(4, 4, 3), emptyBoard(4, 4, 4)];
    const positions = starts.flatMap((start) => [start, ...legalMoves(start).map((cell) => play(start, cell))]);
    expect(new Set(positions.map(checkedValue))).toEqual(new Set(['win', 'loss', 'draw']));
  });
});

test('fouls and vanishing marks get no proof', () => {
  expect(proofsOf(emptyBoard(5, 5, 5))).not.toBeNull();
  expect(proofsOf(emptyBoard(5, 5, 5, { fouls: 'renju' }))).toBeUndefined();
  expect(proofsOf(emptyBoard(5, 5, 5, { maxMarks: 6 }))).toBeUndefined();
});

test.each([
  [5, 4, 4, 'draw'],
  [5, 5, 4, 'draw'],
  [6, 4, 4, 'draw'],
  [5, 5, 5, 'draw'],
  [6, 6, 5, 'draw'],
  [6, 5, 4, 'win'],
  [6, 6, 4, 'win'],
])('analysis proves the published value of %i x %i with %i in a row, a %s', (rows, cols, winLength, value) => {
  expect(analyse(emptyBoard(rows, cols, winLength), { nodes: 100_000 }).moves[0].value).toBe(value);
});

test('a proof that runs out of nodes claims nothing, and keeps to its limit', () => {
  const { moves, nodes } = analyse(emptyBoard(9, 4, 4), { nodes: 3000 });
  expect(moves[0].value).toBe('unknown');
  expect(nodes).toBeLessThan(3300);
});

test('expert turns a proven win into a line against itself', () => {
  let position = emptyBoard(6, 5, 4);
  while (!position.result) {
    position = play(position, chooseMove(position, { level: 'expert', seed: 1, thinkMs: 60_000 }));
  }
  expect(position.result.winner).toBe('*');
});
