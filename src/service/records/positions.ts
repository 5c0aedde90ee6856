import { columnsIn, readColumns } from '../../formats/columns.js';
import { readPos } from '../../formats/pos.js';
import { InvalidRecord } from '../../formats/record.js';
import type { Position } from '../../rules/position.js';
import type { Mark, Rules } from '../../rules/rules.js';
import { playOpening, positionAt } from '../games/coordinates.js';
import type { BoardRequest, MoveRequest } from '../games/requests.js';
import { rulesFrom } from '../games/settings.js';
import { invalidRequest } from '../refusal.js';

interface PositionRequest extends BoardRequest {
  /** The moves as `pos` text or, with gravity, as columns. */
  moves?: string;
  first?: Mark;
  ply?: number;
}

/** The position that a URL describes, with no stored game. */
export function positionFromPos(request: PositionRequest): Position {
  const { moves: text = '', first = '*', ply } = request;
  const rules = rulesFrom(request);
  const { moves } = playOpening({ rules, origin: 1 }, first, movesIn(text, rules));
  return positionAt({ settings: { rules }, first, moves: moves.map(({ cell }) => cell) }, ply);
}

function movesIn(text: string, { gravity }: Rules): MoveRequest[] {
  try {
    const columns = gravity ? columnsIn(text) : null;
    return (columns === null ? readPos(text) : readColumns(columns, {})).moves;
  } catch (error) {
    throw error instanceof InvalidRecord ? invalidRequest({ pointer: '#/moves', detail: error.message }) : error;
  }
}
