import { expect, test } from 'vitest';
import { analyse } from '../../src/engine/analyse.js';
import { minePuzzle } from '../../src/engine/puzzles/mine.js';
import { symmetriesOf } from '../../src/engine/symmetry.js';
import { cellAt } from '../../src/rules/board.js';
import { legalMoves, play, playAll, startPosition } from '../../src/rules/position.js';
import { rulesOf } from '../../src/rules/variants.js';

const NODES = 2_000_000;

function after(rules, text) {
  const cellOf = (name) => cellAt(rules, Number(name.slice(1)) - 1, name.charCodeAt(0) - 'a'.charCodeAt(0));
  return playAll(startPosition(rules, '*'), text.split(' ').map(cellOf));
}

test('an analysis goes past its first proof to the quickest win, and then returns', () => {
  const { moves, nodes } = analyse(after(rulesOf('gomoku'), 'j6 g7 j7 h8 k6 h6 l5 i8 m6 i6'), { nodes: NODES });
  expect(moves[0]).toMatchObject({ value: 'win', plies: 7 });
  expect(nodes).toBeLessThan(NODES);
});

test('along its own line, the distance falls by one with each move of either side', () => {
  let position = after(rulesOf('gomoku'), 'j6 g7 j7 h8 k6 h6 l5 i8 m6 i6');
  for (let plies = 7; plies > 0; plies--) {
    const [best] = analyse(position, { nodes: NODES }).moves;
    expect(best).toMatchObject({ value: plies % 2 === 1 ? 'win' : 'loss', plies });
    expect(playAll(position, best.line).result?.winner).toBe('*');
    position = play(position, best.cell);
  }
});

// `puzzles.test.ts` checks the lengths of these puzzles against a plain search.
test.each(['gomoku8', 'standard', 'renju', 'caro'])(
  'in %s, a win in 4 and its loss have their exact length',
  (variant) => {
    const { position, solution } = minePuzzle(rulesOf(variant), 4, 'a test');
    expect(analyse(position, { nodes: NODES }).moves[0]).toMatchObject({ value: 'win', plies: 7 });
    expect(analyse(play(position, solution[0]), { nodes: NODES }).moves[0]).toMatchObject({ value: 'loss', plies: 6 });
  },
);

test('of moves that mirror each other, an analysis lists one', () => {
  const position = after(rulesOf('renju'), 'h8');
  const cells = analyse(position, { nodes: 20_000 }).moves.map(({ cell }) => cell);
  const offsets = cells.map((cell) =>
    [Math.floor(cell / 15), cell % 15]
      .map((n) => Math.abs(n - 7))
      .sort()
      .join(),
  );
  expect(new Set(offsets).size).toBe(5);
});

test('a solved board lists every move, mirrored or not', () => {
  const position = after(rulesOf('classic'), 'b2');
  expect(analyse(position, {}).moves).toHaveLength(legalMoves(position).length);
});

test('marks that vanish are told apart by their age', () => {
  const moves = 'c1 c3 a3 c2 e3';
  expect(symmetriesOf(after(rulesOf('gomoku', { rows: 5, cols: 5 }), moves))).toHaveLength(1);
  expect(symmetriesOf(after(rulesOf('gomoku', { rows: 5, cols: 5, maxMarks: 6 }), moves))).toHaveLength(0);
});
