import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { choiceLoss, fit, valueLoss } from './fit.js';
import { FLAT_WEIGHTS, INDEX, samplesOf } from './samples.js';
import { playAgainstItself } from './self-play.js';

const WEIGHTS_FILE = new URL('../../../src/engine/threats/weights.ts', import.meta.url);
const HEADER = `/*
 * Written by \`npm run tune\`, which fits them to the engine's games against itself: see docs/engine.md.
 * Worth and urgency have a row and a column for each shape, threats a row for each threat and a
 * column for each count, and pulls a row for the larger distance and a column for the smaller.
 */
// prettier-ignore
`;

const program = new Command('npm run tune --');

program
  .command('play <file>')
  .description('append games of the engine against itself to a file')
  .option('--games <count>', 'how many', Number, 1000)
  .option('--nodes <count>', 'nodes for each move', Number, 3000)
  .option('--seed <seed>', 'the seed of the first game', Number, 0)
  .action((file, { games, nodes, seed }) => {
    for (let game = 0; game < games; game++) {
      appendFileSync(file, `${JSON.stringify(playAgainstItself(seed + game, nodes))}\n`);
    }
  });

program
  .command('fit <files...>')
  .description('fit the weights to those games, and write them to the source')
  .action((files) => {
    const games = files.flatMap((file) => readFileSync(file, 'utf8').trim().split('\n'));
    const samples = games.map((game) => samplesOf(JSON.parse(game)));
    const weights = Float64Array.from(FLAT_WEIGHTS);
    for (const [kind, loss, step] of [
      ['values', valueLoss, 0.3],
      ['choices', choiceLoss, 1.5],
    ]) {
      const ofKind = samples.flatMap((game) => game[kind]);
      console.log(`${ofKind.length} ${kind}, held-out loss`, fit(weights, ofKind, loss, step));
    }
    const row = (indexes) => `    [${indexes.map((i) => String(Math.round(weights[i]) + 0).padStart(4)).join(',')}],\n`;
    const tables = Object.entries(INDEX).map(([name, rows]) => `  ${name}: [\n${rows.map(row).join('')}  ],\n`);
    writeFileSync(WEIGHTS_FILE, `${HEADER}export const WEIGHTS = {\n${tables.join('')}};\n`);
  });

program.parse();
