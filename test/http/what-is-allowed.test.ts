import fc from 'fast-check';
import { expect, test } from 'vitest';
import { VARIANTS } from '../../src/rules/variants.js';
import { bodyOf, points, useApi } from '../support/api.js';
import { openTournament } from '../support/tournaments.js';

const api = useApi({ rateLimit: 0 });

const PATHS = { move: 'moves', choose: 'choice' };
const CALLS = ['move', 'choose', 'undo', 'resign', 'draw', 'takeback', 'join', 'decline', 'rematch'];
const OPPONENTS = {
  computer: () => ({ seed: 1 }),
  local: () => ({ opponent: 'local' }),
  online: () => ({ opponent: 'online' }),
  tournament: () => ({}),
  'rated challenge': ({ guest }) => ({ opponent: 'online', reservedFor: guest.id, rated: true, moveSeconds: 3600 }),
};

/** Each call that has been made, with whether it was accepted. */
const tried = new Set();

const cellsOf = ({ legal, origin }) =>
  legal.flatMap((signs, row) => [...signs].map((sign, col) => ({ row: row + origin, col: col + origin, sign })));

async function tournamentGame({ variant, openingRule }, { host, guest }) {
  const cup = await openTournament(api, [host, guest], { variant, openingRule, gamesPerPair: 1 });
  await cup.start();
  return api.read((await cup.running())[0]);
}

/** Makes one call, and checks that it is accepted exactly if the game said so. Returns the game afterwards. */
async function tryCall(game, players, seat, call, { sign, ...cell }) {
  const isListed = game.actionsFor[seat].includes(call);
  const isRepeatedJoin = call === 'join' && seat === 'guest' && game.guest !== null;
  const body = { move: cell, choose: { take: game.choices.at(-1) ?? 'black' } }[call];
  const { status, text } = await api.post(`/v1/games/${game.id}/${PATHS[call] ?? call}`, body, players[seat]);
  const isExpected = isRepeatedJoin || (isListed && (call !== 'move' || sign === '+'));
  expect(isExpected ? [200, 201] : [403, 409], `${seat}: ${call} ${JSON.stringify(cell)}: ${text}`).toContain(status);
  tried.add(`${call} ${isExpected}`);
  return isExpected ? api.read(game) : game;
}

test.each(Object.keys(VARIANTS).flatMap((variant) => Object.keys(OPPONENTS).map((kind) => [variant, kind])))(
  'in %s (%s), a call is accepted exactly when actionsFor and legal say so',
  async (variant, kind) => {
    const players = { host: await api.player(), guest: await api.player() };
    const property = fc.asyncProperty(fc.infiniteStream(fc.nat()), async (rolls) => {
      const pick = (items) => items[rolls.next().value % items.length];
      const openingRule = VARIANTS[variant].rules.winLength === 5 ? pick([null, 'swap2']) : null;
      const settings = {
        variant,
        openingRule,
        first: pick(['*', '#']),
        origin: pick([0, 1]),
        ...OPPONENTS[kind](players),
      };
      let game = await (kind === 'tournament' ? tournamentGame(settings, players) : api.create(settings, players.host));
      for (let step = 0, afterEnd = 0; step < 30 && afterEnd < 6; step++, afterEnd += Number(game.status !== 'C')) {
        const { actions, actionsFor, legal } = game;
        expect(actions).toEqual(
          CALLS.filter((call) => actionsFor.host.includes(call) || actionsFor.guest.includes(call)),
        );
        expect(legal.join('').includes('+')).toBe(actions.includes('move'));
        // Half of the calls drive the game on, or few would get far.
        const driving = ['move', 'choose', 'join'].find((call) => actions.includes(call));
        const call = pick([driving, undefined]) ?? pick(CALLS);
        const seat = pick(['host', 'guest', actionsFor.guest.includes(call) ? 'guest' : 'host']);
        const cells = cellsOf(game);
        const rare = cells.filter(({ sign }) => sign === '.');
        game = await tryCall(game, players, seat, call, pick(pick([cells, cells, rare.length > 0 ? rare : cells])));
      }
    });
    await fc.assert(property, { seed: 29, numRuns: 3, endOnFailure: true });
  },
);

test('those games have each call both accepted and refused', () => {
  expect(tried).toEqual(new Set(CALLS.flatMap((call) => [`${call} true`, `${call} false`])));
});

test('legal leaves out a foul, and lists have neither field', async () => {
  const player = await api.player();
  const moves = points([
    [8, 8],
    [1, 1],
    [8, 9],
    [3, 1],
    [9, 10],
    [5, 1],
    [10, 10],
    [7, 1],
  ]);
  const game = await api.create({ variant: 'renju', opponent: 'local', moves }, player);
  expect([game.legal[7], game.legal.join('').split('+').length - 1]).toEqual(['+++++++...+++++', 216]);
  for (const cell of cellsOf(game)
    .filter(({ row }) => row === 8)
    .slice(7, 11)) {
    await tryCall(game, { host: player }, 'host', 'move', cell);
  }
  const [summary] = bodyOf(await api.get('/v1/me/games', player), 200).items;
  expect([summary.id, summary.legal, summary.actionsFor]).toEqual([game.id, undefined, undefined]);
});
