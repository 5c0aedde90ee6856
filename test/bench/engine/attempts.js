import { judgeAttempt } from '../../../dist/engine/puzzles/judge.js';
import { MOST_WIN_IN } from '../../../dist/engine/puzzles/mine.js';
import { puzzle } from '../../../dist/engine/worker.js';
import { legalMoves, play } from '../../../dist/rules/position.js';
import { VARIANTS } from '../../../dist/rules/variants.js';
import { percentile, rounded } from '../figures.js';
import { dateOf } from './mined-puzzles.js';

/**
 * Judges two tries at the puzzles of so many `dates`, from `winIn` 2 up. One is the first legal move but the solution's:
 * on 15 x 15, a corner. The other follows the hints, by search alone, as happens after any right move off the solution.
 */
export function measureAttempts(presets, dates) {
  const rows = {};
  for (const { name, rules } of presets.map((preset) => VARIANTS[preset])) {
    const row = (rows[name] = { puzzles: 0, right: 0, slower: 0, wrong: 0, 'solved by searched hints': 0 });
    const times = [];
    const judge = (position, movesLeft) => {
      if (position.result) return { verdict: 'wrong' };
      const startedAt = performance.now();
      const judgement = judgeAttempt(position, movesLeft);
      times.push(performance.now() - startedAt);
      return judgement;
    };
    for (let winIn = 2; winIn <= MOST_WIN_IN[name]; winIn++) {
      for (let day = 0; day < dates; day++) {
        const { position, solution } = puzzle({ rules, winIn, seed: dateOf(day) });
        const corner = legalMoves(position).find((cell) => cell !== solution[0]);
        row.puzzles++;
        row[judge(play(position, corner), winIn - 1).verdict]++;
        if (isWonByHints(play(position, solution[0]), winIn - 1, judge)) row['solved by searched hints']++;
      }
    }
    row['p99 ms'] = rounded(percentile(times, 0.99));
  }
  return rows;
}

function isWonByHints(position, movesLeft, judge) {
  if (position.result) return position.result.winner === '*';
  const { verdict, reply, hint } = judge(position, movesLeft);
  return verdict === 'right' && isWonByHints(play(play(position, reply), hint), movesLeft - 1, judge);
}
