import { describe, expect, test } from 'vitest';
import { pointOf, rowsOf } from '../../src/rules/board.js';
import { forbiddenMoves, legalMoves, play, statusOf, winningMoves } from '../../src/rules/position.js';
import { readBoard } from '../../src/rules/read-board.js';
import { findRulesFaults } from '../../src/rules/rules.js';
import { rulesOf } from '../../src/rules/variants.js';
import { positionAfter } from '../support/positions.js';
import { readJson } from '../support/spec.js';

const RENJU = { fouls: 'renju' };
const CARO = { overlineWins: false, blockedWins: false };

/** `*` is black. The side to move plays on the `?`, and the answer is the status or the foul. */
function outcomeOf(overrides, rows, next = '*') {
  const rules = rulesOf('gomoku', { ...overrides, rows: rows.length, cols: rows[0].length });
  const text = rows.join('');
  const board = Array.from(text, (char) => ('*#'.includes(char) ? char : null));
  try {
    return statusOf(play({ rules, board, moves: [], first: '*', next, result: null }, text.indexOf('?')));
  } catch (error) {
    return error.reason;
  }
}

describe('renju', () => {
  test.each(['*', '#'])('crowded positions have exactly the known forbidden cells, with %s as black', (first) => {
    for (const { moves, forbidden } of readJson('test/cases/renju.json')) {
      const position = positionAfter({ variant: 'gomoku', rules: RENJU, first }, moves);
      const found = forbiddenMoves(position).map(({ cell, foul }) => {
        const { row, col } = pointOf(position.rules, cell);
        return [row + 1, col + 1, foul];
      });
      expect(found, JSON.stringify(moves)).toEqual(forbidden);
      expect(legalMoves(position)).toHaveLength(225 - moves.length - forbidden.length);
    }
  });

  test.each([
    ['exactly five wins', ['.**?**.'], '*'],
    ['six is a foul', ['.**?***.'], 'overline'],
    ['a straight four is one four', ['..**?*..'], 'C'],
    ['two fours can share a line', ['*.*?*.*'], 'doubleFour'],
    ['a four that could only become six is none', ['**.*?*.*'], 'C'],
    ['five beats an overline', ['*.....', '*.....', '?*****', '*.....', '*.....'], '*'],
    ['two open threes are a foul', ['......', '.?**..', '.*....', '.*....', '......', '......'], 'doubleThree'],
    ['a closed three is none', ['......', '#?**..', '.*....', '.*....', '......', '......'], 'C'],
  ])('for black, %s', (_, rows, expected) => expect(outcomeOf(RENJU, rows)).toBe(expected));

  test('a winning move is a legal one, for either side and whoever is to move', () => {
    const rules = rulesOf('renju', { rows: 3, cols: 7 });
    const { position } = readBoard(rules, ['.**.***', '.##.###', '#****..'], '#', '*');
    expect([winningMoves(position), winningMoves(position, '*')]).toEqual([[10], [19]]);
    expect(winningMoves(play(position, 10), '*')).toEqual([]);
  });

  test('white has no fouls, and wins by six', () => {
    expect([outcomeOf(RENJU, ['.##?###.'], '#'), outcomeOf(RENJU, ['#.#?#.#'], '#')]).toEqual(['#', 'C']);
  });

  test('the game is drawn when black has no legal cell', () => {
    expect(outcomeOf(RENJU, ['**.***?'], '#')).toBe('Q');
    expect(outcomeOf({}, ['**.***?'], '#')).toBe('C');
  });

  test('on a board without moves, black is the side that began, and has no overline', () => {
    const { rules, board } = positionAfter({ variant: 'gomoku', rules: RENJU, first: '#' }, [[8, 8]]);
    expect(readBoard(rules, rowsOf(rules, board), '*').position.first).toBe('#');
    const small = { ...rules, rows: 3, cols: 7 };
    expect(readBoard(small, ['******.', '###.###', '.......'], '*').detail).toContain('overline');
  });
});

test.each([
  ['open at one end', CARO, '#**?**.', '*'],
  ['between the edge and a block', CARO, '**?**#', '*'],
  ['blocked at both ends', CARO, '#**?**#.', 'C'],
  ['too long', CARO, '.**?***.', 'C'],
  ['long and open, where overlines win', { blockedWins: false }, '#**?***.', '*'],
  ['long and blocked, where overlines win', { blockedWins: false }, '#**?***#.', 'C'],
])('without blockedWins, a run that is %s', (_, rules, row, expected) => {
  expect(outcomeOf(rules, [row])).toBe(expected);
});

test.each([
  [{ ...RENJU, winLength: 4 }, 'fouls'],
  [{ ...RENJU, overlineWins: false }, 'fouls'],
  [{ ...RENJU, blockedWins: false }, 'fouls'],
  [{ ...RENJU, maxMarks: 10 }, 'fouls'],
  [{ blockedWins: false, maxMarks: 10 }, 'blockedWins'],
])('the rules %j contradict themselves', (overrides, field) => {
  expect(findRulesFaults(rulesOf('gomoku', overrides))).toMatchObject([{ field }]);
});
