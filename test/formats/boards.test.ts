import { expect, test } from 'vitest';
import { FIRST_SIDE_WINS, points, useApi } from '../support/api.js';

const api = useApi();

async function draw(settings, moves, file) {
  const { id } = await api.create({ opponent: 'local', moves: points(moves), ...settings });
  const response = await api.get(`/v1/games/${id}/${file}`);
  return response.text ?? response.body.toString();
}

test.each([
  ['', [' # |   |   ', '---|---|---', '   | * |   ', '---|---|---', '   |   |   ']],
  [
    '?style=boxed',
    [
      '+---+---+---+',
      '| o |   |   |',
      '+---+---+---+',
      '|   | x |   |',
      '+---+---+---+',
      '|   |   |   |',
      '+---+---+---+',
    ],
  ],
  ['?style=numbered', ['  1 2 3', '1 # . .', '2 . * .', '3 . . .']],
])('board.txt%s', async (query, lines) => {
  expect(
    await draw(
      {},
      [
        [2, 2],
        [1, 1],
      ],
      `board.txt${query}`,
    ),
  ).toBe(`${lines.join('\n')}\n`);
});

test('a large board is numbered from its origin, and stays aligned past 9', async () => {
  const lines = (
    await draw(
      { rules: { rows: 11, cols: 11 }, origin: 0 },
      [
        [10, 10],
        [0, 9],
      ],
      'board.txt',
    )
  ).split('\n');
  expect([lines[0], lines[1], lines[11]]).toEqual([
    '    0  1  2  3  4  5  6  7  8  9 10',
    ' 0  .  .  .  .  .  .  .  .  .  #  .',
    '10  .  .  .  .  .  .  .  .  .  .  *',
  ]);
});

test('board.svg has the marks, the last move and the winning line', async () => {
  const svg = await draw({}, FIRST_SIDE_WINS, 'board.svg');
  expect([svg.match(/class="cross"/g).length, svg.match(/class="circle"/g).length]).toEqual([3, 2]);
  expect(svg).toContain('class="last-move" x="80" y="0"');
  expect(svg).toContain('class="winning-line" x1="20" y1="20" x2="100" y2="20"');
});

test('board.svg fades the mark that vanishes next', async () => {
  const svg = await draw(
    { variant: 'infinite' },
    [
      [1, 1],
      [2, 1],
      [1, 2],
      [2, 2],
      [3, 3],
    ],
    'board.svg',
  );
  expect(svg.split('\n').filter((line) => line.includes('opacity'))).toEqual([
    expect.stringContaining('class="cross" d="M9 9'),
  ]);
});

test('board.svg numbers its rows and columns from the origin, if asked to', async () => {
  const settings = { rules: { rows: 3, cols: 4 }, origin: 0 };
  const svg = await draw(settings, [], 'board.svg?coordinates=True');
  const labels = [...svg.matchAll(/<text x="(.+?)" y="(.+?)".*?>(.+?)</g)].map((match) => match.slice(1).join(' '));
  expect(labels).toEqual(['20 -13 0', '60 -13 1', '100 -13 2', '140 -13 3', '-13 20 0', '-13 60 1', '-13 100 2']);
  expect(svg).toContain('viewBox="-26 -26 190 150"');
  expect(await draw(settings, [], 'board.svg')).not.toContain('<text');
});
