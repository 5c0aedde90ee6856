import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { positive, wholeNumber } from '../engine/flags.js';
import { fit } from './fit.js';
import { playAgainstItself } from './self-play.js';
import { tuneSelectivity } from './spsa.js';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const WEIGHTS_FILE = pathOf('../../../src/engine/threats/weights.bin');

const program = new Command('npm run tune --');

program
  .command('play <file>')
  .description('append games of the engine against itself to a file')
  .option('--games <count>', 'how many', wholeNumber, 1000)
  .option('--nodes <count>', 'nodes for each move', wholeNumber, 2000)
  .option('--seed <seed>', 'the seed of the first game', wholeNumber, 0)
  .action((file, { games, nodes, seed }) => {
    for (let game = 0; game < games; game++) {
      appendFileSync(file, `${JSON.stringify(playAgainstItself(seed + game, nodes))}\n`);
    }
  });

program
  .command('fit <files...>')
  .description("fit the network's weights to those games, and write them to the source")
  .option('--epochs <count>', 'passes over the positions', wholeNumber, 6)
  .option('--rate <rate>', 'the learning rate at the start', positive, 0.006)
  .option('--fresh', 'start from random weights, as a network of another size must')
  .action((files, { epochs, rate, fresh }) => {
    const games = files.flatMap(readGames);
    const weights = fresh ? undefined : readFileSync(WEIGHTS_FILE);
    const losses = ({ value, move }) => `estimate ${value.toFixed(4)}, move ${move.toFixed(4)}`;
    const report = ({ epoch, positions, fitted, heldOut }) =>
      console.log(`Epoch ${epoch} of ${positions} positions: ${losses(fitted)}; held out: ${losses(heldOut)}`);
    writeFileSync(WEIGHTS_FILE, fit(buildTrainer(), games, { weights, epochs, rate, report }));
  });

program
  .command('search')
  .description('tune the numbers of wasm/selectivity.ts by games, and print them')
  .option('--pairs <count>', 'pairs of games', wholeNumber, 5000)
  .option('--nodes <count>', 'nodes for each move', wholeNumber, 5000)
  .action(({ pairs, nodes }) => tuneSelectivity(pairs, nodes, (pair, values) => console.log(pair, values)));

function readGames(file) {
  try {
    const lines = readFileSync(file, 'utf8').trim().split('\n');
    return lines.map((line) => JSON.parse(line));
  } catch (error) {
    program.error(`error: cannot read the games in ${file}: ${error.message}`);
  }
}

function buildTrainer() {
  const folder = mkdtempSync(join(tmpdir(), 'inarow-'));
  try {
    const output = join(folder, 'trainer.wasm');
    const args = ['--import', 'tsx', pathOf('../../../src/build/wasm.ts'), pathOf('wasm/index.ts'), output];
    execFileSync(process.execPath, args, { stdio: 'inherit' });
    return new WebAssembly.Module(readFileSync(output));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

await program.parseAsync();
