import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { chooseMove } from '../../src/engine/choose.js';
import { advanceReview } from '../../src/engine/review/advance.js';
import { guess } from '../../src/engine/review/findings.js';
import { judgeMoves, turningPointOf } from '../../src/engine/review/judge.js';
import { startReview } from '../../src/engine/review/progress.js';
import { play, playAll, startPosition } from '../../src/rules/position.js';
import { other } from '../../src/rules/rules.js';
import { rulesOf } from '../../src/rules/variants.js';
import { bestOf, exhaustively, pliesByMinimax, valueOfPlies } from '../support/minimax.js';
import { positionAfter, randomGame } from '../support/positions.js';

const OPPOSITE = { win: 'loss', loss: 'win', draw: 'draw', unknown: 'unknown' };

// The clock moves only when it is read, which searches do every few nodes, so the machine's speed plays no part.
beforeAll(() => {
  let readings = 0;
  vi.stubGlobal('performance', { now: () => ++readings / 10 });
});
afterAll(() => vi.unstubAllGlobals());

function review(game, thinkMs) {
  let progress = startReview(game, thinkMs);
  while (!progress.isDone) progress = advanceReview(structuredClone(progress));
  return judgeMoves(progress);
}

function verdictFor(before, after) {
  if (after === 'loss' && before !== 'loss') return 'blunder';
  return before === 'win' && after !== 'win' ? 'missedWin' : 'good';
}

/** What holds of any review, however little time it had. */
function expectConsistent(game, moves) {
  expect(moves.map(({ cell }) => cell)).toEqual(game.moves.map(({ cell }) => cell));
  let position = startPosition(game.rules, game.first);
  for (const [index, { cell, before, after, verdict, line, chance, mark }] of moves.entries()) {
    if (index + 1 < moves.length) expect(moves[index + 1].before).toBe(OPPOSITE[after]);
    if (after === 'win') expect(before).toBe('win');
    if (before === 'loss') expect(after).toBe('loss');
    expect(verdict === 'mistake' ? 'good' : verdict).toBe(verdictFor(before, after));
    if (verdict === 'missedWin' || verdict === 'mistake') expect(line[0]).not.toBe(cell);
    expect(chance === (mark === '*' ? 1 : 0)).toBe(after === 'win');
    playAll(position, line);
    position = play(position, cell);
  }
}

describe('on solved boards', () => {
  test.each([
    [{}, 0],
    [{ cols: 4 }, 2],
    [{ rows: 4, cols: 4, winLength: 4 }, 7],
    [{ cols: 5, overlineWins: false, blockedWins: false }, 6],
  ])('with %o, every verdict agrees with minimax, even with no time', (overrides, fromPly) => {
    const known = { '*': new Map(), '#': new Map() };
    const verdicts = new Set();
    for (let seed = 0; seed < 12; seed++) {
      const positions = randomGame(rulesOf('classic', overrides), seed);
      const moves = review(positions.at(-1), 0);
      expectConsistent(positions.at(-1), moves);
      for (const [ply, move] of [...moves.entries()].slice(fromPly)) {
        const plies = exhaustively(positions[ply], known[positions[ply].first]);
        const [before, after] = [bestOf(plies.values()), plies.get(move.cell)].map(valueOfPlies);
        expect(move).toMatchObject({ before, after, verdict: verdictFor(before, after) });
        expect(plies.get(move.line[0])).toBe(bestOf(plies.values()));
        verdicts.add(move.verdict);
      }
    }
    expect(verdicts.size).toBeGreaterThan(1);
  });

  test.each(['vanishing', 'infinite'])('%s agrees with minimax as far as that can see', (variant) => {
    for (let seed = 0; seed < 6; seed++) {
      const positions = randomGame(rulesOf(variant), seed);
      const moves = review(positions.at(-1), 0);
      expectConsistent(positions.at(-1), moves);
      for (const [ply, { cell, after }] of moves.entries()) {
        const plies = pliesByMinimax(positions[ply], cell, 5);
        expect(plies === null ? ['win', 'loss', 'draw'] : [valueOfPlies(plies)]).toContain(after);
      }
    }
  });
});

