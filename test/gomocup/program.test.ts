import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Program, ProgramError } from '../../src/gomocup/program.js';
import { play, playAll } from '../../src/rules/position.js';
import { rulesOf } from '../../src/rules/variants.js';
import { ROOT, tempPath } from '../support/files.js';
import { positionAfter } from '../support/positions.js';

const TIME = { turnMs: 100 };
const gomoku = (...moves) => positionAfter({ variant: 'gomoku' }, moves);

function scripted(script, options = {}) {
  const log = tempPath('heard.txt');
  const args = [JSON.stringify({ ...script, log })];
  const program = new Program(join(ROOT, 'test/gomocup/scripted-program.js'), { args, graceMs: 60_000, ...options });
  onTestFinished(() => program.stop());
  const heard = () => readFileSync(log, 'utf8').trim().split('\n');
  return { program, heard, commands: () => heard().filter((line) => !/^INFO time/.test(line)) };
}

test('a game goes on by TURN, and another size gets a new process', async () => {
  const { program, commands } = scripted({ answers: ['7,7', '1,2'] }, { info: { max_node: 9 } });
  expect(await program.move(gomoku(), TIME)).toBe(112);
  expect(await program.move(gomoku([8, 8], [1, 5]), TIME)).toBe(31);
  await program.move(positionAfter({ variant: 'renju', rules: { rows: 9 } }, [[2, 1]]), TIME);
  await program.stop();
  expect(commands().join(' | ')).toBe(
    'START 15 | INFO rule 0 | INFO max_node 9 | BEGIN | TURN 4,0 | END | ' +
      'RECTSTART 15,9 | INFO rule 4 | INFO max_node 9 | BOARD | 0,1,2 | DONE | END',
  );
});

test.each([
  ['OK', 'RESTART'],
  ['UNKNOWN', 'RESTART | END | START 15'],
])('a second game begins with RESTART, to which the answer is %s', async (restart, between) => {
  const { program, commands } = scripted({ answers: ['7,7', '7,7'], restart });
  await program.move(gomoku(), TIME);
  await program.prepare(rulesOf('renju'));
  expect(await program.move(positionAfter({ variant: 'renju' }), TIME)).toBe(112);
  expect(commands().join(' | ')).toBe(
    `START 15 | INFO rule 0 | BEGIN | ${between} | INFO rule 4 | INFO rule 4 | BEGIN`,
  );
});

test('a turn is never longer than what is left on the clock', async () => {
  const { program, heard } = scripted({ answers: ['7,7'] });
  await program.move(gomoku(), { turnMs: 5000, leftMs: 800.5 });
  expect(heard()).toEqual(expect.arrayContaining(['INFO timeout_turn 800', 'INFO time_left 800']));
});

test('the protocol can say five in a row with marks that stay, and nothing else', async () => {
  const canPlay = (variant, overrides) => Program.canPlay(rulesOf(variant, overrides));
  expect(['gomoku8', 'standard', 'renju', 'caro'].map((variant) => canPlay(variant))).not.toContain(false);
  expect([canPlay('classic'), canPlay('gomoku', { maxMarks: 9 })]).toEqual([false, false]);
  await expect(scripted({}).program.move(positionAfter({}), TIME)).rejects.toThrow('cannot be told these rules');
});

test.each([
  ['chatter', { answers: [`MESSAGE 1,1\nDEBUG x\n\nthinking ${'x'.repeat(100_000)}\r 2 , 0 \r`, '4,4'] }],
  ['a suggestion', { answers: ['suggest 2,0', '2,0', '4,4'] }],
  ['not knowing ABOUT', { answers: ['2,0', '4,4'], about: 'UNKNOWN' }],
  ['deafness after a move', { answers: ['2,0', '4,4'], deafMs: 50 }],
])('it copes with %s', async (_, script) => {
  const { program } = scripted(script);
  expect(await program.move(gomoku(), TIME)).toBe(2);
  expect(await program.move(gomoku([1, 3], [2, 2]), TIME)).toBe(64);
});

