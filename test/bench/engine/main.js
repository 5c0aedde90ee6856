import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { playAll, startPosition } from '../../../dist/rules/position.js';
import { rulesOf } from '../../../dist/rules/variants.js';
import { printMachine, printTable } from '../figures.js';
import { startProgram } from './gomocup.js';
import { levelPlayer, playMatch } from './match.js';
import { randomOpening } from './openings.js';
import { solvePuzzles } from './puzzles.js';
import { timeFirstSolves, timeOverruns, timeReadsBesideSearches } from './timing.js';

const GOMOKU = rulesOf('gomoku');
const LEVELS = ['random', 'easy', 'medium', 'hard', 'expert'];
const OPENINGS = 24;

const command = new Command('npm run bench:engine --')
  .description('without --program or --puzzles: the levels against each other, and the time limits')
  .option('--openings <file>', 'JSON: [{"moves": [[row, col], ...]}, ...] on 15 x 15, from 1 (default: random ones)')
  .option('--puzzles <file>', 'the same format; the side to move has a forced win')
  .option('--program <path>', 'a rival that speaks the Gomocup protocol; it also defends the puzzles')
  .option('--nodes <counts...>', 'a match for each node limit of the rival; 0 is equal time', [1000, 3000, 10000, 0])
  .option('--think-ms <ms>', "the expert's time for a move", Number, 100)
  .parse();
const options = command.opts();
const { thinkMs } = options;

function readPositions(file) {
  const cellOf = ([row, col]) => {
    if ([row, col].every((n) => Number.isInteger(n) && n >= 1 && n <= 15)) return (row - 1) * GOMOKU.cols + col - 1;
    throw new Error(`[${row}, ${col}] is not on the board`);
  };
  try {
    const items = JSON.parse(readFileSync(file, 'utf8').trim());
    return items.map(({ moves }) => playAll(startPosition(GOMOKU, '*'), moves.map(cellOf)));
  } catch (error) {
    command.error(`error: cannot read the positions in ${file}: ${error.message}`);
  }
}

async function withProgram(limits, use) {
  const program = await startProgram(options.program, { size: GOMOKU.cols, ...limits });
  return use(program).finally(program.stop);
}

async function playProgram(openings) {
  const rows = {};
  for (const nodes of options.nodes.map(Number)) {
    const play = (rival) => playMatch(openings, levelPlayer('expert', thinkMs), rival);
    rows[nodes ? `${nodes} nodes` : 'equal time'] = await withProgram(nodes ? { nodes } : { ms: thinkMs }, play);
  }
  printTable(`expert at ${thinkMs} ms against ${options.program}`, rows);
}

async function playPuzzles(puzzles) {
  const solve = (defender) => solvePuzzles(puzzles, defender);
  const tally = await (options.program ? withProgram({ ms: 200 }, solve) : solve(levelPlayer('expert', 200)));
  printTable('Forced wins, with 1 s for each', { [options.puzzles]: tally });
}

async function playLevels(openings) {
  const emptyBoards = Array(OPENINGS / 2).fill(startPosition(rulesOf('gomoku8'), '*'));
  const match = (starts, level, rival) => playMatch(starts, levelPlayer(level, thinkMs), levelPlayer(rival));
  const [ladder, small] = [{}, {}];
  for (const [index, lower] of LEVELS.slice(0, -1).entries()) {
    ladder[`${LEVELS[index + 1]} - ${lower}`] = await match(openings, LEVELS[index + 1], lower);
    small[`expert - ${lower}`] = await match(emptyBoards, 'expert', lower);
  }
  printTable(`Each level against the one below on 15 x 15, expert at ${thinkMs} ms`, ladder);
  printTable('From the empty 8 x 8 board', small);
}

printMachine();
const puzzles = options.puzzles && readPositions(options.puzzles);
const openings = options.openings
  ? readPositions(options.openings)
  : Array.from({ length: OPENINGS }, (_, seed) => randomOpening(GOMOKU, seed));

if (options.program) await playProgram(openings);
if (puzzles) await playPuzzles(puzzles);
if (!options.program && !puzzles) {
  await playLevels(openings);
  printTable('The first analysis of a solved board', await timeFirstSolves());
  printTable('The longest search, in ms', await timeOverruns());
  printTable('Reading a game while the engine thinks', await timeReadsBesideSearches());
}
