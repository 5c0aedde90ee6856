import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse } from '../../src/engine/analyse.js';
import { search } from '../../src/engine/methods.js';
import { SeededRandom } from '../../src/engine/seeded-random.js';
import { Core } from '../../src/engine/threats/core.js';
import { merit } from '../../src/engine/verdict.js';
import { legalMoves, play, playAll } from '../../src/rules/position.js';
import { rulesOf } from '../../src/rules/variants.js';
import { FillingSolver } from '../../src/engine/exact/filling.js';
import { anyRules, positionAfter, randomGame } from '../support/positions.js';
import { solutionOf } from '../support/solution.js';

const core = new Core();
const searchFor = (position, limits, options = {}) =>
  search(position, limits, new SeededRandom(0, 0), { alternatives: 4, core, ...options });
const OPENING = [
  [8, 8],
  [7, 9],
  [9, 10],
  [9, 8],
];

test('a fixed search visits a fixed number of nodes', () => {
  const nodesFor = (rules, depth) => searchFor(positionAfter({ variant: 'gomoku', rules }, OPENING), { depth }).nodes;
  // Any change to a search changes these. Keep it only if `npm run bench:engine` agrees.
  expect([
    nodesFor({}, 8),
    nodesFor({ overlineWins: false }, 8),
    nodesFor({ winLength: 7 }, 4),
    nodesFor({ maxMarks: 8 }, 4),
  ]).toMatchInlineSnapshot(`
    [
      9404,
      16637,
      1080,
      1308,
    ]
  `);
});

/** Whatever a search calls proven, the exact solver must confirm, and no later than it was promised. */
function countConfirmedProofs(position, exact) {
  const proofs = searchFor(position, { nodes: 3000 }).moves.filter(({ value }) => value !== 'unknown');
  for (const { cell, value, plies } of proofs) {
    const truth = exact.verdicts.find((verdict) => verdict.cell === cell);
    expect(truth.value).toBe(value);
    expect(truth.plies).toBeLessThanOrEqual(plies);
  }
  return proofs.filter(({ plies }) => plies > 3).length;
}

test('what the threat search proves is true', () => {
  let proofs = 0;
  fc.assert(
    fc.property(
      anyRules(6, 5).filter((rules) => !rules.maxMarks),
      fc.nat(),
      (rules, seed) => {
        for (const position of randomGame(rules, seed).filter(
          (each) => !each.result && legalMoves(each).length <= 12,
        )) {
          proofs += countConfirmedProofs(position, new FillingSolver(position).solve());
        }
      },
    ),
    { seed: 6, numRuns: 200 },
  );
  expect(proofs).toBeGreaterThan(100);
});

test.each(['vanishing', 'infinite'])('what the span search proves of %s is true', (variant) => {
  const positions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((seed) => randomGame(rulesOf(variant), seed).slice(0, -1));
  expect(
    positions.reduce((sum, position) => sum + countConfirmedProofs(position, solutionOf(position)), 0),
  ).toBeGreaterThan(20);
});

test('a win called in gomoku holds against the best defence that the engine finds', () => {
  let longest = 0;
  for (let seed = 0; seed < 6; seed++) {
    const dice = new SeededRandom(seed, 0);
    let position = positionAfter({ variant: 'gomoku' }, [
      [8, 8],
      [2 + seed, 2],
    ]);
    let caller = null;
    while (!position.result) {
      const [best] = search(position, { nodes: caller ? 30_000 : 2000 }, dice, { core }).moves;
      if (best.value === 'win') caller ??= position.next;
      longest = Math.max(longest, best.plies ?? 0);
      position = play(position, best.cell);
    }
    expect(position.result.winner).toBe(caller);
  }
  expect(longest).toBeGreaterThan(8);
});

test('it proves the known win of four in a row on 6 x 5', () => {
  expect(analyse(positionAfter({ rules: { rows: 6, cols: 5, winLength: 4 } }), { nodes: 200_000 }).moves[0].value).toBe(
    'win',
  );
});

