import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Brain } from '../../src/gomocup/brain.js';
import { Clock } from '../../src/gomocup/clock.js';
import { CommandReader } from '../../src/gomocup/commands.js';
import { inarow, startInarow } from '../support/command.js';

const CELL = /^\d+,\d+$/;

/** A function that sends lines to a new engine, and gives its answers to them. */
function engine(level = 'hard', seed = 1) {
  const said = [];
  const reader = new CommandReader(new Brain({ version: '9.9', level, newSeed: () => seed }), (line) =>
    said.push(line),
  );
  return (...lines) => {
    for (const line of lines.flat()) reader.read(line);
    return said.splice(0);
  };
}

/** `BOARD` with these stones, taking turns so that the engine is to move. */
function board(own, theirs) {
  const [mine, others] = [own.split(' ').map((cell) => `${cell},1`), theirs.split(' ').map((cell) => `${cell},2`)];
  const [black, white] = mine.length < others.length ? [others, mine] : [mine, others];
  return ['BOARD', ...black.flatMap((stone, index) => [stone, white[index] ?? []].flat()), 'DONE'];
}

test('x is the column, on a board that is wider than high', () => {
  const send = engine();
  expect(send('RECTSTART 20,6', board('16,5 17,5 18,5 19,5', '0,0 2,0 4,0 6,0'))).toEqual(['OK', '15,5']);
  expect(send('restart', 'TURN 5,19')).toEqual(['OK', 'ERROR "5,19" is not a cell: give x,y from 0,0 to 19,5']);
});

test.each([
  // 3,0 makes six. Where that is no win, the other side's four must be blocked.
  [
    'an overline',
    board('0,0 1,0 2,0 4,0 5,0', '0,9 1,9 2,9 3,9 9,5'),
    { 0: '3,0', 1: '4,9', 4: '4,9', 8: '3,0', 9: '4,9' },
  ],
  [
    'a blocked five',
    board('1,0 2,0 4,0 5,0 9,5 12,7', '0,0 6,0 0,9 1,9 2,9 3,9'),
    { 0: '3,0', 1: '3,0', 4: '3,0', 8: '4,9', 9: '4,9' },
  ],
  ["white's overline", board('0,0 1,0 2,0 4,0 5,0', '0,9 1,9 2,9 3,9 9,5 12,7'), { 1: '4,9', 4: '3,0' }],
])('each rule judges %s in its own way', (_, lines, answers) => {
  for (const [rule, answer] of Object.entries(answers)) {
    expect(engine('easy')(`INFO rule ${rule}`, 'START 15', lines), `rule ${rule}`).toEqual(['OK', answer]);
  }
});

test.each(['2', '5', '16', 'renju', ''])('rule %j is refused when a move is due, until another is given', (rule) => {
  const send = engine();
  expect(send('START 15', `INFO rule ${rule}`)).toEqual(['OK']);
  expect(send('TURN 7,7')).toEqual([`ERROR rule "${rule}" is not played here; give 0, 1, 4, 8, 9`]);
  expect(send('INFO RULE 1', 'TURN 7,7')).toEqual([expect.stringMatching(CELL)]);
});

test('stones are taken back in any order, also one that ended the game', () => {
  const send = engine();
  const [, reply] = send('START 15', board('0,5 5,9 9,2 13,13', '3,0 4,0 5,0 6,0'));
  const open = reply === '2,0' ? '7,0' : '2,0';
  expect(send(`TURN ${open}`)).toEqual(['ERROR the game is over: there are five in a row']);
  expect(send('TAKEBACK 4,0', 'TAKEBACK 4,0')).toEqual(['OK', 'ERROR "4,0" has no stone']);
  expect(send('TURN 0,14')).toEqual(['4,0']);
  expect(send('PLAY 1,1', 'TURN 1,1')).toEqual(['1,1', 'ERROR "1,1" already has a stone']);
});

test('SWAP2BOARD opens, swaps to a better black, and moves as a better white', () => {
  const send = engine();
  const swap2 = (...stones) => send('RESTART', 'SWAP2BOARD', stones, 'DONE')[1];
  send('START 15');
  expect(swap2()).toMatch(/^\d+,\d+ \d+,\d+ \d+,\d+$/);
  expect(swap2('7,7', '0,0', '8,7')).toBe('SWAP');
  expect(swap2('0,0', '7,7', '14,14')).toMatch(CELL);
  expect(swap2('7,7', '0,0', '8,7', '14,14', '8,8')).toBe('SWAP');
  const reply = swap2('0,0', '7,7', '14,14', '8,7', '0,14');
  expect(send(`TURN ${reply}`)).toEqual([`ERROR "${reply}" already has a stone`]);
  expect(swap2('7,7')).toBe('ERROR SWAP2BOARD takes 0, 3 or 5 stones, not 1');
});

