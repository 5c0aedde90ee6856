import { describe, expect, test } from 'vitest';
import { settleClock } from '../../src/game/apply.js';
import { withOutageGivenBack } from '../../src/game/clock.js';
import { actionsOf } from '../../src/game/objections.js';
import { isSameBoardAs } from '../../src/game/offers.js';
import { rematchOf } from '../../src/game/start.js';
import { choicesOf } from '../../src/game/swap2.js';
import { turnOf } from '../../src/game/turns.js';
import { act, codeOf, GUEST, newGame, run, started } from '../support/game.js';

const SWAP2 = { variant: 'standard', openingRule: 'swap2' };
const THREE_STONES = '*112 *113 *98';

describe('a clock', () => {
  const CLOCK = { totalSeconds: 60, incrementSeconds: 2 };

  test('starts with the join, charges the mover and adds the increment', () => {
    const waiting = newGame({ opponent: 'online', ...CLOCK });
    expect([waiting.deadline, waiting.clock.timeLeft]).toEqual([null, { host: 60_000, guest: 60_000 }]);
    const game = run(act(waiting, '#', { type: 'join', guest: GUEST }, 1000), '*4@11000 #0@12000');
    expect([game.clock.timeLeft, game.deadline]).toEqual([{ host: 52_000, guest: 61_000 }, 64_000]);
  });

  test('charges a side until its move arrived, and the other only from when it was applied', () => {
    const game = act(started(CLOCK), '*', { type: 'move', cell: 4 }, 9000, 5000);
    expect([game.clock.timeLeft.host, game.deadline]).toEqual([57_000, 69_000]);
    expect(act(game, '#', { type: 'move', cell: 0 }, 9500, 8000).clock.timeLeft.guest).toBe(62_000);
  });

  test('gives the earlier of two deadlines, and shows what was left at the end', () => {
    const game = run(started({ totalSeconds: 25, moveSeconds: 20 }), '*4@10000 #0@10000');
    expect([game.deadline, run(game, '*1@10000').deadline]).toEqual([25_000, 30_000]);
    expect(settleClock(game, 24_999).game).toBe(game);
    expect(settleClock(game, 99_000)).toMatchObject({
      game: { status: '#', ending: 'timeout', deadline: null, clock: { timeLeft: { host: 0, guest: 25_000 } } },
      events: [{ type: 'ended', counts: true }],
    });
    expect(settleClock(run(game, '*1@10000'), 99_000).game.clock.timeLeft).toEqual({ host: 15_000, guest: 5000 });
  });

  test.each([
    ['during the 10 s to reconnect', 85_000, 42_000],
    ['3 s after them', 93_000, 39_000],
  ])('charges a move %s only for the time outside the outage', (_, at, left) => {
    const game = withOutageGivenBack(started(CLOCK), 20_000, 80_000);
    expect([game.deadline, game.clock.timeLeft.host]).toEqual([130_000, 60_000]);
    expect(run(game, `*4@${at}`).clock.timeLeft.host).toBe(left);
  });

  test('keeps its time through a second outage within the 10 s to reconnect', () => {
    const game = withOutageGivenBack(withOutageGivenBack(started(CLOCK), 20_000, 80_000), 84_000, 90_000);
    expect([game.deadline, run(game, '*4@106000').clock.timeLeft.host]).toEqual([146_000, 42_000]);
  });

  test('gives no increment for the move that wins', () => {
    expect(run(started(CLOCK), '*0 #3 *1 #4 *2@1000').clock.timeLeft).toEqual({ host: 63_000, guest: 64_000 });
  });

  test.each([
    ['one move', started(CLOCK), '*4', 'abandoned'],
    ['a takeback of one of two moves', started(CLOCK), '*4 #0 #takeback *takeback', 'timeout'],
    ['a takeback of the only move', started(CLOCK), '*4 *takeback #takeback', 'abandoned'],
    ['no move, where a result is needed', started(CLOCK), '', 'timeout', { isWalkover: true }],
    ['the stones of swap2', started({ ...SWAP2, ...CLOCK }), THREE_STONES, 'abandoned'],
    ['the first choice', started({ ...SWAP2, ...CLOCK }), `${THREE_STONES} #placeTwo`, 'timeout'],
  ])('that runs out after %s ends the game as it should', (_, game, script, ending, options = {}) => {
    const { game: over, events } = settleClock(run(game, script), 1e6, options);
    expect([over.ending, events[0].counts]).toEqual([ending, ending === 'timeout']);
  });

  test('is charged by a takeback, and keeps its increments', () => {
    const game = run(started(CLOCK), '*4 #0 *1@1000');
    const back = run(game, '*takeback@2000 #takeback@6000');
    expect(back).toMatchObject({
      moves: [4, 0],
      deadline: 69_000,
      clock: { timeLeft: { host: 63_000, guest: 57_000 } },
    });
    expect(run(game, '#takeback@2000 *takeback@6000')).toMatchObject({
      moves: [4],
      deadline: game.deadline,
      clock: { timeLeft: { host: 63_000, guest: 57_000 } },
    });
  });

  test('starts a fresh turn with a takeback, also for the side that had the turn', () => {
    expect(run(started({ moveSeconds: 10 }), '*4 #0 *takeback@1000 #takeback@9999').deadline).toBe(19_999);
  });
});

