import { cellsWith } from '../../rules/board.js';
import { spansOf } from '../../rules/lines.js';
import { legalMoves, type Position } from '../../rules/position.js';
import { cellCount, type Rules } from '../../rules/rules.js';
import { covers } from '../scope.js';
import { bestFirst, draw, type Analysis, type Solution } from '../verdict.js';
import { FILLING_SCOPE, MOST_EMPTY_CELLS, solveFilling } from './filling.js';
import { solveVanishing, VANISHING_SCOPE } from './vanishing.js';

/** Any board is solved exactly with this many empty cells, which fits in the shortest `thinkMs`. */
const ENDGAME_CELLS = 7;

/** Whether every position under these rules is solved, and not only the last few. */
export function isSolvedBoard(rules: Rules): boolean {
  return covers(VANISHING_SCOPE, rules) || (covers(FILLING_SCOPE, rules) && cellCount(rules) <= MOST_EMPTY_CELLS);
}

/** The exact value of every legal move, or null where that is out of reach. */
export function solve(position: Position): Solution | null {
  const { rules, board } = position;
  if (rules.maxMarks !== null) return covers(VANISHING_SCOPE, rules) ? solveVanishing(position, rules.maxMarks) : null;
  if (!covers(FILLING_SCOPE, rules)) return null;
  if (cellCount(rules) <= MOST_EMPTY_CELLS || cellsWith(board, null).length <= ENDGAME_CELLS) {
    return solveFilling(position);
  }
  if (!everySpanIsBlocked(position)) return null;
  return { verdicts: legalMoves(position).map(draw), nodes: 1, lineFrom: (cell) => [cell] };
}

export function analyseExactly(position: Position): Analysis | null {
  const solution = solve(position);
  if (!solution) return null;
  const moves = bestFirst(solution.verdicts).map((move) => ({ ...move, line: solution.lineFrom(move.cell) }));
  return { moves, depth: moves[0].line.length, nodes: solution.nodes };
}

function everySpanIsBlocked({ rules, board }: Position): boolean {
  // Too few marks cannot block every span, so skip the cost of listing the spans.
  if (board.filter((mark) => mark !== null).length * rules.winLength < board.length) return false;
  return spansOf(rules).every(({ cells }) => {
    const marks = cells.map((cell) => board[cell]);
    return marks.includes('*') && marks.includes('#');
  });
}
