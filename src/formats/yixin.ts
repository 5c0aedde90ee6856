import { checkChoice } from './collection.js';
import { linesOf } from './lines.js';
import { checkSize, InvalidRecord, type Transcript } from './record.js';

/* Yixin's .sav: a line each for the rows, the columns and the number of moves, then `row col` from 0 for each move. */

const MOVE = /^(\d+)\s+(\d+)$/;

export function isYixin(text: string): boolean {
  return /^(\d+ *[\r\n]\s*){2}\d+ *([\r\n]|$)/.test(text.trimStart().slice(0, 100));
}

export function readYixin(text: string, game?: number): Transcript {
  checkChoice(1, game);
  const [rows, cols, count, ...lines] = linesOf(text, { start: 0, end: text.length });
  const size = checkSize({ rows: Number(rows.text), cols: Number(cols.text) }, () => "The start of Yixin's .sav");
  const moves = lines.map(({ text, source }) => {
    const match = MOVE.exec(text);
    if (!match) throw new InvalidRecord(`${source()} must be a move of Yixin's .sav: a row and a column, such as 7 7.`);
    return { row: Number(match[1]) + 1, col: Number(match[2]) + 1, source };
  });
  if (moves.length !== Number(count.text)) {
    throw new InvalidRecord(
      `${count.source()} of Yixin's .sav must count its moves; correct it, or send the whole record.`,
    );
  }
  return { moves, rowsFrom: 'top', size };
}
