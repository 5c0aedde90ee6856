import type { Game, Puzzle, Query } from './types.js';

export interface PictureOptions extends Pick<NonNullable<Query<'getPositionPng'>>, 'ply' | 'coordinates' | 'width'> {
  /** The default is `png`, which chat platforms show. */
  format?: 'png' | 'svg';
}

const COLUMNS = 'abcdefghijklmnopqrstuvwxyz';

/** The query with which the server draws a position without reading a game. */
export function positionQuery(source: Game | Puzzle): Record<string, unknown> {
  const { variant, first, moves } = source;
  const { rules, origin } = 'rules' in source ? source : { rules: {}, origin: 1 };
  const ownRules = Object.entries(variant === null ? rules : {}).map(
    ([name, value]) => [`rules.${name}`, value] as const,
  );
  const pos = moves.map(({ row, col }) => `${COLUMNS[col - origin]}${row - origin + 1}`).join('');
  return { variant, ...Object.fromEntries(ownRules), first, origin, moves: pos };
}