test('under any rules an analysis lists legal moves best first, and a line that can be played', () => {
  fc.assert(
    fc.property(anyRules(26), fc.nat(), (rules, seed) => {
      const positions = randomGame(rules, seed).slice(0, -1);
      const position = positions[seed % positions.length];
      const { moves } = analyse(position, { nodes: 400 });
      const cells = moves.map(({ cell }) => cell);
      expect(legalMoves(position)).toEqual(expect.arrayContaining(cells));
      expect(new Set(cells).size).toBe(cells.length);
      expect(moves.map(merit)).toEqual(moves.map(merit).sort((a, b) => b - a));
      for (const { cell, line } of moves) expect(playAll(position, line).moves[position.moves.length].cell).toBe(cell);
    }),
    { seed: 7, numRuns: 100 },
  );
});

test.each([15, 26])('the first move on an empty board of side %i is near the centre', (side) => {
  const [{ cell }] = analyse(positionAfter({ rules: { rows: side, cols: side, winLength: 5 } }), { nodes: 5000 }).moves;
  for (const index of [Math.floor(cell / side), cell % side]) expect(Math.abs(index - (side - 1) / 2)).toBeLessThan(3);
});

test('a search that is told to stop still has a move', () => {
  const { moves, nodes } = analyse(positionAfter({ variant: 'gomoku' }, OPENING), { stop: Int32Array.of(1) });
  expect(moves[0].value).toBe('unknown');
  expect(nodes).toBeLessThan(40);
});

test('a search repeats whatever came before it, unless it keeps the table, which saves nodes', () => {
  const position = positionAfter({ variant: 'gomoku' }, OPENING);
  const fresh = searchFor(position, { nodes: 5000 }, { core: new Core() });
  searchFor(positionAfter({ variant: 'renju' }, OPENING), { nodes: 20_000 });
  searchFor(position, { nodes: 20_000 });
  expect(searchFor(position, { nodes: 5000 })).toEqual(fresh);

  const { nodes } = searchFor(position, { depth: 8 });
  expect(searchFor(position, { depth: 8 }, { keepTable: true }).nodes).toBeLessThan(nodes);
});

test('a move that comes with a proof keeps it, and is chosen only if it is best', () => {
  const position = positionAfter({ variant: 'gomoku' }, OPENING);
  const [{ cell }] = searchFor(position, { nodes: 2000 }).moves;
  const withProof = (proof) =>
    searchFor(position, { nodes: 2000 }, { known: [{ score: null, line: [proof.cell], ...proof }] }).moves;
  expect(withProof({ cell, value: 'loss', plies: 40 }).at(-1)).toMatchObject({ cell, value: 'loss', plies: 40 });
  expect(withProof({ cell: 0, value: 'win', plies: 41 })).toMatchObject([{ cell: 0, value: 'win', plies: 41 }]);
  expect(withProof({ cell: 0, value: 'draw', plies: null })).toContainEqual(
    expect.objectContaining({ cell: 0, value: 'draw' }),
  );
});

test('slack varies the choice by seed, among moves that are nearly as good', () => {
  const position = positionAfter({ variant: 'gomoku' }, OPENING);
  const choice = (seed, slack) => search(position, { depth: 1 }, new SeededRandom(seed, 0), { slack, core }).moves[0];
  const choices = Array.from({ length: 30 }, (_, seed) => choice(seed, 200));
  expect(new Set(choices.map(({ cell }) => cell)).size).toBeGreaterThan(1);
  for (const { score } of choices) expect(score).toBeGreaterThanOrEqual(choice(0, 0).score - 200);
});

test('a lost position never looks even because the budget ended just as its best move was refuted', () => {
  const position = playAll(positionAfter({ variant: 'gomoku' }), [112, 0, 113, 224, 128]);
  for (let nodes = 500; nodes <= 15_000; nodes += 500) {
    const [{ value, score }] = searchFor(position, { nodes }, { alternatives: 0 }).moves;
    expect(value === 'loss' || score < -200).toBe(true);
  }
});
