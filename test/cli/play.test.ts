import { expect, test } from 'vitest';
import { DRAWN, FIRST_SIDE_WINS, startApi } from '../support/api.js';
import { inarow, startInarow } from '../support/command.js';

const typed = (moves) => moves.map((move) => move.join(' '));
const EVERY_CELL = typed([1, 2, 3].flatMap((row) => [1, 2, 3].map((col) => [row, col])));

async function play(args, lines) {
  const { status, stdout, stderr } = await inarow(['play', ...args], { input: `${lines.join('\n')}\n` });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}

test('the menu asks again until it gets 1 or 0', async () => {
  const output = await play([], ['x', '', '0', '1']);
  expect(output.match(/1\. Play\n0\. Exit/g)).toHaveLength(3);
  expect(output).not.toContain('Your move');
});

test('the board is drawn after the move and again after the reply, and mistakes get another try', async () => {
  const output = await play(['--seed', '7', '--style', 'numbered'], ['1', '2,2', '2 2', '4 1', 'centre']);
  expect(output).toMatch(
    /2,2\n\n {2}1 2 3\n1 \. \. \.\n2 \. \* \.\n3 \. \. \.\n\nThe computer plays \d \d\.\n\n {2}1 2 3\n[^]*#/,
  );
  expect(output).toMatch(/occupied[^]*off the board[^]*two numbers/);
  expect(output.match(/Your move/g)).toHaveLength(5);
});

test.each([
  [[], typed(FIRST_SIDE_WINS), '   |   |   \n\n* wins!'],
  [[], typed(DRAWN), ' # | * | # \n\nIt is a draw.'],
  [
    ['--first', '#', '--style', 'boxed', '--origin', '0'],
    typed(FIRST_SIDE_WINS.map(([row, col]) => [row - 1, col - 1])),
    '+---+---+---+\n\no wins!',
  ],
])('a local game with %j ends with its result under the last board, and then the menu', async (args, moves, ending) => {
  expect(await play(['--local', ...args], ['1', ...moves, '0'])).toContain(`${ending}\n\n1. Play`);
});

test('on a server, the board between the move and the reply still has the mark that the reply removes', async () => {
  const api = await startApi();
  const output = await play(
    ['--url', api.url, '--variant', 'infinite', '--seed', '2', '--first', '#'],
    ['1', ...EVERY_CELL, ...EVERY_CELL],
  );
  expect(output).toContain('vanishes next');
  const circles = output.match(/.*\|.*\n---.*\n.*\n---.*\n.*/g).map((board) => board.split('#').length - 1);
  expect(circles.slice(0, 7)).toEqual([1, 1, 2, 2, 3, 3, 3]);
  expect(api.logLines.join()).toContain('/v1/games/:id/moves');
});

test('a lost game says that the computer won', async () => {
  const args = ['--variant', 'infinite', '--level', 'expert', '--first', '#'];
  const output = await play(args, ['1', ...Array(7).fill(EVERY_CELL).flat()]);
  expect(output).toContain('# wins: the computer beat you.');
});

test('Ctrl-C ends it cleanly', async () => {
  const { child, output, ended } = startInarow(['play']);
  child.stdin.write('1\n');
  await expect.poll(() => output.stdout).toContain('Your move');
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});

test('a server that is not there, and flags that contradict each other, are one clear line', async () => {
  const api = await startApi();
  await api.stop();
  expect(await inarow(['play', '--url', api.url], { input: '1\n' })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: Cannot reach.*\n$/),
  });
  expect(await inarow(['play', '--local', '--level', 'hard'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: .*--level.*--local.*\n$/),
  });
});
