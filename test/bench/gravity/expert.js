import { spawnSync } from 'node:child_process';
import { SeededRandom } from '../../../dist/engine/seeded-random.js';
import { legalMoves, play } from '../../../dist/rules/position.js';
import { levelPlayer, strengthPlayer } from '../engine/players.js';
import { percentile, rounded } from '../figures.js';
import { carefulMoves, carefulPosition, emptyBoard } from './positions.js';

const START = emptyBoard(6, 7);

/** Plays `expert` with its default time, and has `judge` check that no move of it lowers the position's value. */
export function judgeExpert(judge, games, seed) {
  const starts = {
    'first side': () => START,
    'second side': (game) => carefulPosition(START, 1, seed + game),
    'after 8 or 9 random plies': (game) => carefulPosition(START, 8 + (game % 2), seed + game),
  };
  const expert = levelPlayer('expert');
  const values = new Map();
  const table = {};
  for (const [name, startOf] of Object.entries(starts)) {
    const played = Array.from({ length: games }, (_, game) => playGame(startOf(game), expert, seed + game));
    const moves = played.flatMap((game) => game.moves);
    const count = (result) => played.filter((game) => game.result === result).length;
    const times = moves.map(({ ms }) => ms);
    table[name] = {
      wins: count('win'),
      draws: count('draw'),
      losses: count('loss'),
      distinct: new Set(played.map(({ columns }) => columns)).size,
      moves: moves.length,
      'gave up': findErrors(moves, judge, values).length,
      'mean ms': rounded(times.reduce((sum, ms) => sum + ms) / times.length),
      'most ms': rounded(percentile(times, 1)),
    };
  }
  return table;
}

/** `expert` is to move. Its opponent has a strength from 11 to 18, but plays one move in four at random. */
function playGame(start, expert, seed) {
  const random = new SeededRandom(seed, 0);
  const opponent = strengthPlayer(11 + random.below(8));
  expert.newGame();
  const moves = [];
  let position = start;
  while (!position.result) {
    const [before, startedAt] = [position, performance.now()];
    if (position.next === start.next) {
      position = play(position, expert.move(position));
      moves.push({ before, after: position, ms: performance.now() - startedAt });
    } else if (random.below(4) === 0) {
      const careful = carefulMoves(position);
      position = play(position, random.pick(careful.length > 0 ? careful : legalMoves(position)));
    } else position = play(position, opponent.move(position));
  }
  const { winner } = position.result;
  return { moves, columns: columnsOf(position), result: !winner ? 'draw' : winner === start.next ? 'win' : 'loss' };
}

/** The columns played, from 1, the same for a game and its mirror image. */
function columnsOf({ moves }) {
  const columns = moves.map(({ cell }) => (cell % 7) + 1);
  return [columns.join(''), columns.map((col) => 8 - col).join('')].sort()[0];
}

/** The moves that lower the value. One that leaves a win cannot, so the position before it is not asked about. */
function findErrors(moves, judge, values) {
  const valueAfter = ({ after }) =>
    after.result ? Number(after.result.winner !== null) : -values.get(columnsOf(after));
  ask(
    judge,
    moves.map(({ after }) => after),
    values,
  );
  const doubtful = moves.filter((move) => valueAfter(move) < 1);
  ask(
    judge,
    doubtful.map(({ before }) => before),
    values,
  );
  return doubtful.filter((move) => valueAfter(move) < values.get(columnsOf(move.before)));
}

/** Adds the positions to `values`, as 1, 0 or -1 for the side to move. Late ones go first, to fill the judge's table. */
function ask(judge, positions, values) {
  const running = new Set(positions.filter(({ result }) => !result).map(columnsOf));
  const lines = [...running].filter((line) => !values.has(line)).sort((a, b) => b.length - a.length);
  if (lines.length === 0) return;
  const run = spawnSync(judge, { input: `${lines.join('\n')}\n`, encoding: 'utf8', maxBuffer: Infinity });
  if (run.status !== 0) throw new Error(`${judge} failed: ${run.error?.message ?? run.stderr.trim()}`);
  for (const [, line, score] of run.stdout.matchAll(/^([1-7]*) +(-?\d+)/gm)) values.set(line, Math.sign(Number(score)));
  const missing = lines.find((line) => !values.has(line));
  if (missing !== undefined) throw new Error(`${judge} gave no score for "${missing}"`);
}
