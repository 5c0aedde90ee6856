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

/** The boards of 3 x 3 that were drawn, each as its nine cells. */
const boardsIn = (output) =>
  output.match(/.*\|.*\n---.*\n.*\n---.*\n.*/g).map((board) =>
    board
      .match(/ [*# ] /g)
      .map((cell) => cell.trim() || '.')
      .join(''),
  );

test.each([
  [[], ['C1', ' a 3 ', 'ｂ２']],
  [
    ['--origin', '0'],
    ['c0', 'a2', '１，１'],
  ],
])('with %j, the moves %j name a column by its letter and a row by its number', async (args, moves) => {
  expect(boardsIn(await play(['--local', ...args], ['1', ...moves])).at(-1)).toBe('..*.*.#..');
});

test('hint, undo, help, resign and quit do as they say', async () => {
  const lines = [
    '1',
    'undo',
    ...typed(FIRST_SIDE_WINS.slice(0, 4)),
    'HINT',
    'undo',
    'help',
    'resign',
    '1',
    'quit',
    '1',
  ];
  const output = await play(['--local'], lines);
  expect(output).toMatch(
    /undo\nThere is no move[^]*Try 1 3\. It wins at once\.[^]*\n {2}resign {2}give[^]*# resigns\.\n\* wins!/,
  );
  expect(boardsIn(output).slice(-3)).toEqual(['**.##....', '**.#.....', '.........']);
  expect(output).toMatch(/quit\n\n$/);
});

test('--rows, --cols and --win-length make the board, and a large one marks its last move', async () => {
  const flags = ['--local', '--rows', '3', '--cols', '11', '--win-length', '4'];
  const output = await play(flags, ['1', 'h1', 'a2', 'i1', 'b2', 'j1', 'c2', 'k1']);
  expect(output).toContain(
    [
      '   1  2  3  4  5  6  7  8  9 10 11',
      '1  .  .  .  .  .  .  .  *  *  * [*]',
      '2  #  #  #  .  .  .  .  .  .  .  .',
      '3  .  .  .  .  .  .  .  .  .  .  .',
      '   a  b  c  d  e  f  g  h  i  j  k',
      '',
      '* wins!',
    ].join('\n'),
  );
  expect(await play([...flags, '--style', 'boxed'], ['1', 'a1', 'b1'])).toContain('| x |[o]|   |');
});

test('a game that is left on a server is resumed with the command that was printed', async () => {
  const api = await startApi();
  const left = await play(['--url', new URL(api.url).host, '--local', '--origin', '0'], ['1', '0 0', '1 0', 'quit']);
  const flags = left.match(/(?<=inarow play ).*/)[0].split(' ');
  const output = await play(flags, ['0 1', '1 1', '0 2', '0']);
  expect(boardsIn(output)[0]).toBe('*..#.....');
  expect(output).toMatch(/\* wins!\n\n1\. Play/);
  expect(output).not.toContain('inarow play');
});

test('a move is not made on a board that has changed since it was drawn', async () => {
  const api = await startApi();
  const game = await api.create({ opponent: 'local' });
  const { child, output, ended } = startInarow(['play', '--url', api.url, '--game', game.id]);
  await expect.poll(() => output.stdout).toContain('Move for *');
  await api.move(game, 2, 2);
  child.stdin.end('1 1\n');
  expect((await ended).stdout).toMatch(/has changed[^]*Move for #/);
  expect((await api.read(game)).board).toEqual(['...', '.*.', '...']);
});

test("an online game is played with its player's token, waiting for the other side", async () => {
  const api = await startApi();
  const { game, host, guest } = await api.online();
  const args = ['play', '--url', api.url, '--game', game.id];
  expect((await inarow(args)).stderr).toContain('--token');
  expect((await inarow([...args, '--token', (await api.player()).token])).stderr).toContain(
    "not that of one of this game's",
  );

  const { child, output, ended } = startInarow(args, { env: { INAROW_TOKEN: guest.token } });
  child.stdin.end('a2\n');
  await expect.poll(() => output.stdout).toContain('Waiting');
  await api.move(game, 1, 1, host);
  await expect.poll(async () => (await api.read(game)).board).toEqual(['*..', '#..', '...']);
  await api.act(game, 'resign', host);
  expect(await ended).toMatchObject({ status: 0, stdout: expect.stringContaining('# wins: you beat your opponent!') });
});

test.each([
  ['--win-length 4', '--win-length must be from 3 to 3'],
  ['--variant infinite --rows 5 --win-length 4', '--variant infinite cannot have'],
  ['--rows 27', 'from 3 to 26'],
  ['--game abc', 'needs the --url'],
  ['--game abc --level hard', 'cannot be used with'],
  ['--token abc', 'only for a game'],
  ['--url 3000', 'such as 127.0.0.1:3000'],
])('%s is refused before the menu', async (flags, cure) => {
  const { status, stdout, stderr } = await inarow(['play', ...flags.split(' ')]);
  expect({ status, stdout, stderr }).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(cure) });
});
