import type { CellIndex } from '../rules/board.js';
import { lineThrough } from '../rules/lines.js';
import { drawnIfStuck, type Position } from '../rules/position.js';
import { cellCount, type Mark, type Rules } from '../rules/rules.js';
import { parseCell, quoted } from './protocol.js';

/** A known command that cannot be carried out. The manager gets `ERROR` and the message. */
export class BadCommand extends Error {}

export const OWN: Mark = '*';
export const THEIRS: Mark = '#';

/** A stone on the board. Stones are not kept as a game, since a manager may add or remove any in any order. */
export interface Stone {
  cell: CellIndex;
  mark: Mark;
}

/** The cell that `x,y` names, which must be on the board. */
export function requireCell(rules: Rules, text: string): CellIndex {
  const cell = parseCell(rules, text);
  if (cell !== null) return cell;
  throw new BadCommand(`${quoted(text)} is not a cell: give x,y from 0,0 to ${rules.cols - 1},${rules.rows - 1}`);
}

/** Returns `stones` plus one more, on the free cell that `x,y` names. */
export function withStone(rules: Rules, stones: readonly Stone[], text: string, mark: Mark): Stone[] {
  const cell = requireCell(rules, text);
  if (stones.some((stone) => stone.cell === cell)) throw new BadCommand(`${quoted(text)} already has a stone`);
  return [...stones, { cell, mark }];
}

/** The position in which `next` is to move, which must not be finished. */
export function positionOf(rules: Rules, stones: readonly Stone[], next: Mark): Position {
  const board = new Array<Mark | null>(cellCount(rules)).fill(null);
  for (const { cell, mark } of stones) board[cell] = mark;
  const moves = stones.map((stone) => ({ ...stone, removed: null }));
  // The first stone is black's. Only renju depends on that, and there stones come in the order of play.
  const position = drawnIfStuck({ rules, board, moves, first: stones.at(0)?.mark ?? next, next, result: null });
  if (stones.some(({ cell, mark }) => lineThrough(position, cell, mark))) {
    throw new BadCommand('the game is over: there are five in a row');
  }
  if (position.result) throw new BadCommand('the game is over: no cell is left to play');
  return position;
}
