import { describe, expect, test } from 'vitest';
import { analyse } from '../../src/engine/analyse.js';
import { SeededRandom } from '../../src/engine/seeded-random.js';
import { Budget } from '../../src/engine/search/budget.js';
import { Core } from '../../src/engine/threats/core.js';
import { methodFor, search } from '../../src/engine/methods.js';
import { think } from '../../src/engine/think.js';
import { ThreatSearch } from '../../src/engine/threats/search.js';
import { whyIllegal, legalMoves, play, playAll, startPosition } from '../../src/rules/position.js';
import { readBoard } from '../../src/rules/read-board.js';
import { other } from '../../src/rules/rules.js';
import { rulesOf } from '../../src/rules/variants.js';
import { latePositions } from '../support/late-positions.js';
import { exhaustively, valueOfPlies } from '../support/minimax.js';
import { PlainSearch } from '../support/plain-search.js';
import { positionAfter } from '../support/positions.js';
import { quietGame } from '../support/search-positions.js';

/** One table for all rules and boards, never cleared: no proof may leak from one to another. */
const core = new Core();
const searchFor = (position, nodes, alternatives = 0) =>
  search(position, { nodes }, new SeededRandom(0, 0), { alternatives, core, keepTable: true });

const forcedWins = (position, plies, quiet, most = 1) =>
  new ThreatSearch(position, new Budget({ nodes: 20_000 }), new SeededRandom(0, 0), {
    core,
    keepTable: true,
  }).forcedWins(plies, quiet, most);

const hasLineToComplete = (position) => new PlainSearch(position).winsByFours(1);

/** Set `SOAK` to try so many times more positions. */
const SOAK = Number(process.env.SOAK ?? 1);

const RULES = {
  freestyle: {},
  'exactly five': { overlineWins: false },
  renju: { fouls: 'renju' },
  caro: { overlineWins: false, blockedWins: false },
  'caro with overlines': { blockedWins: false },
  'caro of four': { winLength: 4, overlineWins: false, blockedWins: false },
  'caro of four with overlines': { winLength: 4, blockedWins: false },
  'caro of six, for the span search': { winLength: 6, overlineWins: false, blockedWins: false },
  'caro of six with overlines, for the span search': { winLength: 6, blockedWins: false },
};

describe.each(Object.entries(RULES))('%s', (_name, overrides) => {
  const rulesOn = (side) => rulesOf('gomoku', { rows: side, cols: side, ...overrides });
  const { winLength } = rulesOn(15);

  test('proofs in late positions agree with an exhaustive search', () => {
    for (let seed = 0, proofs = 0; proofs < 20 * SOAK; seed++) {
      const [position] = latePositions(rulesOn(winLength + 3), 9, 1, seed);
      const proven = searchFor(position, 3000, 8).moves.filter(({ value }) => value !== 'unknown');
      const truth = proven.length > 0 && exhaustively(position);
      for (const { cell, value, plies, line } of proven) {
        expect(valueOfPlies(truth.get(cell))).toBe(value);
        expect(truth.get(cell)).toBeLessThanOrEqual(plies);
        const { result } = playAll(position, line);
        if (result) expect(result.winner).toBe(value === 'win' ? position.next : other(position.next));
        proofs++;
      }
    }
  });

  /** Checks every legal reply, and follows the most stubborn to the end of the game. */
  function expectWinToHold(position, cell, nodes) {
    const after = play(position, cell);
    if (after.result) return expect(after.result.winner).toBe(position.next);
    const answers = legalMoves(after).map((reply) => {
      const next = play(after, reply);
      expect(next.result).toBeNull();
      const [best] = searchFor(next, nodes).moves;
      expect(best.value).toBe('win');
      return { next, best };
    });
    const { next, best } = answers.reduce((a, b) => (b.best.plies > a.best.plies ? b : a));
    expectWinToHold(next, best.cell, nodes);
  }

  test('a win that is claimed on an open board holds against every reply', () => {
    let wins = 0;
    for (let seed = 0; wins < 4 * SOAK; seed++) {
      for (const position of quietGame(rulesOn(winLength + 5), seed).slice(4, 50)) {
        const [best] = searchFor(position, 100).moves;
        if (best.value !== 'win') continue;
        if (best.plies < 5) break;
        expectWinToHold(position, best.cell, 2_000_000);
        wins++;
        break;
      }
    }
  });

  describe.runIf(methodFor('forcing', rulesOn(15)))('the forcing search', () => {
    const positionsOf = (seed) => quietGame(rulesOn(winLength + 5), seed).filter((each) => !hasLineToComplete(each));

    test('finds every win by fours that a plain search finds', () => {
      const won = [0, 1, 2, 3].flatMap(positionsOf).filter((position) => new PlainSearch(position).winsByFours(4));
      expect(won.length).toBeGreaterThan(0);
      for (const position of won) expect(forcedWins(position, 7, 0)).toHaveLength(1);
    });

    test('claims only wins that hold against every reply', () => {
      for (let seed = 0, wins = 0; wins < 2 * SOAK; seed++) {
        const needsThreats = (each) => forcedWins(each, 15, 0).length === 0 && forcedWins(each, 15, 2).length > 0;
        const position = positionsOf(seed).find(needsThreats);
        if (!position) continue;
        expectWinToHold(position, forcedWins(position, 15, 2)[0].cell, 2_000_000);
        wins++;
      }
    });
  });
});

