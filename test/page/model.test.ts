import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { pendingCell } from '../../src/web/model/game-model.js';
import { LiveGame } from '../../src/web/model/live-game.js';
import { liveScene, markAt, pastScene } from '../../src/web/model/scene.js';
import { describeSetback } from '../../src/web/words/refusals.js';
import { points, useApi } from '../support/api.js';
import { emptyCells, Network, Server } from './world.js';

const SEED = 20261225;

const api = useApi();

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'] });
  // Without the jitter of retries, a seed always tells the same story.
  vi.spyOn(Math, 'random').mockReturnValue(0);
});
afterEach(() => void vi.useRealTimers().restoreAllMocks());

function startWorld({ isTimed = false } = {}) {
  const server = new Server(isTimed);
  const network = new Network(server);
  const tab = { isHidden: false };
  const connection = { clientFor: () => network.client, mayStream: () => !tab.isHidden, onServerTime() {} };
  const live = new LiveGame('game', connection);
  const pick = (items, index) => items[index % items.length];
  const take = (index) => network.packets.splice(index % network.packets.length, 1)[0];

  /** All that can happen. Each takes a number, with which it picks its cell, packet or stream. */
  const steps = {
    move(index) {
      const { game } = live.model.value;
      const cell = game?.turn === '*' && pick(emptyCells(game), index);
      if (cell) void live.send({ kind: 'move', cell });
    },
    undo: () => void live.send({ kind: 'undo' }),
    offer: () => void live.send({ kind: 'draw' }),
    opponentMoves(index) {
      const cell = server.game.turn === '#' && pick(emptyCells(server.game), index);
      if (cell) server.place(cell);
    },
    opponentOffers: () => server.commit({ offer: { kind: 'draw', by: '#' } }),
    deliver: (index) => take(index)?.deliver(),
    deliverOldest: () => take(0)?.deliver(),
    repeat: (index) => pick(network.packets, index)?.deliver(),
    fail: (index) => take(index)?.fail(),
    lose: (index) => take(index),
    closeStreams: (index) => network.streams.forEach((stream) => network.close(stream, index % 2 === 0)),
    wait: (index) => vi.advanceTimersByTimeAsync((index % 12) * 300),
    switchTab() {
      tab.isHidden = !tab.isHidden;
      live.reconnect();
    },
    backUp: () => server.backUp(),
    restore: () => server.restore(),
  };

  async function run(name, index = 0) {
    await steps[name](index);
    await vi.advanceTimersByTimeAsync(0);
  }

  /** For this long, the network delivers everything that is still in it, and all that is sent. */
  async function heal(ms) {
    for (let passed = 0; ; passed += 1000) {
      while (network.packets.length > 0) await run('deliverOldest');
      if (passed >= ms) return;
      await vi.advanceTimersByTimeAsync(1000);
    }
  }

  return { server, network, live, run, heal };
}

const WEIGHTS = {
  ...{ move: 5, undo: 1, offer: 1, opponentMoves: 4, opponentOffers: 1, switchTab: 1 },
  ...{ deliver: 8, deliverOldest: 8, repeat: 2, fail: 2, lose: 2, closeStreams: 1, wait: 4 },
};

function stories(weights) {
  const names = Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name));
  return fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(30)), { maxLength: 80, size: 'max' });
}

test.each([
  { restores: false, weights: WEIGHTS },
  { restores: true, weights: { ...WEIGHTS, backUp: 1, restore: 2 } },
])(
  "whatever is lost, late or repeated, the page ends with the server's game (restores: $restores)",
  async ({ restores, weights }) => {
    const seen = { changes: 0, stepsBack: 0 };
    const property = fc.asyncProperty(fc.boolean(), stories(weights), async (isTimed, story) => {
      const { server, live, run, heal } = startWorld({ isTimed });
      const shown = [];
      live.model.subscribe(() => live.model.value.game && shown.push(live.model.value));
      try {
        for (const [name, index] of story) await run(name, index);
        await heal(30_000);
      } finally {
        live.stop();
      }

      expect(live.model.value).toMatchObject({ game: server.game, pending: null, transient: null });
      expect(new Set(server.applied).size).toBe(server.applied.length);
      const had = new Set(server.history.map((game) => JSON.stringify(game)));
      for (const [index, { game, pending }] of shown.entries()) {
        expect(had.has(JSON.stringify(game))).toBe(true);
        // A move on its way is drawn as the player's own, on a cell that is free.
        const drawn = liveScene(game, pendingCell({ pending })).pending;
        if (drawn) expect([drawn.mark, markAt(game, drawn)]).toEqual(['*', null]);
        if (game.version < shown[index - 1]?.game.version) seen.stepsBack++;
      }
      seen.changes += server.applied.length;
    });
    await fc.assert(property, { seed: SEED, numRuns: 300 });

    // The stories do reach the server, and only a restore ever takes the board back.
    expect(seen.changes).toBeGreaterThan(200);
    expect(seen.stepsBack > 0).toBe(restores);
  },
);