test.each(['gomoku', 'renju', 'caro'])('a lost game of %s has a turning point, and only wins after it', (variant) => {
  let game = positionAfter({ variant }, [
    [8, 8],
    [3, 3],
  ]);
  while (!game.result) {
    game = play(game, chooseMove(game, { level: game.next === '*' ? 'expert' : 'medium', seed: 1, thinkMs: 20 }));
  }
  const { winner } = game.result;
  const moves = review(game, 300);
  expectConsistent(game, moves);
  const ply = turningPointOf(moves, other(winner));
  expect(moves[ply - 1]).toMatchObject({ mark: other(winner), verdict: 'blunder' });
  expect(new Set(moves.slice(ply).map(({ mark, before }) => (mark === winner ? before : OPPOSITE[before])))).toEqual(
    new Set(['win']),
  );
  expect(turningPointOf(moves, null)).toBeNull();
});

test.each([
  ['renju', {}],
  ['gomoku', { rows: 26, cols: 26, winLength: 7 }],
  ['gomoku', { rows: 6, cols: 6, winLength: 4, maxMarks: 5 }],
  ['gomoku', { rows: 5, cols: 5, winLength: 4 }],
])('random games of %s with %o are judged whole, finished or not, in any time', (variant, overrides) => {
  const positions = randomGame(rulesOf(variant, overrides), 3);
  for (const game of [positions.at(-1), positions.at(-4)]) {
    for (const thinkMs of [0, 150]) expectConsistent(game, review(game, thinkMs));
  }
});

test('with no time for a search, a win at once and its block are still seen', () => {
  const moves = [1, 2, 3, 4].flatMap((col) => [
    [1, col],
    [15, 2 * col],
  ]);
  const game = positionAfter({ variant: 'gomoku' }, [...moves, [9, 9], [11, 11], [1, 5]]);
  expect(review(game, 0).slice(-4)).toMatchObject([
    { verdict: 'blunder', line: [4] },
    { verdict: 'missedWin', line: [4] },
    { verdict: 'blunder', line: [4] },
    { verdict: 'good', after: 'win' },
  ]);
});

describe('from given findings', () => {
  const game = playAll(positionAfter({ variant: 'gomoku' }), [0]);
  const estimate = (cell, score) => ({ ...guess(cell, score), depth: 5 });
  const proof = (cell, value) => ({ ...estimate(cell, null), value, plies: 9 });
  const judged = (...findings) => judgeMoves({ game, findings })[0];

  test('a far fall is a mistake, unless the engine would have played the same or did not search', () => {
    expect(judged(estimate(7, 0), estimate(8, 600))).toMatchObject({ verdict: 'mistake', line: [7] });
    expect(judged(estimate(7, 0), estimate(8, 50)).verdict).toBe('good');
    expect(judged(estimate(0, 0), estimate(8, 600)).verdict).toBe('good');
    expect(judged(estimate(7, 0), guess(8, 600)).verdict).toBe('good');
  });

  test('the same lead counts for less on a fuller board', () => {
    const chanceOn = (side) => {
      const small = playAll(positionAfter({ variant: 'gomoku', rules: { rows: side, cols: side } }), [0]);
      return judgeMoves({ game: small, findings: [estimate(7, 0), estimate(8, -300)] })[0].chance;
    };
    expect(chanceOn(5)).toBeGreaterThan(0.5);
    expect(chanceOn(5)).toBeLessThan(chanceOn(15));
  });

  test('a move that turns out better than the best is the best', () => {
    expect(judged(estimate(7, 0), estimate(8, -90)).line).toEqual([0, 8]);
    expect(judged(estimate(7, 0), proof(8, 'loss'))).toMatchObject({ before: 'win', line: [0, 8], chance: 1 });
  });

  test('a proof that the next position does not bear out is not shown', () => {
    expect(judged(proof(7, 'loss'), estimate(8, 600))).toMatchObject({ before: 'unknown', verdict: 'good' });
    expect(judged(proof(0, 'win'), estimate(8, -600))).toMatchObject({ before: 'unknown', verdict: 'good' });
  });
});

test('a review that is told to stop returns at once, unfinished', () => {
  const progress = startReview(randomGame(rulesOf('gomoku'), 1).at(-1), 10_000);
  expect(advanceReview(progress, Int32Array.of(1))).toEqual(progress);
});