/** Black's moves and white's, as `[row, col]`; the side with fewer, or else black, is to move. */
function game(variant, black, white) {
  return positionAfter({ variant }, black.flatMap((move, index) => [move, white[index]]).filter(Boolean));
}
const cellsOf = (text) => text.split(' ').map((pair) => pair.split(',').map(Number));

test('in renju white wins by a four that black may not block', () => {
  // Black would make two threes on 8,8, which is where white's diagonal ends.
  const [black, white] = [cellsOf('8,9 8,10 9,8 10,8 3,3'), cellsOf('4,4 5,5 6,6 15,1')];
  const position = game('renju', black, white);
  const [best] = searchFor(position, 1000).moves;
  expect(best).toMatchObject({ cell: 6 * 15 + 6, value: 'win', plies: 3 });
  expect(whyIllegal(play(position, best.cell), 7 * 15 + 7)).toBe('doubleThree');
  expect(playAll(position, best.line).result.winner).toBe('#');
  expect(searchFor(game('gomoku', black, white), 1000).moves[0].value).not.toBe('win');
});

test('in renju white wins by a four whose block creates the foul', () => {
  const position = game('renju', cellsOf('7,7 8,8 6,9 4,9 3,5 3,7 3,9'), cellsOf('4,8 4,10 5,9 6,6 6,8 7,8'));
  for (const { moves } of [searchFor(position, 100), analyse(position, { nodes: 1000 })]) {
    expect(moves[0].value).toBe('win');
    expect(playAll(position, moves[0].line).result.winner).toBe('#');
  }
  expect(forcedWins(position, 5, 0)).toMatchObject([{ cell: 1 * 15 + 11, plies: 5 }]);
});

test('in caro a four is stopped by closing the far end too', () => {
  const position = game('caro', cellsOf('8,4 8,5 8,6 8,7'), cellsOf('8,3 1,1 1,15'));
  const cells = searchFor(position, 1000, 4).moves.map(({ cell }) => cell);
  expect(cells.sort()).toEqual([7 * 15 + 7, 7 * 15 + 8]);
});

test.each([64, 1000])('black never fouls in a game of renju at %i nodes a move', (nodes) => {
  let temptations = 0;
  for (let seed = 0; seed < 10; seed++) {
    // Crowded with black's threats, and so with fouls.
    let position = quietGame(rulesOf('renju'), seed).find(({ moves }) => moves.length === 40);
    while (!position.result) {
      if (legalMoves(position).length < position.board.length - position.moves.length) temptations++;
      position = play(position, searchFor(position, nodes).moves[0].cell);
    }
  }
  expect(temptations).toBeGreaterThan(5);
});

test.each([
  { wrapsAround: true },
  { gravity: true, overlineWins: false },
  { fouls: 'omok' },
  { fouls: 'renju', maxMarks: 9, vanish: 'afterWinCheck' },
])('no search takes rules that it does not declare: %o', (more) => {
  expect(() => searchFor(startPosition({ ...rulesOf('gomoku'), ...more }, '*'), 100)).toThrow('No search plays');
});

test('a win by fours that the search skips is found for a move and for an analysis', () => {
  const rows = `...#.#*#.#. *...*....*. ##.....#*.. *...*....** .**.##...*# .....*...#.
    .#..#.##... ..#.*...... *...*...*.. *#.......*# ..#.#....*.`.split(/\s+/);
  const { position } = readBoard(rulesOf('gomoku', { rows: 11, cols: 11 }), rows, '*');
  const [limits, random] = [{ nodes: 1000 }, new SeededRandom(0, 0)];
  const results = [search(position, limits, random), think(position, limits, random), analyse(position, limits)];
  expect(results.map(({ moves }) => moves[0].value)).toEqual(['unknown', 'win', 'win']);
  expect(playAll(position, results[1].moves[0].line).result.winner).toBe('*');
});
