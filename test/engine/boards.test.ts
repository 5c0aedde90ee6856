import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NO_MOVE } from '../../src/engine/search/hash-table.js';
import { SpanBoard } from '../../src/engine/spans/board.js';
import { ThreatBoard } from '../../src/engine/threats/board.js';
import { evaluate } from '../../src/engine/threats/evaluation.js';
import { ShapeTable } from '../../src/engine/threats/shapes.js';
import { MAKES_FIVE, MAKES_FOUR, MAKES_UNSTOPPABLE } from '../../src/engine/threats/threats.js';
import { legalMoves, lineMadeBy } from '../../src/rules/position.js';
import { other } from '../../src/rules/rules.js';
import { anyRules, randomGame } from '../support/positions.js';

const winsOf = (position, mark) => legalMoves(position).filter((cell) => lineMadeBy(position, mark, cell));

/** Plays a random game on a fast board and takes it back, calling `check` at each position both ways. */
function walk(rules, seed, Board, toMove, check) {
  const positions = randomGame(rules, seed).slice(0, -1).slice(0, 60);
  const board = new Board(positions[0]);
  for (const position of positions.slice(1)) {
    board.play(toMove(board, position.moves.at(-1).cell));
    check(board, position);
  }
  for (const position of positions.slice(0, -1).reverse()) {
    board.undo();
    check(board, position);
  }
}

test('the threat board knows the fives, fours and double fours that the plain rules show', () => {
  fc.assert(
    fc.property(anyRules(9, 6).filter(ShapeTable.suits), fc.nat(), (rules, seed) => {
      walk(
        rules,
        seed,
        ThreatBoard,
        (board, cell) => board.squares[cell],
        (board, position) => {
          expect(evaluate(board)).toBe(evaluate(new ThreatBoard(position)));
          for (const [side, mark] of [
            [board.side, position.next],
            [board.side ^ 1, other(position.next)],
          ]) {
            const cellsWhere = (isWanted) =>
              legalMoves(position).filter((cell) => isWanted(board.threatAt(board.squares[cell], side)));
            const wins = winsOf(position, mark);
            expect(cellsWhere((threat) => threat === MAKES_FIVE)).toEqual(wins);
            expect(board.count(side, MAKES_FIVE)).toBe(wins.length);
            if (wins.length > 0) continue;
            const winsAfter = legalMoves(position).map(
              (cell) => winsOf({ ...position, board: position.board.with(cell, mark) }, mark).length,
            );
            const making = (count) => legalMoves(position).filter((_, index) => winsAfter[index] >= count);
            expect(cellsWhere((threat) => threat >= MAKES_FOUR)).toEqual(making(1));
            expect(cellsWhere((threat) => threat === MAKES_UNSTOPPABLE)).toEqual(making(2));
          }
        },
      );
    }),
    { seed: 4, numRuns: 60 },
  );
});

test('the span board keeps the marks and finds the wins of the plain rules', () => {
  fc.assert(
    fc.property(anyRules(9), fc.nat(), (rules, seed) => {
      walk(
        rules,
        seed,
        SpanBoard,
        (_board, cell) => cell,
        (board, position) => {
          expect(board.board).toEqual(position.board);
          expect(board.evaluate()).toBe(new SpanBoard(position).evaluate());
          for (const mark of ['*', '#']) expect(board.findWin(mark)).toBe(winsOf(position, mark)[0] ?? NO_MOVE);
        },
      );
    }),
    { seed: 5, numRuns: 100 },
  );
});
