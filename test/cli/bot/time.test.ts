import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ServerClock, timeForTurn } from '../../../src/cli/bot/time.js';

const NOON = Date.parse('2026-06-01T12:00:00Z');

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function timeWith({ leftMs, clockMs, ...settings }, mostMs = Infinity) {
  const game = {
    moveSeconds: null,
    incrementSeconds: null,
    deadline: leftMs === undefined ? null : new Date(NOON + leftMs).toISOString(),
    timeLeft: clockMs === undefined ? null : { host: 1, guest: clockMs },
    ...settings,
  };
  return timeForTurn(game, '#', NOON, mostMs);
}

test.each([
  ['no clock', {}, 500, 500, Infinity],
  ['a long clock', { moveSeconds: 60, leftMs: 60_000 }, 500, 500, 47_920],
  ['a second a move', { moveSeconds: 1, leftMs: 1000 }, 500, 450, 720],
  ['a turn that is nearly over', { moveSeconds: 60, leftMs: 300 }, 500, 100, 160],
  ['a turn that is over', { moveSeconds: 60, leftMs: -50 }, 500, 1, 0],
  ['a clock for the game', { clockMs: 20_100, leftMs: 20_100 }, Infinity, 1000, 5025],
  ['an increment', { clockMs: 20_100, leftMs: 20_100, incrementSeconds: 2 }, Infinity, 2000, 5025],
  ['an increment that comes too late', { clockMs: 1100, leftMs: 1100, incrementSeconds: 60 }, Infinity, 500, 800],
])('the time for a turn with %s', (_, game, mostMs, thinkMs, timeoutMs) => {
  expect(timeWith(game, mostMs)).toEqual({ thinkMs, timeoutMs });
});

test("the server's time is taken from its news, whatever this machine's clock says", () => {
  const clock = new ServerClock();
  clock.syncToHeader(new Date(NOON).toUTCString());
  expect(clock.now()).toBe(NOON + 1000);

  clock.syncToEvent(NOON + 200);
  vi.advanceTimersByTime(1000);
  // Neither slow news nor a rounded header spoils it.
  clock.syncToEvent(NOON + 700);
  clock.syncToHeader(new Date(NOON + 1000).toUTCString());
  expect(clock.now()).toBe(NOON + 1200);

  clock.allowResync();
  clock.syncToEvent(NOON - 5000);
  expect(clock.now()).toBe(NOON - 5000);
});
