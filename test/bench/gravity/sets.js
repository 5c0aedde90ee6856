import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { GravityPosition } from '../../../dist/engine/gravity/position.js';
import { GravitySolver } from '../../../dist/engine/gravity/solver.js';
import { Budget } from '../../../dist/engine/search/budget.js';
import { cpuMs, rounded } from '../figures.js';

const SIZE = { rows: 6, cols: 7 };

/** A line is the columns played, from 1, and the score of the side to move. */
function parseCases(text, source) {
  return text
    .trim()
    .split('\n')
    .map((line, index) => {
      const match = /^([1-7]+)\s+(-?\d+)$/.exec(line.trim());
      if (!match) throw new Error(`line ${index + 1} of ${source} is not columns and a score`);
      return { moves: match[1], score: Number(match[2]) };
    });
}

function requireScores(cases, scores, solver) {
  cases.forEach(({ moves, score }, index) => {
    if (scores[index] !== score) throw new Error(`${solver} scores ${moves} as ${scores[index]}, not ${score}`);
  });
}

function timeOurs(cases) {
  const startedAt = cpuMs();
  const solver = new GravitySolver();
  const budget = new Budget({});
  const scores = cases.map(({ moves }) => {
    const columns = [...moves].map((digit) => digit - 1);
    return solver.solve(GravityPosition.after(SIZE, columns), 'plies', budget).least;
  });
  const seconds = (cpuMs() - startedAt) / 1000;
  requireScores(cases, scores, 'our solver');
  return { seconds, nodes: budget.nodes };
}

/** Node cannot read a child's CPU time, so a POSIX shell's `times` reports it, on its last line. */
function timePeer(program, cases) {
  const input = cases.map(({ moves }) => `${moves}\n`).join('');
  const run = spawnSync('sh', ['-c', '"$0" && times >&2', program], { input, encoding: 'utf8' });
  if (run.status !== 0) throw new Error(`${program} failed: ${run.error?.message ?? run.stderr.trim()}`);
  const scores = parseCases(run.stdout, `the output of ${program}`).map(({ score }) => score);
  requireScores(cases, scores, program);
  const times = [...run.stderr.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  return times.reduce((sum, [, minutes, seconds]) => sum + 60 * minutes + Number(seconds), 0);
}

/** Finds every exact score of each set, with no book and a table that is kept. A wrong score is an error. */
export function solveSets(files, peers, first) {
  const rows = {};
  for (const file of files) {
    const cases = parseCases(readFileSync(file, 'utf8'), file).slice(0, first);
    const { seconds, nodes } = timeOurs(cases);
    const row = { positions: cases.length, nodes, 'CPU s': rounded(seconds, 2) };
    for (const peer of peers) row[`${basename(peer)} / ours`] = rounded(timePeer(peer, cases) / seconds, 2);
    rows[basename(file)] = row;
  }
  return rows;
}
