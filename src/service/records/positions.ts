import { readPos } from '../../formats/pos.js';
import { InvalidRecord, type RecordedMove } from '../../formats/record.js';
import type { Position } from '../../rules/position.js';
import type { Mark } from '../../rules/rules.js';
import { playOpening, positionAt } from '../games/coordinates.js';
import type { BoardRequest } from '../games/requests.js';
import { rulesFrom } from '../games/settings.js';
import { invalidRequest } from '../refusal.js';

interface PositionRequest extends BoardRequest {
  /** The moves as `pos` text. */
  moves?: string;
  first?: Mark;
  ply?: number;
}

/** The position that a URL describes, with no stored game. */
export function positionFromPos(request: PositionRequest): Position {
  const { moves: text = '', first = '*', ply } = request;
  const rules = rulesFrom(request);
  const { moves } = playOpening({ rules, origin: 1 }, first, movesIn(text));
  return positionAt({ settings: { rules }, first, moves: moves.map(({ cell }) => cell) }, ply);
}

function movesIn(text: string): RecordedMove[] {
  try {
    return readPos(text).moves;
  } catch (error) {
    throw error instanceof InvalidRecord ? invalidRequest({ pointer: '#/moves', detail: error.message }) : error;
  }
}
