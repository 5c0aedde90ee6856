import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { playAll, startPosition } from '../../../dist/rules/position.js';
import { rulesOf, VARIANTS } from '../../../dist/rules/variants.js';
import { cpuMs, printMachine, printTable } from '../figures.js';
import { PARTS as GRAVITY_PARTS } from '../gravity/parts.js';
import { PARTS as PROOF_PARTS } from '../proofs/parts.js';
import { measureAttempts } from './attempts.js';
import { positive, wholeNumber, wholeNumbers } from './flags.js';
import { playMatch } from './match.js';
import { measurePuzzles } from './mined-puzzles.js';
import { randomOpening } from './openings.js';
import { levelPlayer, loadBuild, strengthPlayer, withProgram } from './players.js';
import { solveProblems } from './problems.js';
import { solvePuzzles } from './puzzles.js';
import { longPuzzles, measureQuickest, problemsIn } from './quickest.js';
import { sequentialVerdict } from './statistics.js';
import { playChild, playLadder, STRENGTHS } from './strengths.js';
import { timeFirstSolves, timeOverruns, timeReadsBesideSearches } from './timing.js';

const LEVELS = ['random', 'easy', 'medium', 'hard', 'expert'];
const NODE_LIMITS = [10_000, 0];
const GAMES = 48;
const LADDER_GAMES = 200;
const CHILD_GAMES = { classic: 2000, connect4: 200 };
const MOST_SEQUENTIAL_GAMES = 4000;

/** The measurements that need no rival. */
const PARTS = {
  levels: playLevels,
  async strengths() {
    const rows = await playLadder([...openings(LADDER_GAMES)], options.strengths ?? STRENGTHS);
    printTable(`${variant}: each strength against the one below`, rows);
  },
  async strongest() {
    const tally = await playMatch(openings(), strengthPlayer(20), expert);
    printTable(`${variant}: strength 20 against expert at ${thinkMs} ms`, { '20 - expert': tally });
  },
  async child() {
    const game = rules.gravity ? variant : 'classic';
    const rows = await playChild(rulesOf(game), options.games ?? CHILD_GAMES[game], options.strengths ?? STRENGTHS);
    printTable(`${game}: a scripted child, by strength`, rows);
  },
  puzzles() {
    printTable(
      `The puzzles of ${options.dates} dates, by preset and winIn`,
      measurePuzzles(options.presets, options.dates),
    );
  },
  quickest() {
    const problems = options.winsInFour
      ? problemsIn(options.winsInFour, rules, 4)
      : longPuzzles(options.presets, options.first ?? 10);
    printTable('The quickest win, with 1 s for each', {
      [options.winsInFour ?? 'our puzzles']: measureQuickest(problems),
    });
  },
  attempts() {
    printTable('Attempts at puzzles, by preset', measureAttempts(options.presets, options.dates));
  },
  async limits() {
    printTable('The first analysis of a solved board', await timeFirstSolves());
    printTable('The longest search, in ms', await timeOverruns());
    printTable('Reading a game while the engine thinks', await timeReadsBesideSearches());
  },
  ...PROOF_PARTS,
  ...GRAVITY_PARTS,
};

/** These take minutes, so they run only when they are named. */
const SLOW_PARTS = ['calibration', 'strengths', 'puzzles', 'quickest', 'attempts', ...Object.keys(GRAVITY_PARTS)];

const command = new Command('npm run bench:engine --')
  .description(`without --part, --program, --earlier, --puzzles or --problems: every part but ${SLOW_PARTS.join(', ')}`)
  .addOption(new Option('--part <names...>', 'measurements that need no rival').choices(Object.keys(PARTS)))
  .addOption(
    new Option('--variant <name>', 'the rules')
      .choices(['gomoku', 'standard', 'renju', 'caro', 'connect4'])
      .default('gomoku'),
  )
  .option('--openings <file>', 'JSON: [{"moves": [[row, col], ...]}, ...] on 15 x 15, from 1 (default: random ones)')
  .option('--games <count>', `the most games of a match (default: all openings, or ${GAMES})`, positive)
  .option('--seed <seed>', 'the seed of the first random opening', wholeNumber, 0)
  .option('--think-ms <ms>', "the expert's time for a move", positive, 100)
  .option('--cpu-clock', "time searches by this process's CPU time, so that a busy machine does not weaken them")
  .option('--strengths <numbers...>', 'those that --part strengths and child play (default: all)', wholeNumbers)
  .addOption(
    new Option('--presets <names...>', 'those that --part puzzles mines')
      .choices(Object.keys(VARIANTS))
      .default(Object.keys(VARIANTS), 'all'),
  )
  .option('--dates <count>', 'how many dates --part puzzles and attempts mine', positive, 365)
  .option('--program <path>', 'a rival that speaks the Gomocup protocol; with --puzzles, it defends them instead')
  .option(
    '--nodes <counts...>',
    `a match for each node limit of the program; 0 is equal time (default: ${NODE_LIMITS.join(' ')})`,
    wholeNumbers,
  )
  .option('--earlier <folder>', 'a built checkout to beat in a sequential test, whose failure is exit code 1')
  .option('--elo <gain>', 'the gain that the sequential test tells from none', positive, 20)
  .option('--puzzles <file>', 'as --openings; the side to move has a forced win')
  .option('--problems <file>', 'JSON: [{"kind", "turn", "board": [rows]}, ...]; * is black, and the side in turn wins')
  .option('--wins-in-four <file>', 'for --part quickest: as --problems; black wins in 4 (default: our own puzzles)')
  .option('--sets <files...>', 'for --part gravity-sets: lines of the columns played on 6 x 7, from 1, and the score')
  .option('--solvers <paths...>', 'rivals on --sets, which read lines of columns and print each with its score')
  .option('--judge <path>', 'for --part gravity-expert: as a rival on --sets, but it need give only the sign')
  .option('--first <count>', 'how many positions a gravity part takes, or seeds --part quickest', positive)
  .parse();
