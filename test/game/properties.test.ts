import fc from 'fast-check';
import { expect, test } from 'vitest';
import { apply, settleClock } from '../../src/game/apply.js';
import { nextVersion, positionOf } from '../../src/game/game.js';
import { actionsOf } from '../../src/game/objections.js';
import { turnOf } from '../../src/game/turns.js';
import { legalMoves, playAll, startPosition, statusOf } from '../../src/rules/position.js';
import { codeOf, GUEST, newGame } from '../support/game.js';

const SEATS = { '*': 'host', '#': 'guest' };
const maybe = (arbitrary) => fc.option(arbitrary, { freq: 3 });
const often = (arbitrary, weight) => ({ arbitrary, weight });

const anyBoard = fc.constantFrom(
  {},
  { variant: 'infinite' },
  { rules: { rows: 4, cols: 4, winLength: 4 }, openingRule: 'swap2' },
  { variant: 'renju', rules: { rows: 3, cols: 7 }, openingRule: 'swap2' },
);
const anyOnline = fc
  .record({
    opponent: fc.constant('online'),
    reservedFor: maybe(fc.constant(GUEST.id)),
    moveSeconds: maybe(fc.integer({ min: 5, max: 30 })),
    totalSeconds: maybe(fc.integer({ min: 10, max: 90 })),
    incrementSeconds: fc.nat(3),
  })
  .map((settings) => (settings.totalSeconds ? settings : { ...settings, incrementSeconds: null }));
const anySeats = fc.oneof(often(anyOnline, 4), fc.constant({ opponent: 'local' }), fc.constant({}));
const anyGame = fc
  .tuple(anyBoard, anySeats, fc.constantFrom('*', '#'))
  .map(([board, seats, first]) => newGame({ ...board, ...seats, first }));

const JOIN = { type: 'join', guest: GUEST };
const CHOICES = ['black', 'white', 'placeTwo'].map((take) => ({ type: 'choose', take }));
const PLAIN = ['undo', 'resign', 'draw', 'takeback', 'decline'].map((type) => ({ type }));
const anyAction = fc.oneof(
  often(fc.record({ type: fc.constant('move'), cell: fc.integer({ min: -1, max: 16 }) }), 60),
  often(fc.constantFrom(JOIN, ...CHOICES), 30),
  often(fc.record({ type: fc.constant('dismiss'), kind: fc.constantFrom('draw', 'takeback') }), 8),
  often(fc.constant({ type: 'takeback' }), 16),
  often(fc.constantFrom(...PLAIN), 8),
);
const anyStep = fc.record({ by: fc.constantFrom('*', '#'), action: anyAction, wait: fc.nat(2500), delay: fc.nat(200) });

/** What some side can really do, found by trying everything. A finished game's rematch is no action on it. */
function possibleIn(game, moment) {
  const moves = legalMoves(positionOf(game)).map((cell) => ({ type: 'move', cell }));
  const sides = game.settings.opponent === 'computer' ? ['*'] : ['*', '#'];
  const works = (action) => sides.some((by) => codeOf(() => apply(game, by, action, moment)) === null);
  const types = [...moves.slice(0, 1), ...CHOICES, ...PLAIN, JOIN].filter(works).map(({ type }) => type);
  return new Set(game.status === 'C' || game.ending === 'declined' ? types : [...types, 'rematch']);
}

test('whatever is done and when, the state machine keeps its promises', () => {
  const reached = new Set();
  const property = fc.property(anyGame, fc.array(anyStep, { minLength: 60, maxLength: 80 }), (game, steps) => {
    const { totalSeconds, incrementSeconds, rules } = game.settings;
    const allowed = { host: totalSeconds * 1000, guest: totalSeconds * 1000 };
    let now = 0;
    for (const { by, action, wait, delay } of steps) {
      const moment = { arrivedAt: now + wait, now: (now += wait + delay) };
      const before = settleClock(game, moment.arrivedAt).game;
      const snapshot = JSON.stringify(before);
      let [after, events] = [before, []];
      const refusal = codeOf(() => ({ game: after, events } = apply(before, by, action, moment)));
      expect(JSON.stringify(before)).toBe(snapshot);
      if (refusal || after === before) {
        if (before === game) continue;
      } else {
        reached.add(after.ending ?? action.type + (after.moves.length < before.moves.length ? ' done' : ''));
      }
      reached.add(before.ending);

      expect(new Set(actionsOf(after).either)).toEqual(possibleIn(after, moment));
      expect(events.length).toBe(Number(before.status === 'C' && after.status !== 'C'));
      expect(after.ending ?? after.status).toBe(
        after.ending ?? statusOf(playAll(startPosition(rules, after.first), after.moves)),
      );
      if (turnOf(after) === turnOf(before) && after.moves.length >= before.moves.length)
        expect([after.deadline, after.clock]).toEqual([before.deadline, before.clock]);
      else if (action.type === 'move' || action.type === 'choose') allowed[SEATS[by]] += incrementSeconds * 1000;
      expect(after.deadline !== null).toBe(
        turnOf(after) !== null && Boolean(totalSeconds ?? after.settings.moveSeconds),
      );
      for (const [seat, ms] of Object.entries(after.clock?.timeLeft ?? {}))
        expect(ms >= 0 && ms <= allowed[seat]).toBe(true);
      game = nextVersion(after, now);
    }
  });
  fc.assert(property, { seed: 10, numRuns: 400 });
  const expected = [
    'move',
    'choose',
    'takeback done',
    'undo done',
    'dismiss',
    'agreement',
    'timeout',
    'abandoned',
    'declined',
  ];
  expect([...reached]).toEqual(expect.arrayContaining(expected));
});
