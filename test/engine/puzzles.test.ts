import { describe, expect, test } from 'vitest';
import { isSolvedBoard } from '../../src/engine/methods.js';
import { judgeAttempt } from '../../src/engine/puzzles/judge.js';
import { minePuzzle, MOST_WIN_IN } from '../../src/engine/puzzles/mine.js';
import { Solver } from '../../src/engine/puzzles/solver.js';
import { analyse } from '../../src/engine/analyse.js';
import { chooseMove } from '../../src/engine/choose.js';
import { Budget } from '../../src/engine/search/budget.js';
import { bestFirst } from '../../src/engine/verdict.js';
import { legalMoves, play, playAll, winningMoves } from '../../src/rules/position.js';
import { rulesOf, VARIANTS } from '../../src/rules/variants.js';
import { PlainDrops } from '../support/plain-drops.js';
import { PlainSearch } from '../support/plain-search.js';
import { solutionOf } from '../support/solution.js';

describe.each(Object.values(VARIANTS))('$name', ({ name, rules }) => {
  test.each(Array.from({ length: MOST_WIN_IN[name] }, (_, index) => index + 1))('has a win in exactly %i', (winIn) => {
    const { position, solution } = minePuzzle(rules, winIn, 'a test');
    expect(position.next).toBe('*');
    expect(solution).toHaveLength(2 * winIn - 1);
    expect(playAll(position, solution).result.winner).toBe('*');
    if (winIn === 1) return;

    expect(winningMoves(position, '#')).toEqual([]);
    if (isSolvedBoard(rules)) return expect(bestFirst(solutionOf(position).verdicts)[0].plies).toBe(solution.length);
    if (rules.gravity) {
      const wins = analyse(position, {}).moves.filter(({ value }) => value === 'win');
      expect(wins.find(({ cell }) => cell === solution[0]).plies).toBe(solution.length);
      expect(wins.filter(({ plies }) => plies === solution.length).length).toBeLessThanOrEqual(2);
      return expect(new PlainDrops(position).pliesToWin(solution.length)).toBe(solution.length);
    }
    const plain = new PlainSearch(position);
    expect(winIn <= 4 ? plain.wins(winIn - 1) : plain.winsByFours(winIn - 1)).toBe(false);
    const after = play(position, solution[0]);
    expect(analyse(after, { nodes: 200_000 }).moves[0].value).toBe('loss');
    if (winIn > 3) return;
    expect(legalMoves(after).filter((reply) => !new PlainSearch(play(after, reply)).wins(winIn - 1))).toEqual([]);
  });
});

test.each(['renju', 'connect4'])('a %s puzzle depends on its seed, and not on the searches before it', (variant) => {
  const mine = (seed) => minePuzzle(rulesOf(variant), 5, seed);
  const puzzle = mine('one');
  analyse(puzzle.position, { ms: 10 });
  expect(mine('two')).not.toEqual(puzzle);
  expect(mine('one')).toEqual(puzzle);
});

test('in most connect4 puzzles, every other first move gives the win away', () => {
  const isOnlyWin = (seed) => analyse(minePuzzle(rulesOf('connect4'), 6, seed).position, {}).moves[1].value !== 'win';
  expect(['a', 'b', 'c', 'd', 'e'].filter(isOnlyWin).length).toBeGreaterThanOrEqual(4);
});

test('mining stops when it is told to', () => {
  expect(minePuzzle(rulesOf('gomoku'), 7, 'one', Int32Array.of(1))).toBeNull();
});

test.each([
  ['gomoku', 5],
  ['renju', 7],
  ['caro', 4],
  ['connect4', 7],
])('in %s, a win in %i is complete in time after every first reply', (variant, winIn) => {
  const { position, solution } = minePuzzle(rulesOf(variant), winIn, 'a test');
  const after = play(position, solution[0]);
  for (const reply of legalMoves(after)) {
    let game = play(after, reply);
    for (let left = winIn - 1; left > 0 && !game.result; left--) {
      game = play(game, new Solver(new Budget({ nodes: 1_000_000 })).firstMoves(game, left)[0]);
      if (!game.result) game = play(game, chooseMove(game, { level: 'medium', seed: reply, thinkMs: null }));
    }
    expect(game.result?.winner, `after ${reply}`).toBe('*');
  }
});

test.each([
  ['gomoku', 1],
  ['gomoku', 3],
  ['renju', 4],
  ['caro', 3],
])('in %s, a win in %i is gone after a move in the corner', (variant, winIn) => {
  for (const seed of ['a', 'b', 'c']) {
    const { position } = minePuzzle(rulesOf(variant), winIn, seed);
    expect(judgeAttempt(play(position, 0), winIn - 1).verdict, seed).toBe('wrong');
  }
});

test.each(['gomoku8', 'standard', 'renju', 'connect4'])(
  'in %s, the hints of a search solve a win in 5 in time',
  (variant) => {
    const { position, solution } = minePuzzle(rulesOf(variant), 5, 'a test');
    let game = play(position, solution[0]);
    for (let movesLeft = 4; movesLeft > 0 && !game.result; movesLeft--) {
      const { verdict, reply, hint } = judgeAttempt(game, movesLeft);
      expect(verdict).toBe('right');
      game = playAll(game, [reply, hint]);
    }
    expect(game.result?.winner).toBe('*');
  },
);

test('a judgement does not depend on the searches before it', () => {
  const position = play(minePuzzle(rulesOf('gomoku8'), 3, 'u17').position, 0);
  const judgement = judgeAttempt(position, 2);
  analyse(position, { ms: 50 });
  expect(judgeAttempt(position, 2)).toEqual(judgement);
});

test('a winning move that is not in time is slower', () => {
  const { position, solution } = minePuzzle(rulesOf('gomoku'), 4, 'a test');
  expect(judgeAttempt(play(position, solution[0]), 2).verdict).toBe('slower');
});