const options = command.opts();
const { thinkMs, variant } = options;
const rules = rulesOf(variant);
const expert = levelPlayer('expert', thinkMs);

function readPositions(file) {
  const cellOf = ([row, col]) => {
    if ([row, col].every((n) => Number.isInteger(n) && n >= 1 && n <= 15)) return (row - 1) * rules.cols + col - 1;
    throw new Error(`[${row}, ${col}] is not on the board`);
  };
  try {
    const items = JSON.parse(readFileSync(file, 'utf8').trim());
    if (items.length === 0) throw new Error('there are none');
    return items.map(({ moves }) => playAll(startPosition(rules, '*'), moves.map(cellOf)));
  } catch (error) {
    command.error(`error: cannot read the positions in ${file}: ${error.message}`);
  }
}

/** Random ones are made as they are needed, since a sequential test may stop early. */
function* openings(usualGames = GAMES) {
  if (options.openings) {
    yield* readPositions(options.openings).slice(0, Math.ceil((options.games ?? Infinity) / 2));
    return;
  }
  for (let pair = 0; pair < (options.games ?? usualGames) / 2; pair++) yield randomOpening(rules, options.seed + pair);
}

async function playProgram() {
  const rows = {};
  for (const nodes of options.nodes ?? NODE_LIMITS) {
    const match = (rival) => playMatch(openings(), expert, rival);
    const limit = nodes ? { nodes } : { ms: thinkMs };
    rows[nodes ? `${nodes} nodes` : 'equal time'] = await withProgram(options.program, limit, match);
  }
  printTable(`${variant}: expert at ${thinkMs} ms against ${options.program}`, rows);
}

async function playEarlier() {
  const rival = levelPlayer('expert', thinkMs, await loadBuild(options.earlier));
  let verdict = null;
  const isDecided = (pairs) => (verdict = sequentialVerdict(pairs, options.elo)) !== null;
  const tally = await playMatch(openings(MOST_SEQUENTIAL_GAMES), expert, rival, isDecided);
  printTable(`${variant}: expert at ${thinkMs} ms against ${options.earlier}, for a gain of ${options.elo} Elo`, {
    [verdict ?? 'undecided']: tally,
  });
  if (verdict !== 'pass') process.exitCode = 1;
}

async function playPuzzles() {
  const solve = (defender) => solvePuzzles(readPositions(options.puzzles), defender);
  const tally = await (options.program
    ? withProgram(options.program, { ms: 200 }, solve)
    : solve(levelPlayer('expert', 200)));
  printTable('Forced wins, with 1 s for each', { [options.puzzles]: tally });
}

async function playLevels() {
  const emptyBoards = Array(GAMES / 4).fill(startPosition(rulesOf('gomoku8'), '*'));
  const match = (starts, level, rival) => playMatch(starts, levelPlayer(level, thinkMs), levelPlayer(rival));
  const [ladder, small] = [{}, {}];
  for (const [index, lower] of LEVELS.slice(0, -1).entries()) {
    ladder[`${LEVELS[index + 1]} - ${lower}`] = await match(openings(), LEVELS[index + 1], lower);
    if (!rules.gravity) small[`expert - ${lower}`] = await match(emptyBoards, 'expert', lower);
  }
  printTable(`${variant}: each level against the one below, expert at ${thinkMs} ms`, ladder);
  if (!rules.gravity) printTable('From the empty 8 x 8 board', small);
}

if (options.cpuClock) performance.now = cpuMs;
printMachine();
try {
  if (options.problems) {
    const rows = solveProblems(options.problems, rules);
    printTable(`${variant}: composed problems, with 300 ms for each`, rows);
  }
  if (options.puzzles) await playPuzzles();
  else if (options.program) await playProgram();
  if (options.earlier) await playEarlier();
  const hasTask = options.program || options.earlier || options.puzzles || options.problems;
  const usualParts = hasTask ? [] : Object.keys(PARTS).filter((name) => !SLOW_PARTS.includes(name));
  for (const name of options.part ?? usualParts) await PARTS[name](options);
} catch (error) {
  command.error(`error: ${error.message}`);
}
