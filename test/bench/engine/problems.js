import { readFileSync } from 'node:fs';
import { readBoard } from '../../../dist/rules/read-board.js';

const THINK_MS = 300;

/** Counts the composed problems of each kind that each build calls a win. The builds take each problem in turn. */
export function solveProblems(file, rules, builds) {
  const rows = {};
  for (const { kind, board, turn } of JSON.parse(readFileSync(file, 'utf8'))) {
    const { position, detail = 'is finished' } = readBoard(rules, board, turn, '*');
    if (!position) throw new Error(`a board in ${file} ${detail}`);
    const row = (rows[kind] ??= { problems: 0 });
    row.problems++;
    for (const [name, build] of Object.entries(builds)) {
      row[name] = (row[name] ?? 0) + Number(build.analysis({ position, thinkMs: THINK_MS }).moves[0].value === 'win');
    }
  }
  return rows;
}
