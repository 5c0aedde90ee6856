import { pointOf } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { InvalidRecord, quote, type GameTranscript, type RecordedMove } from './record.js';

/* `h8i9g7`: for each move a column letter and a row from 1, counted from the top left. */

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const SEPARATORS = /^[\s,;]+/;

export function writePos({ rules, moves }: Position): string {
  const points = moves.map(({ cell }) => pointOf(rules, cell));
  return points.map(({ row, col }) => `${LETTERS[col]}${row + 1}`).join('');
}

export function readPos(text: string): GameTranscript {
  const moves: RecordedMove[] = [];
  for (let rest = text.replace(SEPARATORS, ''); rest !== '';) {
    const number = moves.length + 1;
    const match = /^([a-z])\s*(\d+)/i.exec(rest);
    if (!match) {
      throw new InvalidRecord(
        `Move ${number} (${quote(rest)}) must be a column letter and a row number, such as h8. ` +
          'A psq record must start with its header, such as "Piskvorky 20x20, 11:11, 0".',
      );
    }
    const [move, letter, row] = match;
    moves.push({
      row: Number(row),
      col: LETTERS.indexOf(letter.toLowerCase()) + 1,
      source: `Move ${number} (${quote(move)})`,
    });
    rest = rest.slice(move.length).replace(SEPARATORS, '');
  }
  return { size: null, moves };
}
