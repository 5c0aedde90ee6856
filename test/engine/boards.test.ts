import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SeededRandom } from '../../src/engine/seeded-random.js';
import { NO_MOVE } from '../../src/engine/search/move-list.js';
import { SpanBoard } from '../../src/engine/spans/board.js';
import { SPAN_SCOPE } from '../../src/engine/spans/search.js';
import { Core } from '../../src/engine/threats/core.js';
import { methodFor } from '../../src/engine/methods.js';
import { covers } from '../../src/engine/scope.js';
import { cellsWith } from '../../src/rules/board.js';
import { foulAt } from '../../src/rules/fouls.js';
import { lineMadeBy, startPosition } from '../../src/rules/position.js';
import { other } from '../../src/rules/rules.js';
import { rulesOf } from '../../src/rules/variants.js';
import { anyRulesOrBlocked, quietGame } from '../support/search-positions.js';
import { randomGame } from '../support/positions.js';

const winsOf = (position, mark) => cellsWith(position.board, null).filter((cell) => lineMadeBy(position, mark, cell));
const withMark = (position, cell, mark) => ({ ...position, board: position.board.with(cell, mark) });

/** Plays a game on a fast board and takes it back, calling `check` at each position both ways. */
function walk(positions, board, check) {
  for (const position of positions.slice(1)) {
    board.play(position.moves.at(-1).cell);
    check(position);
  }
  for (const position of positions.slice(0, -1).reverse()) {
    board.undo();
    check(position);
  }
}

const [core, freshCore] = [new Core(), new Core()];
const coreBoard = { play: core.exports.playCell, undo: core.exports.undo };

test('the threat board knows the fives, fours and unstoppable fours that the plain rules show', () => {
  const { MAKES_FIVE, MAKES_FOUR, MAKES_UNSTOPPABLE, threatsAtCell } = core.exports;
  const check = (position) => {
    freshCore.setPosition(position);
    expect(core.exports.evaluate()).toBe(freshCore.exports.evaluate());
    for (const mark of ['*', '#']) {
      const empty = cellsWith(position.board, null);
      const cellsThat = (threat) => empty.filter((cell) => threatsAtCell(cell, mark === position.next) & threat.value);
      expect(cellsThat(MAKES_FIVE)).toEqual(winsOf(position, mark));
      if (cellsThat(MAKES_FIVE).length > 0) continue;
      const fours = empty.filter((cell) => winsOf(withMark(position, cell, mark), mark).length > 0);
      expect(cellsThat(MAKES_FOUR)).toEqual(fours);
      const isUnstoppable = (cell) => {
        const after = withMark(position, cell, mark);
        const wins = winsOf(after, mark);
        const outlasts = (reply) =>
          wins.some((win) => win !== reply && lineMadeBy(withMark(after, reply, other(mark)), mark, win));
        return cellsWith(after.board, null).every(outlasts);
      };
      expect(cellsThat(MAKES_UNSTOPPABLE)).toEqual(fours.filter(isUnstoppable));
    }
  };
  fc.assert(
    fc.property(
      anyRulesOrBlocked(8, 6).filter((rules) => methodFor('forcing', rules)),
      fc.nat(),
      (rules, seed) => {
        const positions = quietGame(rules, seed).slice(0, 45);
        core.setPosition(positions[0]);
        walk(positions, coreBoard, check);
      },
    ),
    { seed: 4, numRuns: 80 },
  );
});

function expectFoulsOfPlainRules(position, seen) {
  const { rules, board, first } = position;
  const empty = cellsWith(board, null);
  const fouls = empty.filter((cell) => foulAt(rules, board, first, cell));
  expect(empty.filter((cell) => core.exports.isCellForbidden(cell))).toEqual(position.next === first ? fouls : []);
  for (const cell of fouls) seen[foulAt(rules, board, first, cell)]++;
}

test('the threat board knows the fouls of the plain rules as a game goes on and is taken back', () => {
  const seen = { overline: 0, doubleFour: 0, doubleThree: 0 };
  fc.assert(
    fc.property(fc.integer({ min: 7, max: 12 }), fc.nat(), (side, seed) => {
      const positions = quietGame(rulesOf('renju', { rows: side, cols: side + 1 }), seed).slice(0, 90);
      core.setPosition(positions[0]);
      walk(positions, coreBoard, (position) => expectFoulsOfPlainRules(position, seen));
    }),
    { seed: 8, numRuns: 25 },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(50);
});

test('the threat board knows them where black stones crowd, and threes are often false', () => {
  const seen = { overline: 0, doubleFour: 0, doubleThree: 0 };
  fc.assert(
    fc.property(fc.integer({ min: 15, max: 40 }), fc.nat(), (percentBlack, seed) => {
      const dice = new SeededRandom(seed, 0);
      let position = startPosition(rulesOf('renju'), '*');
      for (let cell = 0; cell < position.board.length; cell++) {
        const roll = dice.below(100);
        const mark = roll < percentBlack ? '*' : roll >= 96 ? '#' : null;
        if (mark && !lineMadeBy(position, mark, cell)) position = withMark(position, cell, mark);
      }
      core.setPosition(position);
      expectFoulsOfPlainRules(position, seen);
    }),
    { seed: 9, numRuns: 500 },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(500);
});

test('the span board keeps the marks and finds the wins of the plain rules', () => {
  fc.assert(
    fc.property(
      anyRulesOrBlocked(9).filter((rules) => covers(SPAN_SCOPE, rules)),
      fc.nat(),
      (rules, seed) => {
        const positions = randomGame(rules, seed).slice(0, -1).slice(0, 60);
        const board = new SpanBoard(positions[0]);
        walk(positions, board, (position) => {
          expect(board.board).toEqual(position.board);
          expect(board.evaluate()).toBe(new SpanBoard(position).evaluate());
          for (const mark of ['*', '#']) expect(board.findWin(mark)).toBe(winsOf(position, mark)[0] ?? NO_MOVE);
        });
      },
    ),
    { seed: 5, numRuns: 100 },
  );
});
