import { describe, expect, test } from 'vitest';
import { today } from '../../src/cli/play/puzzle.js';
import { reviewInWords } from '../../src/cli/play/review.js';
import { Sides } from '../../src/cli/play/words.js';
import { minePuzzle } from '../../src/engine/puzzles/mine.js';
import { pointOf } from '../../src/rules/board.js';
import { legalMoves } from '../../src/rules/position.js';
import { rulesOf } from '../../src/rules/variants.js';
import { inarow } from '../support/command.js';

/** What the terminal says, without its boards. Lines of input have spaces between them. */
async function play(flags, input) {
  const { status, stdout, stderr } = await inarow(['play', ...flags.split(' ')], {
    input: `${input.replaceAll(' ', '\n')}\n`,
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout.replace(/^([ \d]\d? .*|)\n/gm, '');
}

test('renju names the cell that black may not play, and refuses it', async () => {
  const said = await play('--local --variant renju', '1 f8 a1 g8 a3 h6 a5 h7 a7 h8 o15');
  expect(said).toMatch(
    /Black \(\*\) may not play 8 8 \(double three\)\.\nMove for \*.*h8\n.*\nMove for \*.*o15\nMove for #/,
  );
});

test.each([
  ['standard', 'b1 b3 c1 c3 d1 e3 f1 f3 g1 h3 e1 d5 b9', false],
  ['caro', 'b1 a1 c1 g1 d1 a3 e1 a5 f1', false],
  ['caro', 'b1 a1 c1 h1 d1 a3 e1 a5 f1', true],
])('in %s, whether %s wins is %s', async (variant, moves, wins) => {
  const said = await play(`--local --variant ${variant}`, `1 ${moves}`);
  expect([said.includes('* wins!'), said.includes('occupied')]).toEqual([wins, false]);
});

test.each(['--variant connect4', '--rows 4 --cols 4 --win-length 4 --gravity'])(
  '%s takes a column alone',
  async (flags) => {
    const said = await play(`--local ${flags}`, '1 help x 9 1 2 1 2 1 2 1');
    expect(said).toMatch(
      /as its column, such as 3\.[^]*Type a column's number[^]*off the board[^]*Move for \* \(column\): 1\n[^]*\* wins!/,
    );
  },
);

test('--gravity is refused with a variant that cannot have it', async () => {
  expect((await inarow(['play', '--variant', 'renju', '--gravity'])).stderr).toContain('renju cannot have --gravity');
});

describe('swap2', () => {
  const SWAP2 = '--variant standard --opening-rule swap2';

  test('two people place five stones, and the opener gives black up', async () => {
    const said = await play(`--local ${SWAP2}`, '1 h8 h9 i8 j8 two a1 o15 two white j8');
    expect(said.split('\n').slice(3, -1)).toEqual([
      'Player *, place opening stone 1 of 3, a black * (row col): h8',
      'Player *, place opening stone 2 of 3, a white # (row col): h9',
      'Player *, place opening stone 3 of 3, a black * (row col): i8',
      'Player #, take black (the * stones) or white (moves next), or type two to place two more: j8',
      'Type black, white, two or help.',
      'Player #, take black (the * stones) or white (moves next), or type two to place two more: two',
      'Player #, place opening stone 4 of 5, a white # (row col): a1',
      'Player #, place opening stone 5 of 5, a black * (row col): o15',
      'Player *, take black (the * stones) or white (moves next): two',
      'Type black, white or help.',
      'Player *, take black (the * stones) or white (moves next): white',
      'Black is # and white is * now, so the marks on the board change sides.',
      'Move for * (row col): j8',
      'Move for # (row col): ',
    ]);
  });

  test("the computer's opening is told, and its move as white", async () => {
    const said = await play(`${SWAP2} --first # --seed 1`, '1 hint b');
    expect(said).toMatch(/The computer plays \d+ \d+, \d+ \d+ and \d+ \d+\.\nTake black \(the # stones\)/);
    expect(said).toMatch(
      /hint\n.*(black|white|even).*\n.*: b\nThe computer plays \d+ \d+\.\nBlack is \* .*\nYour move as \*/,
    );
  });

  test('the computer takes the colour that an uneven opening favours', async () => {
    const said = await play(`${SWAP2} --level expert`, '1 h8 a1 h9');
    expect(said).toMatch(/The computer takes black\.\nBlack is # .*\nYour move as \*/);
  });

  test('is refused for a game that cannot have it', async () => {
    expect((await inarow(['play', '--opening-rule', 'swap2'])).stderr).toContain('try --variant standard');
  });
});

test('two people can agree on a draw, but the computer does not', async () => {
  expect(await play('--local', '1 b2 draw')).toContain('It is a draw.');
  expect(await play('--seed 1', '1 draw')).toMatch(/draw\n.*no draws.*\nYour move/);
});

describe('the review', () => {
  test('is offered after a game, and says where it turned', async () => {
    const said = await play('--local', 'review 1 b2 b1 a1 c3 a3 a2 c1 review 0');
    expect(said).toMatch(/Exit\nChoose: review\nType 1 to play[^]*wins!\n1\. Play\n0\. Exit\nOr type review/);
    expect(said).toMatch(
      /review\nThe game turned on move 2: # played 1 2, which loses against the best play\. Instead, [13] [13] would have held the draw\.\nThe review found no other fault in the moves\./,
    );
  });

  const move = (ply, verdict, before = 'unknown', best = { row: 9, col: 9 }) => ({
    ply,
    verdict,
    before,
    best,
    row: ply,
    col: 1,
    mark: ply % 2 === 1 ? '*' : '#',
  });
  const told = (turningPoint, moves, game = { openingRule: null }) =>
    reviewInWords({ turningPoint, moves }, { rules: {}, ...game }, new Sides('*', 'computer'));

  test("tells the player's gravest faults in their order, and counts the rest", () => {
    const moves = [1, 2, 3, 5].map((ply) => move(ply, 'mistake'));
    expect(told(10, [...moves, move(7, 'missedWin', 'win'), move(10, 'blunder')])).toEqual([
      'The game turned on move 10: the computer played 10 1, which loses against the best play. Instead, 9 9 was better.',
      'On move 1, you played 1 1, which looks weak. Instead, 9 9 was better.',
      'On move 3, you played 3 1, which looks weak. Instead, 9 9 was better.',
      'On move 7, you played 7 1, and missed a win. Instead, 9 9 would have won.',
      'There was also better on move 5.',
    ]);
  });

  test('blames nobody for a stone of the opening, and gives no advice that it lacks', () => {
    const moves = [move(1, 'mistake'), move(3, 'blunder', 'unknown', { row: 3, col: 1 })];
    expect(told(3, moves, { openingRule: 'swap2', taken: ['black'] })).toEqual([
      'The game turned on move 3: the opening played 3 1, which loses against the best play.',
      'The review found no fault in your moves.',
    ]);
  });
});

describe('--puzzle', () => {
  test("gives today's, and shows its solution to one who resigns", async () => {
    const flags = '--puzzle --variant vanishing --origin 0';
    const resigned = await play(flags, 'undo resign');
    expect(resigned).toContain('This is where the puzzle begins.');
    expect(resigned).toMatch(/^The puzzle of \d{4}-\d\d-\d\d: win in 3 moves/);
    expect(resigned).toMatch(/The solution, with the replies, is ([0-2] [0-2](, | and )){4}[0-2] [0-2]\.\n$/);
  });

  test.each([
    ['gomoku', ({ row, col }) => `${row},${col}`],
    ['connect4', ({ col }) => `${col}`],
  ])('in %s, turns a wrong move back and takes the solution', async (variant, format) => {
    const rules = rulesOf(variant);
    const { position, solution } = minePuzzle(rules, 3, today());
    const typed = (cell) => format(pointOf(rules, cell));
    const wrong = legalMoves(position)
      .filter((cell) => cell !== solution[0])
      .slice(0, 2);
    const [first, , second, , third] = solution.map(typed);
    const lines = ['99,99', ...wrong.flatMap((cell) => [typed(cell), 'undo']), first, 'hint', second, third];
    const said = await play(`--puzzle --variant ${variant} --origin 0`, lines.join(' '));
    expect(said).toContain('That is off the board.');
    expect(said).toMatch(/The computer would play [\d ]+\. Try again\./);
    expect(said).toContain(`Try ${second.replace(',', ' ')}.`);
    expect(said).toMatch(/with 1 left.*\n(.*\n)*You solved the puzzle\.\n$/);
  });
});

test('--strength sets how well the computer plays', async () => {
  expect(await play('--seed 7', '1 1,1')).not.toContain('The computer plays 2 2.');
  expect(await play('--seed 7 --strength 20', '1 1,1')).toContain('The computer plays 2 2.');
});

test.each([
  'play --strength 5 --level hard',
  'play --puzzle --local',
  'bot --url localhost:1 --strength 5 --think-ms 9',
])('%s is refused', async (line) => {
  expect(await inarow(line.split(' '))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cannot be used with'),
  });
});
