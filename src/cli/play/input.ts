import type { Game, MoveRequest } from '../../client/index.js';

/** What can be typed in place of a move, and what `help` says of it. */
export const COMMANDS = {
  hint: 'ask the computer for the best move',
  undo: 'take your last move back',
  draw: 'offer a draw, or accept one',
  resign: 'give this game up',
  help: 'show this list',
  quit: 'leave the program',
};

export type CommandName = keyof typeof COMMANDS;

const COLUMN = /^-?\d{1,9}$/;
const ROW_AND_COLUMN = /^(-?\d{1,9})\s*[\s,]\s*(-?\d{1,9})$/;
const LETTER_AND_ROW = /^([a-z])\s*(\d{1,9})$/;
const FIRST_LETTER = 'a'.charCodeAt(0);

/** Letter case makes no difference, nor do the full-width characters of an East Asian keyboard. */
export function normalise(line: string): string {
  return line.normalize('NFKC').toLowerCase().trim();
}

export function isCommand(word: string): word is CommandName {
  return Object.hasOwn(COMMANDS, word);
}

/** Reads `2 3`, `2,3` or `c2`, and with gravity a column alone. Column `a` is the first, and numbers are the board's. */
export function readMove(line: string, { origin, rules }: Pick<Game, 'origin' | 'rules'>): MoveRequest | null {
  if (rules.gravity && COLUMN.test(line)) return { col: Number(line) };
  const numbers = ROW_AND_COLUMN.exec(line);
  if (numbers) return { row: Number(numbers[1]), col: Number(numbers[2]) };
  const lettered = LETTER_AND_ROW.exec(line);
  return lettered && { row: Number(lettered[2]), col: lettered[1].charCodeAt(0) - FIRST_LETTER + origin };
}
