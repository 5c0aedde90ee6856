import { MoveList } from '../search/move-list.js';
import { firstOf, type DropBoard } from './board.js';

const ABOVE_ALL = 1 << 19;

/** One list for each ply, made when a search first gets there. */
const lists: (MoveList | undefined)[] = [];

/** The `columns` of a node at `ply`, with `first` before all others. */
export function orderColumns(board: DropBoard, columns: number, first: number, ply: number): MoveList {
  const list = (lists[ply] ??= new MoveList());
  list.clear();
  for (let rest = columns; rest !== 0; rest &= rest - 1) {
    const col = firstOf(rest);
    list.add(col, col === first ? ABOVE_ALL : board.priorityOf(col));
  }
  return list;
}
