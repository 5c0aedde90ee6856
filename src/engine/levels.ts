import { cellsWith, pointOf, type CellIndex } from '../rules/board.js';
import { legalMoves, lineMadeBy, play, type Position } from '../rules/position.js';
import { other } from '../rules/rules.js';
import { SWAP2_STONES, type Take } from '../rules/swap2.js';
import { SeededRandom } from './seeded-random.js';

/** The levels that need no search, and so no worker thread. */
export type InstantLevel = 'random' | 'easy';

/** The computer's turn in swap2: its choice, if one is due, and the stones that it places. */
export interface Swap2Turn {
  take: Take | null;
  stones: CellIndex[];
}

export const DEFAULT_THINK_MS = 500;

export function chooseInstantly(position: Position, level: InstantLevel, seed: number): CellIndex {
  const random = new SeededRandom(seed, position.moves.length);
  return random.pick(level === 'random' ? legalMoves(position) : easyChoices(position));
}

/** A swap2 turn without search: places stones as the level would play them, and chooses at random. */
export function swap2Instantly(position: Position, level: InstantLevel, seed: number): Swap2Turn {
  const stonesUpTo = (count: number) => {
    let ahead = position;
    while (ahead.moves.length < count) ahead = play(ahead, chooseInstantly(ahead, level, seed));
    return ahead.moves.slice(position.moves.length).map(({ cell }) => cell);
  };
  const placed = position.moves.length;
  if (placed < SWAP2_STONES.opening) return { take: null, stones: stonesUpTo(SWAP2_STONES.opening) };
  const takes: Take[] = placed === SWAP2_STONES.opening ? ['black', 'white', 'placeTwo'] : ['black', 'white'];
  const take = new SeededRandom(seed, -placed).pick(takes);
  return { take, stones: take === 'placeTwo' ? stonesUpTo(SWAP2_STONES.extended) : [] };
}

/**
 * The moves of `easy`: a win, else a block, else a cell beside its own marks, so that it builds lines. A `horizon` of
 * 1 ply overlooks the block, and one of 0 the win too.
 */
export function easyChoices(position: Position, horizon = 2): CellIndex[] {
  const { rules, board, next } = position;
  const moves = legalMoves(position);
  for (const mark of [next, other(next)].slice(0, horizon)) {
    const wins = moves.filter((cell) => lineMadeBy(position, mark, cell));
    if (wins.length > 0) return wins;
  }
  const own = cellsWith(board, next);
  const anchors = (own.length > 0 ? own : cellsWith(board, other(next))).map((cell) => pointOf(rules, cell));
  const beside = moves.filter((cell) => {
    const { row, col } = pointOf(rules, cell);
    return anchors.some((anchor) => Math.abs(anchor.row - row) <= 1 && Math.abs(anchor.col - col) <= 1);
  });
  const choices = beside.length > 0 ? beside : moves;
  return rules.gravity ? likelyColumns(position, choices, horizon) : choices;
}

/**
 * With gravity people like the centre, so a column is listed more often the nearer it is. It takes a `horizon` of 3 to
 * notice that a mark lets the opponent win on top of it.
 */
function likelyColumns(position: Position, choices: CellIndex[], horizon: number): CellIndex[] {
  const { cols } = position.rules;
  const isSafe = (cell: CellIndex) =>
    horizon < 3 || cell < cols || !lineMadeBy(position, other(position.next), cell - cols);
  const safe = [choices, legalMoves(position)].map((cells) => cells.filter(isSafe)).find(({ length }) => length > 0);
  return (safe ?? choices).flatMap((cell) =>
    Array<CellIndex>(Math.min((cell % cols) + 1, cols - (cell % cols))).fill(cell),
  );
}