test.each([
  ['die', 'ended with status 3', false],
  ['ERROR no \u001b[31mmemory', 'answered BOARD with "ERROR no ?[31mmemory"', true],
  ['7,7', 'played "7,7", which is illegal: cell-occupied', false],
  ['15,0', 'played "15,0", which is illegal: out-of-bounds', false],
])('the answer %j is a fault, and the next question gets a new run', async (answer, message, isRefusal) => {
  const { program } = scripted({ answers: [answer] });
  const fault = await program.move(gomoku([8, 8]), TIME).catch((error) => error);
  expect(fault).toBeInstanceOf(ProgramError);
  expect(fault).toMatchObject({ message: expect.stringContaining(message), isRefusal });
  await program.prepare(rulesOf('gomoku'));
});

test.each([
  ['hang', /did not answer BEGIN within 1100 ms$/],
  ['h8', /did not answer BEGIN within 1100 ms; its last line was "h8"$/],
])('the answer %j runs out of time', async (answer, message) => {
  const { program } = scripted({ answers: [answer] }, { graceMs: 1000 });
  await expect(program.move(gomoku(), TIME)).rejects.toThrow(message);
});

test('a program that is missing, or refuses the board, says so', async () => {
  const rules = rulesOf('gomoku');
  await expect(new Program(tempPath('none')).prepare(rules)).rejects.toThrow(/could not be run: .*ENOENT/);
  await expect(scripted({ start: 'ERROR size' }).program.prepare(rules)).rejects.toThrow('answered START 15 with');
});

test('stopping fails the open question and every later one', async () => {
  const { program, heard } = scripted({ answers: ['hang'] });
  const failure = program.move(gomoku(), TIME).catch((error) => error.message);
  await expect.poll(heard).toContain('BEGIN');
  await program.stop();
  expect(await failure).toMatch(/was stopped$/);
  await expect(program.move(gomoku(), TIME)).rejects.toThrow('was stopped');
});

test('swap2 has an answer for each case, and white keeps the move that it named', async () => {
  const { program } = scripted({ answers: ['0,0 1,0 2,0', 'SWAP', '3,0 4,0', '5,0', '6,0 7,0'] });
  expect(await program.swap2(gomoku(), TIME)).toEqual({ take: null, stones: [0, 1, 2] });
  const three = playAll(gomoku(), [0, 1, 2]);
  const five = playAll(three, [3, 4]);
  expect(await program.swap2(three, TIME)).toEqual({ take: 'black', stones: [] });
  expect(await program.swap2(three, TIME)).toEqual({ take: 'placeTwo', stones: [3, 4] });
  expect(await program.swap2(five, TIME)).toEqual({ take: 'white', stones: [] });
  expect(await program.move(five, TIME)).toBe(5);
  await expect(program.swap2(five, TIME)).rejects.toThrow('answered SWAP2BOARD of 5 stones with "6,0 7,0"');
});

test('a program that refuses the plain stones of SWAP2BOARD gets them with their sides', async () => {
  const { program, commands } = scripted({ answers: ['SWAP'], refuses: '0,0' });
  expect(await program.swap2(playAll(gomoku(), [0, 1, 2]), TIME)).toEqual({ take: 'black', stones: [] });
  expect(commands().slice(-5)).toEqual(['SWAP2BOARD', '0,0,2', '1,0,1', '2,0,2', 'DONE']);
});

test.each([
  ['gomoku', { rows: 7, cols: 9 }],
  ['standard', {}],
  ['renju', {}],
  ['caro', {}],
  ['caro', { overlineWins: true }],
])('pbrain-inarow plays a whole game of %s with %o after swap2', async (variant, rules) => {
  const programs = ['medium', 'easy'].map(
    (level) =>
      new Program(join(ROOT, 'dist/cli/pbrain.js'), { args: ['--level', level, '--seed', '1'], graceMs: 60_000 }),
  );
  onTestFinished(() => Promise.all(programs.map((program) => program.stop())));
  const empty = positionAfter({ variant, rules });
  let position = playAll(empty, (await programs[0].swap2(empty, TIME)).stones);
  while (!position.result) position = play(position, await programs[position.moves.length % 2].move(position, TIME));
  expect(position.result.winner).not.toBe('#');
});
