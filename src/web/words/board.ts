import type { Analysis, Cell, Game } from '../../client/index.js';
import { hasStones, isLegal, isSameCell, markAt, type Look, type Scene } from '../model/scene.js';

export const FOUL_NAMES: Record<Game['forbidden'][number]['foul'], string> = {
  overline: 'overline',
  doubleFour: 'double four',
  doubleThree: 'double three',
};

/** With stones, rows count from 1 whatever the game's origin, as they do in a record. */
export function rowLabel(look: Look, row: number): string {
  return String(hasStones(look) ? row - look.origin + 1 : row);
}

export function columnLabel(look: Look, col: number): string {
  return hasStones(look) ? 'abcdefghijklmnopqrstuvwxyz'[col - look.origin] : String(col);
}

export function nameOfCell(look: Look, cell: Cell): string {
  return hasStones(look) ? shortPlaceOf(look, cell) : `row ${cell.row}, column ${cell.col}`;
}

/** Names a move. With gravity, its column says all. */
export function placeOf(look: Look, cell: Cell): string {
  return look.rules.gravity ? `column ${cell.col}` : nameOfCell(look, cell);
}

/** Names a move briefly, for a list. */
export function shortPlaceOf(look: Look, { row, col }: Cell): string {
  if (look.rules.gravity) return String(col);
  return hasStones(look) ? columnLabel(look, col) + rowLabel(look, row) : `${row}, ${col}`;
}

export function describeVerdict({ value, plies }: Pick<Analysis, 'value' | 'plies'>): string {
  return plies === null ? value : `${value} in ${plies}`;
}

export function describeHint(look: Look, hint: Analysis): string {
  const verdict = hint.value === 'unknown' ? '' : `: a ${describeVerdict(hint)}`;
  const unit = hint.moves.some(({ plies }) => plies !== null) ? " Counts include both sides' moves." : '';
  return `Best is ${placeOf(look, hint.best)}${verdict}.${unit}`;
}

/** Why a cell cannot be played, or '', from the game's own data, which saves a request. */
export function whyUnplayable(
  game: Pick<Scene, 'rules' | 'origin' | 'board' | 'legal' | 'forbidden'>,
  cell: Cell,
): string {
  if (isLegal(game, cell)) return '';
  const forbidden = game.forbidden.find((other) => isSameCell(cell, other));
  const foul = forbidden?.foul;
  if (foul) return `Black may not play there: it would make ${foul === 'overline' ? 'an' : 'a'} ${FOUL_NAMES[foul]}.`;
  if (!markAt(game, cell))
    return forbidden ? 'Black may not play there: it is a foul.' : 'That cell cannot be played now.';
  return game.rules.gravity ? 'That column is full.' : 'That cell is taken.';
}
