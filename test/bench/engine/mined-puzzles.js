import { isSolvedBoard } from '../../../dist/engine/methods.js';
import { MOST_WIN_IN } from '../../../dist/engine/puzzles/mine.js';
import { analysis, puzzle } from '../../../dist/engine/worker.js';
import { rowsOf } from '../../../dist/rules/board.js';
import { legalMoves, play, playAll } from '../../../dist/rules/position.js';
import { VARIANTS } from '../../../dist/rules/variants.js';
import { PlainDrops } from '../../support/plain-drops.js';
import { PlainSearch } from '../../support/plain-search.js';
import { cpuMs, percentile, rounded } from '../figures.js';

export const dateOf = (day) => new Date(Date.UTC(2027, 0, 1 + day)).toISOString().slice(0, 10);

/** Mines and checks the puzzles of so many `dates`, for every `winIn` of each preset. */
export function measurePuzzles(presets, dates) {
  const rows = {};
  for (const { name, rules } of presets.map((preset) => VARIANTS[preset])) {
    for (let winIn = 1; winIn <= MOST_WIN_IN[name]; winIn++) {
      const mined = Array.from({ length: dates }, (_, day) => timed(() => puzzle({ rules, winIn, seed: dateOf(day) })));
      const p99 = (clock) =>
        rounded(
          percentile(
            mined.map((each) => each[clock]),
            0.99,
          ),
        );
      rows[`${name} ${winIn}`] = {
        'p99 ms': p99('ms'),
        'p99 CPU ms': p99('cpuMs'),
        distinct: new Set(mined.flatMap(({ position }) => (position ? shapeOf(position) : []))).size,
        faulty: mined.filter((each) => !isSound(each, winIn)).length,
      };
    }
  }
  return rows;
}

function timed(mine) {
  const [startedAt, cpu] = [performance.now(), cpuMs()];
  const mined = mine();
  return { ...mined, ms: performance.now() - startedAt, cpuMs: cpuMs() - cpu };
}

/** The same text for a board however it is turned, mirrored or shifted. With gravity, only mirrored. */
function shapeOf({ rules, board }) {
  const turned = (rows) =>
    Array.from(rows[0], (_, col) =>
      rows
        .map((row) => row[col])
        .reverse()
        .join(''),
    );
  const trimmed = (rows) => rows.slice(rows.findIndex(hasMark), rows.findLastIndex(hasMark) + 1);
  const hasMark = (row) => /[*#]/.test(row);
  const views = [];
  let rows = rowsOf(rules, board);
  if (rules.gravity) return [rows.join(), rows.map((row) => [...row].reverse().join('')).join()].sort()[0];
  if (!isSolvedBoard(rules)) rows = trimmed(turned(trimmed(rows)));
  for (; views.length < 8; rows = turned(rows)) views.push(rows.join(), rows.toReversed().join());
  return views.sort()[0];
}

function isSound({ position, solution }, winIn) {
  if (solution?.length !== 2 * winIn - 1 || playAll(position, solution).result?.winner !== '*') return false;
  if (winIn === 1) return true;
  // An analysis would spend the rest of any longer time on the longest defence.
  if (analysis({ position: play(position, solution[0]), thinkMs: 100 }).moves[0].value !== 'loss') return false;
  if (isSolvedBoard(position.rules)) return winsByMinimax(position, winIn) && !winsByMinimax(position, winIn - 1);
  if (position.rules.gravity) return new PlainDrops(position).pliesToWin(solution.length) === solution.length;
  const plain = new PlainSearch(position);
  return !(winIn <= 4 ? plain.wins(winIn - 1) : plain.winsByFours(winIn - 1));
}

function winsByMinimax(position, moves) {
  const isWon = (after) =>
    after.result
      ? after.result.winner === '*'
      : moves > 1 && legalMoves(after).every((cell) => winsByMinimax(play(after, cell), moves - 1));
  return legalMoves(position).some((cell) => isWon(play(position, cell)));
}
