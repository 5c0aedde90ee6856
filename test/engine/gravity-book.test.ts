import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Journal } from '../../src/build/book/journal.js';
import { findInBook } from '../../src/engine/gravity/book/book.js';
import { decode, encode } from '../../src/engine/gravity/book/format.js';
import { keyOf } from '../../src/engine/gravity/book/key.js';
import { valueOf } from '../../src/engine/gravity/scores.js';
import { GravitySolver } from '../../src/engine/gravity/solver.js';
import { Budget } from '../../src/engine/search/budget.js';
import { SeededRandom } from '../../src/engine/seeded-random.js';
import { afterColumns } from '../support/gravity.js';

const OPPOSITE = { win: 'loss', draw: 'draw', loss: 'win' };

function fromBook(position) {
  const entry = findInBook(position);
  return { value: valueOf(entry), col: entry.col };
}

test('the book takes at most 300 KB', () => {
  expect(statSync('src/engine/gravity/book.bin').size).toBeLessThanOrEqual(300_000);
});

test('another size does not use the book', () => {
  expect(findInBook(afterColumns('', { rows: 5, cols: 7 }))).toBeUndefined();
});

test("the first 7 plies are whole, and each value follows from the next ply's", () => {
  const random = new SeededRandom(1, 0);
  for (let game = 0; game < 200; game++) {
    let position = afterColumns('');
    while (position.stones < 7) {
      const { value, col } = fromBook(position);
      const columns = position.openColumns.map((col) => {
        const after = position.play(col);
        return { col, value: after.hasFour ? 'win' : OPPOSITE[fromBook(after).value] };
      });
      const values = columns.map((column) => column.value);
      expect(values).not.toContain(undefined);
      expect(value).toBe(['win', 'draw', 'loss'].find((each) => values.includes(each)));
      expect(columns.find((column) => column.col === col).value).toBe(value);
      position = position.play(random.pick(position.openColumns));
    }
  }
});

test("the book's moves lead only to positions of the book for 11 plies, and a sample agrees with the solver", () => {
  const random = new SeededRandom(2, 0);
  const solver = new GravitySolver();
  let compared = 0;
  for (let game = 0; game < 150; game++) {
    let position = afterColumns('');
    while (position.stones <= 11 && !position.isOver) {
      if (position.stones % 2 !== game % 2) {
        position = position.play(random.pick(position.openColumns));
        continue;
      }
      expect(findInBook(position)).toBeDefined();
      const { value, col } = fromBook(position);
      const after = position.play(col);
      if (position.stones >= 7 && !after.isOver) {
        const [before, reply] = [position, after].map((each) =>
          solver.solve(each, 'value', new Budget({ nodes: 1e5 })),
        );
        if (before.value !== 'unknown' && reply.value !== 'unknown') {
          compared++;
          expect([before.value, reply.value]).toEqual([value, OPPOSITE[value]]);
        }
      }
      position = after;
    }
  }
  expect(compared).toBeGreaterThan(80);
});

test('keys tell positions apart, as the published counts do, but for mirror images', () => {
  let positions = [afterColumns('')];
  const counts = [];
  for (let ply = 1; ply <= 6; ply++) {
    const after = positions.flatMap((position) => position.openColumns.map((col) => position.play(col)));
    positions = [...new Map(after.map((each) => [`${keyOf(each).key} ${keyOf(each).orient(0)}`, each])).values()];
    counts.push(positions.length);
  }
  expect(counts).toEqual([7, 49, 238, 1120, 4263, 16_422]);
  expect(keyOf(afterColumns('1123')).key).toBe(keyOf(afterColumns('7765')).key);
});

test('the format keeps keys of all 32 bits, and negative scores', () => {
  const entries = new Map([
    [2 ** 32 - 1, { least: -21, most: -1, col: 6 }],
    [0, { least: 1, most: 1, col: 3 }],
  ]);
  const { keys, at } = decode(encode(entries));
  expect(new Map([...keys].map((key, index) => [key, at(index)]))).toEqual(entries);
});

test('a journal that ends in half a line is resumed, and nothing is solved twice', () => {
  const folder = mkdtempSync(join(tmpdir(), 'inarow-book-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'journal.jsonl');
  const found = new Journal(file).solve(afterColumns('112233'), 'value');
  const saved = readFileSync(file, 'utf8');
  writeFileSync(file, `${saved}["value",12`);

  expect(new Journal(file).solve(afterColumns('776655'), 'value')).toEqual({ ...found, col: 6 - found.col });
  expect(readFileSync(file, 'utf8')).toBe(saved);
});