test.each([
  [['START 4'], 'ERROR the size must be from 5 to 26, but is "4"'],
  [['RECTSTART 30,20'], 'ERROR give width,height from 3 to 26, one of them at least 5, not "30,20"'],
  [['BEGIN'], 'ERROR BEGIN is for an empty board; send RESTART first'],
  [['BOARD', '1,1,3', 'DONE'], `ERROR "1,1,3" is not x,y,1 (own) or x,y,2 (opponent's)`],
  [['BOARD', '1,1,1', '1,1,2', 'DONE'], 'ERROR "1,1" already has a stone'],
  [['BOARD', '1,1,1', 'ABOUT'], 'ERROR BOARD needs DONE after its stones'],
  [['constructor'], 'UNKNOWN command "constructor"'],
  [['DONE'], 'UNKNOWN command "DONE"'],
])('%j is refused and leaves the game as it was', (lines, answer) => {
  const send = engine();
  send('START 15', 'TURN 7,7');
  expect(send(lines)[0]).toBe(answer);
  expect(send('TAKEBACK 7,7')).toEqual(['OK']);
});

test('any lines get answers of the protocol, and a game can follow', () => {
  const number = fc.integer({ min: -1, max: 6 });
  const numbers = fc.array(number, { minLength: 1, maxLength: 3 }).map(String);
  const word = fc.constantFrom(...'START RECTSTART RESTART BEGIN TURN BOARD SWAP2BOARD DONE TAKEBACK PLAY'.split(' '));
  const line = fc.oneof(
    numbers,
    fc.string(),
    fc.tuple(word, numbers).map((words) => words.join(' ')),
  );
  fc.assert(
    fc.property(fc.array(line, { maxLength: 60, size: 'max' }), fc.constantFrom(0, 1, 4, 8, 9), (lines, rule) => {
      const send = engine('medium');
      for (const answer of send(`INFO rule ${rule}`, 'START 5', lines)) {
        expect(answer).toMatch(/^(OK|SWAP|[\d, ]+|UNKNOWN .+|ERROR (?!the engine failed).+)$/);
      }
      expect(send('START 15', 'BEGIN').slice(-2)).toEqual(['OK', expect.stringMatching(CELL)]);
    }),
    { seed: 1, numRuns: 150 },
  );
});

describe('the clock', () => {
  const clockWith = (info) => {
    const clock = new Clock();
    for (const [key, ms] of Object.entries(info)) clock.inform(key, ms);
    return clock;
  };

  test.each([
    [{}, 500],
    [{ timeout_turn: 0 }, 1],
    [{ timeout_turn: 1000, timeout_match: 0, time_left: 0 }, 955],
    [{ timeout_turn: 1000, time_left: 2147483647 }, 955],
    [{ timeout_turn: 30_000, timeout_match: 180_000, time_left: 21_000 }, 1000],
    [{ timeout_turn: 1000, timeout_match: 5000, time_left: -20 }, 1],
  ])('with %o gives a move %i ms', (info, ms) => {
    expect(clockWith(info).thinkMs(200)).toBe(ms);
  });

  test('lasts for a full board without time_left, though every move overruns, and is full again for the next', () => {
    const clock = clockWith({ timeout_match: 5000 });
    const first = clock.thinkMs(400);
    let spent = 0;
    for (let empty = 400; empty > 0; empty -= 2) {
      const ms = clock.thinkMs(empty) + 8;
      clock.charge(ms);
      spent += ms;
    }
    expect(spent).toBeGreaterThan(4000);
    expect(spent).toBeLessThan(5000);
    clock.startMatch();
    expect(clock.thinkMs(400)).toBe(first);
  });
});

describe('inarow engine', () => {
  test('takes any line ending, a huge line and bytes that are no text', async () => {
    const text = `ABOUT\r\n\r\nINFO timeout_turn 20\rSTART 20\n${'x'.repeat(3_000_000)}\n\xff\x00\nBEGIN`;
    const { status, stdout, stderr } = await inarow(['engine'], { input: Buffer.from(text, 'latin1') });
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(
      /^name="Inarow", version="[\d.]+"\nOK\nUNKNOWN .{9,120}\nUNKNOWN command "\?\?"\n\d+,\d+\n$/,
    );
  });

  test('ends at END, while its input is still open, and says no more', async () => {
    const { child, ended } = startInarow(['engine']);
    child.stdin.write('START 15\nEND\nABOUT\n');
    expect(await ended).toMatchObject({ status: 0, stdout: 'OK\n' });
  });
});
