import { expect } from 'vitest';
import { InvalidRecord } from '../../src/formats/record.js';
import { pointOf } from '../../src/rules/board.js';
import { statusOf } from '../../src/rules/position.js';
import { variantOf } from '../../src/rules/variants.js';
import { readRecord } from '../../src/service/records/reading.js';

export function fileOf(record) {
  const bytes = Buffer.from(record);
  return { bytes, text: new TextDecoder().decode(bytes) };
}

/** What a record reads as, without a server. `moves` are `[row, col]` from 1. */
export function read(record, options) {
  const { position, ending } = readRecord(fileOf(record), options);
  const { rules, first } = position;
  const moves = position.moves.map(({ cell }) => pointOf(rules, cell)).map(({ row, col }) => [row + 1, col + 1]);
  return { variant: variantOf(rules), rules, first, moves, onBoard: statusOf(position), ending };
}

/** The message with which a record is refused. */
export function refusalOf(record, options) {
  let refusal;
  try {
    read(record, options);
  } catch (error) {
    refusal = error;
  }
  expect(refusal).toBeInstanceOf(InvalidRecord);
  return refusal.message;
}

/** Black's sixth stone, move 11, joins three and two into six in a row. */
export const OVERLINE = 'a1 a3 b1 c3 c1 e3 e1 g3 f1 i3 d1';
/** Black's five, move 9, has white at both ends. White makes five with move 14. */
export const BLOCKED_FIVE = 'b1 a1 c1 g1 d1 a5 e1 b5 f1 c5 a9 d5 c9 e5';
/** Move 9 makes two open threes. */
export const DOUBLE_THREE = 'h8 a1 i8 a3 j9 a5 j10 a7 j8';

const pointsOf = (pos) => pos.split(' ').map((move) => [move.charCodeAt(0) - 96, Number(move.slice(1))]);

export function asPsq(pos, notes = '') {
  const lines = pointsOf(pos).map(([col, row]) => `${col},${row},0\n`);
  return `Piskvorky 15x15, 11:11, 0\n${lines.join('')}${notes}`;
}

export function asSgf(pos, root = '') {
  const nodes = pointsOf(pos).map(
    ([col, row], index) => `;${'BW'[index % 2]}[${String.fromCharCode(96 + col, 96 + row)}]`,
  );
  return `(;${root}${nodes.join('')})`;
}
