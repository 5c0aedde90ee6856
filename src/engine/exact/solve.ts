import { spansOf } from '../../rules/lines.js';
import { legalMoves, play, type Position } from '../../rules/position.js';
import { cellCount } from '../../rules/rules.js';
import { bestFirst, draw, type Analysis, type Solution } from '../verdict.js';
import { MOST_EMPTY_CELLS, solveFilling } from './filling.js';
import { CELLS, solveVanishing } from './vanishing.js';

/** A larger board is solved once so few cells are left that the shortest `thinkMs` is enough. */
const ENDGAME_CELLS = 7;

/** A drawn game with vanishing marks would go on until the move limit. */
const LONGEST_DRAWN_LINE = 16;

/** The exact value of every move, or null where that is out of reach. */
export function solve(position: Position): Solution | null {
  const { rules } = position;
  if (rules.maxMarks !== null) {
    return cellCount(rules) === CELLS ? solveVanishing(position, rules.maxMarks) : null;
  }
  const moves = legalMoves(position);
  if (cellCount(rules) <= MOST_EMPTY_CELLS || moves.length <= ENDGAME_CELLS) return solveFilling(position);
  return everySpanIsBlocked(position) ? { verdicts: moves.map(draw), nodes: 1 } : null;
}

export function analyseExactly(position: Position): Analysis | null {
  const solution = solve(position);
  if (!solution) return null;
  const moves = bestFirst(solution.verdicts);
  const length = moves[0].plies ?? LONGEST_DRAWN_LINE;
  const line = [moves[0].cell];
  for (let ahead = play(position, line[0]); line.length < length;) {
    const next = ahead.result ? null : solve(ahead);
    if (!next) break;
    const [{ cell }] = bestFirst(next.verdicts);
    line.push(cell);
    ahead = play(ahead, cell);
  }
  return { moves, line, depth: line.length, nodes: solution.nodes };
}

function everySpanIsBlocked({ rules, board }: Position): boolean {
  // Blocking takes many marks, and listing the spans of a large board is not free.
  if (board.filter((mark) => mark !== null).length * rules.winLength < board.length) return false;
  return spansOf(rules).every(({ cells }) => {
    const marks = cells.map((cell) => board[cell]);
    return marks.includes('*') && marks.includes('#');
  });
}
