import type { Point } from '../rules/board.js';
import { passAt } from './move-text.js';
import { InvalidRecord, TOO_MANY_MOVES, unreachable, type RecordedMove } from './record.js';
import { isMove, readPoint, type Field } from './sgf-field.js';

/* SGF's setup: `AB` and `AW` add stones, `AE` erases them, and `PL` names the side to move. */

/** Enough to erase the largest board, and then fill it. */
export const MOST_SETUP_POINTS = 2 * TOO_MANY_MOVES;

/**
 * The stones that `fields` leave on the board, black's and white's in turn. Moves among the fields count as stones.
 * `next` is the move or the `PL` that says whose turn it then is.
 */
export function readSetup(fields: Field[], next: Field | undefined): RecordedMove[] {
  const stones = [...stonesAfter(fields).values()];
  const [black, white] = [true, false].map((isBlack) => stones.filter((stone) => stone.isBlack === isBlack));
  const lead = black.length - white.length;
  const counts = `${black.length} black and ${white.length} white stones`;
  const { source } = fields[fields.length - 1];
  if (lead !== 0 && lead !== 1) throw unreachable(source, `${counts}, but black begins and the sides alternate`);
  if (next && isBlacks(next) !== (lead === 0)) {
    throw unreachable(source, `${counts}, so ${lead === 0 ? 'white' : 'black'} cannot be the side to move`);
  }
  return black.flatMap((stone, index) => [stone, ...white.slice(index, index + 1)]);
}

export function tooManyPoints({ source }: Field): InvalidRecord {
  return new InvalidRecord(`${source()} takes the setup past ${MOST_SETUP_POINTS} points; list each stone once.`);
}

function stonesAfter(fields: Field[]): Map<string, RecordedMove & { isBlack: boolean }> {
  const stones = new Map<string, RecordedMove & { isBlack: boolean }>();
  let count = 0;
  for (const field of fields) {
    const { name, source } = field;
    const points = pointsOf(field);
    count += points.length;
    if (count > MOST_SETUP_POINTS) throw tooManyPoints(field);
    for (const point of points) {
      const key = `${point.row},${point.col}`;
      if (isMove(field) && stones.has(key)) throw new InvalidRecord(`${source()} is on an occupied cell; correct it.`);
      if (name === 'AE') stones.delete(key);
      else stones.set(key, { ...point, source, isBlack: name.endsWith('B') });
    }
  }
  return stones;
}

/** The points of a value such as `hh`, or of the rectangle between two corners, `hh:jk`. */
function pointsOf({ value, source }: Field): Point[] {
  if (value === '') throw passAt(source());
  const [from, to = from, ...rest] = value.split(':').map((corner) => readPoint(corner.trim()));
  if (!from || !to || rest.length > 0) {
    throw new InvalidRecord(`${source()} must give points such as [hh], or ranges such as [hh:jk].`);
  }
  return between(from.row, to.row).flatMap((row) => between(from.col, to.col).map((col) => ({ row, col })));
}

function between(one: number, other: number): number[] {
  return Array.from({ length: Math.abs(one - other) + 1 }, (_, index) => Math.min(one, other) + index);
}

/** Old files write `PL[1]` for black, and `PL[2]` for white. */
function isBlacks(next: Field): boolean {
  if (isMove(next)) return next.name === 'B';
  if (/^(b|w|black|white|1|2)$/i.test(next.value)) return /^[b1]/i.test(next.value);
  throw new InvalidRecord(`${next.source()} must name the side to move, as PL[B] or PL[W].`);
}
