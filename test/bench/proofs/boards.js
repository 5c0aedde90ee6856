import { analyse } from '../../../dist/engine/analyse.js';
import { startPosition } from '../../../dist/rules/position.js';
import { rulesOf } from '../../../dist/rules/variants.js';
import { rounded } from '../figures.js';

const THINK_MS = 5000;

/** Rows, columns and the length of a line, by the published value of the empty board. */
const PUBLISHED = {
  win: ['4,3,3', '4,4,3', '5,5,3', '6,5,4', '6,6,4', '7,7,4', '9,4,4'],
  draw: ['3,3,3', '4,4,4', '5,4,4', '5,5,4', '6,4,4', '7,4,4', '5,5,5', '6,6,5', '7,7,5', '8,8,5'],
};

/** Analyses each empty board. A value that differs from the published one is an error, not a figure. */
export function proveBoards() {
  const rows = {};
  for (const [published, boards] of Object.entries(PUBLISHED)) {
    for (const board of boards) {
      const [rowCount, cols, winLength] = board.split(',').map(Number);
      const position = startPosition(rulesOf('gomoku', { rows: rowCount, cols, winLength }), '*');
      const startedAt = performance.now();
      const { moves, nodes } = analyse(position, { ms: THINK_MS });
      const found = moves[0].value;
      if (found !== 'unknown' && found !== published) throw new Error(`${board} is a ${published}, not a ${found}`);
      rows[board] = { published, found, ms: rounded(performance.now() - startedAt), nodes };
    }
  }
  return rows;
}
