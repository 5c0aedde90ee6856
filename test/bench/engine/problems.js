import { readFileSync } from 'node:fs';
import { analysis } from '../../../dist/engine/worker.js';
import { readBoard } from '../../../dist/rules/read-board.js';

const THINK_MS = 300;

/** Counts the composed problems of each kind that an analysis calls a win. */
export function solveProblems(file, rules) {
  const rows = {};
  for (const { kind, board, turn } of JSON.parse(readFileSync(file, 'utf8'))) {
    const { position, detail = 'is finished' } = readBoard(rules, board, turn, '*');
    if (!position) throw new Error(`a board in ${file} ${detail}`);
    const row = (rows[kind] ??= { problems: 0, solved: 0 });
    row.problems++;
    if (analysis({ position, thinkMs: THINK_MS }).moves[0].value === 'win') row.solved++;
  }
  return rows;
}
