import { positionOf, type MovesPlayed } from '../../game/game.js';
import { markOf } from '../../game/turns.js';
import { cellOrOffBoard, landingCell, pointOf, type CellIndex, type Point } from '../../rules/board.js';
import { IllegalMove, playAll, startPosition, type Illegality, type Position } from '../../rules/position.js';
import type { Mark, Rules } from '../../rules/rules.js';
import { fieldError, invalidRequest } from '../refusal.js';
import type { MoveRequest } from './requests.js';

/** How a client counts the cells of a board. The rules and the engine count from 0, so `origin` is applied here. */
export interface Grid {
  rules: Rules;
  origin: 0 | 1;
}

export function toPoint({ rules, origin }: Grid, cell: CellIndex): Point {
  const { row, col } = pointOf(rules, cell);
  return { row: row + origin, col: col + origin };
}

/** The cell of a move that follows the `earlier` ones. `path` is the prefix of its fields, for error messages. */
export function toCell(
  { rules, origin }: Grid,
  { row, col }: MoveRequest,
  earlier: readonly CellIndex[],
  path = '',
): CellIndex {
  if (row !== undefined) return cellOrOffBoard(rules, row - origin, col - origin);
  if (rules.gravity) return landingCell(rules, earlier, col - origin);
  throw invalidRequest(fieldError(`${path}row`, 'is required and must be a whole number on the board'));
}

/** Why a move is illegal after the `earlier` ones, as the rest of a sentence that starts "The move". */
export function describeFault(
  grid: Grid,
  { row, col }: MoveRequest,
  earlier: readonly CellIndex[],
  reason: Illegality,
): string {
  const { rules, origin } = grid;
  const range = (count: number) => `from ${origin} to ${count - 1 + origin}`;
  const foul = (shape: string) => `is a foul for black (${reason}): it makes ${shape}; choose another cell`;
  const landing = toPoint(grid, landingCell(rules, earlier, col - origin));
  const complaints: Record<Illegality, string> = {
    'game-over': 'comes after the end of the game; leave it out',
    'out-of-bounds':
      row === undefined
        ? `is off the board; col must be ${range(rules.cols)}`
        : `is off the board; row must be ${range(rules.rows)} and col ${range(rules.cols)}`,
    'cell-occupied':
      row === undefined ? 'is in a full column; choose another' : 'is on an occupied cell; choose an empty one',
    floating: `would fall to row ${landing.row}; give that row, or leave row out`,
    overline: foul('six or more in a row'),
    doubleFour: foul('two fours'),
    doubleThree: foul('two open threes'),
  };
  return `at ${row === undefined ? '' : `row ${row}, `}col ${col} ${complaints[reason]}`;
}

/** The position after a request's moves. `path` names the field that holds them, for error messages. */
export function playOpening(grid: Grid, first: Mark, moves: readonly MoveRequest[], path = 'moves'): Position {
  return playOn(grid, startPosition(grid.rules, first), moves, path);
}

/** As `playOpening`, from any position. */
export function playOn(grid: Grid, start: Position, moves: readonly MoveRequest[], path = 'moves'): Position {
  const first = start.next;
  const stray = moves.findIndex(({ mark }, index) => mark !== undefined && mark !== markOf({ first }, index));
  if (stray >= 0) {
    const complaint = `must be "${markOf({ first }, stray)}", since moves alternate from the first, which is "${first}"`;
    throw invalidRequest(fieldError(`${path}/${stray}/mark`, complaint));
  }
  const cells = start.moves.map(({ cell }) => cell);
  for (const [index, move] of moves.entries()) cells.push(toCell(grid, move, cells, `${path}/${index}/`));
  try {
    return playAll(start, cells.slice(start.moves.length));
  } catch (error) {
    if (!(error instanceof IllegalMove)) throw error;
    const { index, reason } = error;
    const earlier = cells.slice(0, start.moves.length + index);
    throw invalidRequest(fieldError(`${path}/${index}`, describeFault(grid, moves[index], earlier, reason)));
  }
}

/** The position after the first `ply` moves of a game, or after all. */
export function positionAt(game: MovesPlayed, ply = game.moves.length): Position {
  if (ply > game.moves.length) {
    throw invalidRequest(
      fieldError('ply', `must be from 0 to ${game.moves.length}, the number of moves, but is ${ply}`),
    );
  }
  return positionOf({ ...game, moves: game.moves.slice(0, ply) });
}
