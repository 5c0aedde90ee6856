import type { CellIndex } from '../../rules/board.js';
import { lineThrough } from '../../rules/lines.js';
import { whyIllegal, lineMadeBy, type Position } from '../../rules/position.js';
import type { Mark } from '../../rules/rules.js';
import { decided } from '../verdict.js';
import { guess, scoreOf, type Finding } from './findings.js';

/** Judges the positions of a game for which there is no time to search, in some microseconds each. */
export class QuickCheck {
  private readonly cellsToCheck = new Map<Mark, CellIndex[]>();

  constructor(private readonly game: Position) {}

  /** Guesses the best move: an immediate win, else the cell that refutes the played move, else the played move. */
  at(position: Position, played: Finding): Finding {
    const { board, next } = position;
    const win = this.everWinning(next).find((cell) => board[cell] === null && lineMadeBy(position, next, cell));
    if (win !== undefined) return { ...decided(win, 1), line: [win], depth: 1 };
    const answer = played.value === 'loss' ? played.line.at(1) : undefined;
    const canBlock = answer !== undefined && !whyIllegal(position, answer);
    return guess(canBlock ? answer : played.cell, scoreOf(played));
  }

  /** The only cells where `mark` could ever win: those that make a line with all its marks of the whole game. */
  private everWinning(mark: Mark): CellIndex[] {
    let cells = this.cellsToCheck.get(mark);
    if (!cells) {
      const { rules, moves, first } = this.game;
      const board = this.game.board.map((): Mark | null => null);
      for (const move of moves) if (move.mark === mark) board[move.cell] = mark;
      const marks = { rules: { ...rules, overlineWins: true, fouls: null }, board, first };
      cells = [...board.keys()].filter((cell) => lineThrough(marks, cell, mark));
      this.cellsToCheck.set(mark, cells);
    }
    return cells;
  }
}
