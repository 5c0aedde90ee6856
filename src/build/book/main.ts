import { writeFileSync } from 'node:fs';
import { encode } from '../../engine/gravity/book/format.js';
import { Journal } from './journal.js';
import { BookMaker } from './maker.js';

/* Makes the opening book of connect four. It can be stopped at any time, and goes on from its journal. */

const BOOK = 'src/engine/gravity/book.bin';
const journal = process.argv.at(2) ?? 'node_modules/.cache/inarow/book.jsonl';

const maker = new BookMaker(new Journal(journal));
const steps = {
  'The first plies': () => maker.addFirstPlies(),
  'Exact scores': () => maker.addExactScores(),
  "The book's own lines": () => maker.addLines(),
  'Slow positions': () => maker.addSlowPositions(),
};

console.log(`The journal is ${journal}. Delete it to solve everything again.`);
for (const [name, step] of Object.entries(steps)) {
  step();
  const file = encode(maker.entries);
  writeFileSync(BOOK, file);
  console.log(
    `${name}: ${maker.entries.size} positions in ${file.length} bytes, after ${Math.round(process.uptime())} s`,
  );
}
