import { cellsWith, pointOf, type CellIndex } from '../rules/board.js';
import type { Level } from '../rules/level.js';
import { legalMoves, lineMadeBy, type Position } from '../rules/position.js';
import { other } from '../rules/rules.js';
import { Dice } from './dice.js';

/** The levels that need no search, and so no worker. */
export type InstantLevel = 'random' | 'easy';

export const DEFAULT_THINK_MS = 500;

export function isInstant(level: Level): level is InstantLevel {
  return level === 'random' || level === 'easy';
}

export function chooseInstantly(position: Position, level: InstantLevel, seed: number): CellIndex {
  const dice = new Dice(seed, position.moves.length);
  const moves = legalMoves(position);
  return dice.pick(level === 'random' ? moves : easyChoices(position, moves));
}

/** A win, else a block, else a cell beside a mark of its own, so that a large board gets a game too. */
function easyChoices(position: Position, moves: CellIndex[]): CellIndex[] {
  const { rules, board, next } = position;
  for (const mark of [next, other(next)]) {
    const wins = moves.filter((cell) => lineMadeBy(position, mark, cell));
    if (wins.length > 0) return wins;
  }
  const own = cellsWith(board, next);
  const anchors = (own.length > 0 ? own : cellsWith(board, other(next))).map((cell) => pointOf(rules, cell));
  const beside = moves.filter((cell) => {
    const { row, col } = pointOf(rules, cell);
    return anchors.some((anchor) => Math.abs(anchor.row - row) <= 1 && Math.abs(anchor.col - col) <= 1);
  });
  return beside.length > 0 ? beside : moves;
}
