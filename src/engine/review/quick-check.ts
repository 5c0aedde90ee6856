import type { CellIndex } from '../../rules/board.js';
import { lineThrough } from '../../rules/lines.js';
import { whyIllegal, winningMoves, type Position } from '../../rules/position.js';
import type { Mark } from '../../rules/rules.js';
import { decided } from '../verdict.js';
import { guess, scoreOf, type Finding } from './findings.js';

/** Guesses the best move: a win at once, else the cell that refutes the played move, else that move. */
export function quickCheck(position: Position, played: Finding, candidates: CellIndex[]): Finding {
  const win = winningMoves(position, position.next, candidates).at(0);
  if (win !== undefined) return { ...decided(win, 1), line: [win], depth: 1 };
  const answer = played.value === 'loss' ? played.line.at(1) : undefined;
  const canBlock = answer !== undefined && !whyIllegal(position, answer);
  return guess(canBlock ? answer : played.cell, scoreOf(played));
}

/** The cells that make a line with all the moves of `mark` in a game. A quick check need try no others. */
export function winCandidates({ rules, moves, first, board: lastBoard }: Position, mark: Mark): CellIndex[] {
  const board = lastBoard.map((): Mark | null => null);
  for (const move of moves) if (move.mark === mark) board[move.cell] = mark;
  const marks = { rules: { ...rules, overlineWins: true, fouls: null }, board, first };
  return [...board.keys()].filter((cell) => lineThrough(marks, cell, mark));
}
