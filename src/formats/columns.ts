import { pointOf } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { VARIANTS } from '../rules/variants.js';
import { checkChoice } from './collection.js';
import { scoreAt } from './move-text.js';
import { InvalidRecord, quote, type ReadOptions, type Transcript } from './record.js';

/* Connect four's usual notation, `4453`: a digit for the column of each move. */

export const MOST_COLUMNS = 9;

/** Far more than the longest game needs. Only this much is read, which bounds the cost. */
const LONGEST_LINE = 2000;
/** The address of a position at an online solver. */
const ADDRESS = /^\S*[?&]pos=([^&#\s]*)\S*$/;
const DIGITS_AND_SEPARATORS = /^\d[\d \t,;.:|/_+\-–—、½]*$/;
/** A result such as `1-0`, or a solver's score: a number with a sign, or one after a run of digits. */
const SCORE = /(?:\d\d[ \t,;]+\d+|\d[ \t,;]+[+-]\d+|\d\s+(?:1-0|0-1|1\/2-1\/2|½-½))$/;

/** A solver's file. A `.sav` begins with lines of digits too, but of at most two. */
const GAME_ON_EACH_LINE = /^\d{3,}( -?\d+)?\s*\n\d/;
/** Such as `2,2, 1,1`, where only the spaces tell rows and columns from a list. */
const PAIRS = /^(?:\d([^\d\s])\d\1\s+)+\d\S\d$/;

export function writeColumns({ rules, moves }: Position): string {
  return moves.map(({ cell }) => pointOf(rules, cell).col + 1).join('');
}

/** The line of digits that a text holds, or null if it is another kind of record. */
export function columnsIn(text: string): string | null {
  // Full-width digits, as East Asian keyboards type them, count too.
  const line = text
    .trim()
    .slice(0, LONGEST_LINE)
    .replace(/[\u3000\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'));
  const inAddress = ADDRESS.exec(line)?.[1];
  if (inAddress !== undefined) return inAddress;
  if (GAME_ON_EACH_LINE.test(line))
    throw new InvalidRecord('The record has several lines of columns; import one line.');
  // A result alone is a game of no moves in `pos`.
  if (!DIGITS_AND_SEPARATORS.test(line) || scoreAt(line)?.length === line.length) return null;
  if (text.trim().length <= LONGEST_LINE) return line;
  throw new InvalidRecord(
    `The record has over ${LONGEST_LINE} characters, which is more than any list of columns needs.`,
  );
}

export function readColumns(line: string, { game, columnsFrom = 1 }: ReadOptions): Transcript {
  checkChoice(1, game);
  const moves = digitsIn(line).map((digit, index) => {
    const source = () => `Move ${index + 1} (${quote(digit)})`;
    if (Number(digit) >= columnsFrom) return { col: Number(digit) - columnsFrom + 1, source };
    throw new InvalidRecord(
      `${source()} is no column, since they count from 1; if they count from 0, give columnsFrom=0.`,
    );
  });
  return { moves, rules: VARIANTS.connect4.rules };
}

function digitsIn(line: string): string[] {
  if (/^\d*$/.test(line)) return Array.from(line);
  const groups = line.match(/\d+/g) ?? [];
  const separators = new Set(line.match(/(?<=\d)\D+(?=\d)/g)?.map((separator) => separator.trim()));
  const isMixed = separators.size > 1 || PAIRS.test(line);
  const isSeparated = !isMixed && groups.every((group) => group.length === 1);
  const refusal = (complaint: string) => new InvalidRecord(`The record ${quote(line)} ${complaint}.`);
  if (!DIGITS_AND_SEPARATORS.test(line)) throw refusal('must be a digit for the column of each move, such as 4453');
  if (isSeparated && !/[ \t,;][+-]\d$/.test(line)) return groups;
  if (SCORE.test(line)) throw refusal('seems to have a score after its columns; remove the score');
  if (!isMixed) throw refusal('has separators between only some of its columns; put one between all, or none');
  throw refusal('mixes separators, so it may be rows and columns; write columns as 4453, or cells as b2 a1');
}