test('a move whose event comes and whose answer does not is done with, and play goes on', async () => {
  const { server, network, live, run, heal } = startWorld();
  await heal(0);
  await run('move');
  await run('deliverOldest');
  await run('lose', 1);
  await run('deliverOldest');
  expect(live.model.value).toMatchObject({ game: { version: 2 }, pending: null });

  await vi.advanceTimersByTimeAsync(10_000);
  expect(network.packets).toEqual([]);
  expect(server.applied).toHaveLength(1);
});

test("the opponent's offer does not spoil a move on its way, and the player's own does not hold one up", async () => {
  const { server, live, run, heal } = startWorld();
  await heal(0);
  await run('offer');
  await run('lose');
  await run('move');
  await run('opponentOffers');
  await run('deliver', 1);
  expect(live.model.value).toMatchObject({ game: { offer: { by: '#' } }, pending: { change: { kind: 'move' } } });
  await heal(0);
  expect(server.game.moves).toHaveLength(1);
});

test('a move on its way when the time runs out is reported as too late', async () => {
  const { server, live, run, heal } = startWorld({ isTimed: true });
  await heal(0);
  await run('move');
  live.learn({ ...server.game, version: 2, status: '#', turn: null, outcome: { reason: 'timeout' } });
  expect(describeSetback(live.model.value)).toBe('Your move was not played. It came too late: the time had run out.');
});

test('with ten seconds a move, a stream that died silently costs one of them, and is replaced', async () => {
  const { server, network, live, run, heal } = startWorld({ isTimed: true });
  await heal(0);
  await run('move');
  await heal(0);
  await run('closeStreams', 0);
  await run('opponentMoves');
  await heal(1000);
  expect(live.model.value.game).toEqual(server.game);
  expect(network.streams.size).toBe(1);
});

test.each([
  ['refuses connections', 'fail', 1000],
  ['swallows them', 'lose', 3000],
])('while a clock runs, the page catches up soon after a network that %s has returned', async (_, fate, soonMs) => {
  const { server, network, live, run, heal } = startWorld({ isTimed: true });
  await heal(0);
  await run('closeStreams', 1);
  for (let passed = 0; passed < 60_000; passed += 300) {
    await run('wait', 1);
    while (network.packets.length > 0) await run(fate);
  }
  expect(live.model.value.transient).toBe('unreachable');
  server.place({ row: 1, col: 1 });
  await heal(soonMs);
  expect(live.model.value).toMatchObject({ game: server.game, transient: null });
});

test('while a clock runs, a move that gets no answer is sent again within three seconds', async () => {
  const { server, run, heal } = startWorld({ isTimed: true });
  await heal(0);
  await run('move');
  await run('lose');
  await heal(3000);
  expect(server.game.moves).toHaveLength(1);
});

test('an earlier position is the board that the server had then, also when marks vanish', async () => {
  vi.useRealTimers();
  const cells = [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
    [2, 2],
    [2, 0],
    [2, 1],
    [0, 0],
    [1, 0],
  ];
  const settings = { variant: 'infinite', opponent: 'local', origin: 0 };
  const whole = await api.create({ ...settings, moves: points(cells) });
  for (let ply = 0; ply <= cells.length; ply++) {
    const then = await api.create({ ...settings, moves: points(cells.slice(0, ply)) });
    expect(pastScene(whole, ply).board).toEqual(then.board);
  }
});
