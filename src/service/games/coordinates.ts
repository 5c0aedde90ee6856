import { positionOf, type MovesPlayed } from '../../game/game.js';
import { markOf } from '../../game/turns.js';
import { cellOrOffBoard, pointOf, type CellIndex, type Point } from '../../rules/board.js';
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

export function toCell({ rules, origin }: Grid, { row, col }: Point): CellIndex {
  return cellOrOffBoard(rules, row - origin, col - origin);
}

/** Why a move is illegal, as the rest of a sentence that starts "The move". */
export function describeFault({ rules, origin }: Grid, { row, col }: Point, { reason }: IllegalMove): string {
  const range = (count: number) => `from ${origin} to ${count - 1 + origin}`;
  const foul = (shape: string) => `is a foul for black (${reason}): it makes ${shape}; choose another cell`;
  const complaints: Record<Illegality, string> = {
    'game-over': 'comes after the end of the game; leave it out',
    'out-of-bounds': `is off the board; row must be ${range(rules.rows)} and col ${range(rules.cols)}`,
    'cell-occupied': 'is on an occupied cell; choose an empty one',
    overline: foul('six or more in a row'),
    doubleFour: foul('two fours'),
    doubleThree: foul('two open threes'),
  };
  return `at row ${row}, col ${col} ${complaints[reason]}`;
}

/** The position after a request's moves. `path` names the field that holds them, for error messages. */
export function playOpening(grid: Grid, first: Mark, moves: readonly MoveRequest[], path = 'moves'): Position {
  const stray = moves.findIndex(({ mark }, index) => mark !== undefined && mark !== markOf({ first }, index));
  if (stray >= 0) {
    const complaint = `must be "${markOf({ first }, stray)}", since moves alternate from first, which is "${first}"`;
    throw invalidRequest(fieldError(`${path}/${stray}/mark`, complaint));
  }
  try {
    return playAll(
      startPosition(grid.rules, first),
      moves.map((point) => toCell(grid, point)),
    );
  } catch (error) {
    if (!(error instanceof IllegalMove)) throw error;
    throw invalidRequest(fieldError(`${path}/${error.index}`, describeFault(grid, moves[error.index], error)));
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