describe('offers', () => {
  test.each([
    ['*draw', { kind: 'draw', by: '*' }],
    ['*draw *1', { kind: 'draw', by: '*' }],
    ['*draw *1 #2', null],
    ['#draw *1', null],
    ['*takeback *1', null],
    ['#takeback *1', null],
    ['*draw #takeback', { kind: 'takeback', by: '#' }],
    ['*takeback *draw', { kind: 'draw', by: '*' }],
    ['*draw #no-draw', null],
    ['*draw *no-draw', null],
    ['*draw #no-takeback', { kind: 'draw', by: '*' }],
    ['*draw #no-draw #draw', { kind: 'draw', by: '#' }],
    ['*draw #no-draw *1 *draw', { kind: 'draw', by: '*' }],
    ['*draw #resign', null],
  ])('after %s, the offer is %j', (script, offer) => {
    expect(run(started(), `*4 #0 ${script}`).offers?.standing ?? null).toEqual(offer);
  });

  test('that are accepted end the game, or go back to before the move of the side that asked', () => {
    const game = run(started(), '*4 #0 *1');
    expect(run(game, '*draw #draw')).toMatchObject({ status: 'Q', ending: 'agreement' });
    expect(['*takeback #takeback', '#takeback *takeback'].map((script) => run(game, script).moves)).toEqual([
      [4, 0],
      [4],
    ]);
    expect(run(newGame({ opponent: 'local' }), '*draw').ending).toBe('agreement');
  });

  test('change nothing when repeated, or dismissed without standing', () => {
    const game = run(started(), '*4 *draw');
    for (const script of ['*draw', '#no-takeback']) expect(run(game, script)).toBe(game);
  });

  test.each([
    [started(), '*draw #no-draw *draw', 'not-available'],
    [started(), '*4 *draw *takeback *draw', 'not-available'],
    [started(), '*4 #takeback', 'nothing-to-undo'],
    [started(), '*resign #draw', 'game-over'],
    [started({ rated: true, moveSeconds: 9 }), '*4 *takeback', 'not-available'],
    [newGame({ opponent: 'online' }), '*draw', 'game-not-started'],
    [newGame({ opponent: 'local' }), '*4 #takeback', 'not-available'],
    [newGame({ opponent: 'local' }), '*4 #draw *undo', 'game-over'],
    [newGame(), '*draw', 'not-available'],
  ])('are refused where they do not belong: case %#', (game, script, code) => {
    expect(codeOf(() => run(game, script))).toBe(code);
  });

  test('leave the board the same as at each version since the last other change', () => {
    const versionsOf = (script) => {
      const game = run(started(), script);
      return [1, 2, 3, 4, 5, 6, 7].filter((version) => isSameBoardAs(game, version));
    };
    const scripts = ['*4', '*4 *draw #no-draw *takeback', '*draw *4', '*4 *takeback #takeback'];
    expect(scripts.map(versionsOf)).toEqual([[3], [3, 4, 5, 6], [4], [5]]);
  });
});

describe('swap2', () => {
  test.each([
    ['*112 *113', '*', '*', []],
    [THREE_STONES, '*', '#', ['black', 'white', 'placeTwo']],
    [`${THREE_STONES} #white`, '*', '#', []],
    [`${THREE_STONES} #black`, '#', '*', []],
    [`${THREE_STONES} #placeTwo #1`, '*', '#', []],
    [`${THREE_STONES} #placeTwo #1 #2`, '*', '*', ['black', 'white']],
    [`${THREE_STONES} #placeTwo #1 #2 *black`, '*', '#', []],
    [`${THREE_STONES} #placeTwo #1 #2 *white *3`, '#', '#', []],
  ])('after %s, %s has black and %s the turn, with the choices %j', (script, ...expected) => {
    const game = run(started(SWAP2), script);
    expect([game.first, turnOf(game), choicesOf(game)]).toEqual(expected);
  });

  test.each([
    ['*white', 'not-available'],
    ['*112 #113', 'not-your-turn'],
    [`${THREE_STONES} #1`, 'not-available'],
    [`${THREE_STONES} *black`, 'not-your-turn'],
    [`${THREE_STONES} #placeTwo #1 #2 *placeTwo`, 'not-available'],
    [`${THREE_STONES} #white #1 *takeback`, 'nothing-to-undo'],
  ])('%s is %s', (script, code) => expect(codeOf(() => run(started(SWAP2), script))).toBe(code));

  test('gives the increment only when the turn passes', () => {
    const opened = run(started({ ...SWAP2, totalSeconds: 60, incrementSeconds: 5 }), THREE_STONES);
    const timeAfter = (take) => run(opened, `#${take}@1000`).clock.timeLeft;
    expect(['black', 'white'].map(timeAfter)).toEqual([
      { host: 65_000, guest: 64_000 },
      { host: 65_000, guest: 60_000 },
    ]);
  });

  test('lets undo go back to the last choice and no further', () => {
    const local = run(newGame({ ...SWAP2, opponent: 'local' }), THREE_STONES);
    expect(turnOf(run(local, '#undo'))).toBe('*');
    const back = run(local, '#placeTwo #1 #2 *undo #undo');
    expect([back.moves.length, actionsOf(back).host]).toEqual([3, ['move', 'resign', 'draw']]);
  });

  test('is opened by the other player in a rematch, whoever took black', () => {
    const game = run(started(SWAP2), `${THREE_STONES} #black *resign`);
    const openerOf = ({ opening, host, settings }) => (opening.first === '*' ? host.id : settings.reservedFor);
    expect(['*', '#'].map((by) => openerOf(rematchOf(game, by, null)))).toEqual([GUEST.id, GUEST.id]);
  });
});
