import type { Point } from '../rules/board.js';
import { LETTERS, lineAt } from './record.js';
import type { Property } from './sgf-syntax.js';

/** One value of an SGF property, without its escapes. */
export interface Field {
  name: string;
  value: string;
  source: () => string;
}

/** Property values are cut to this length, which no value that is used exceeds. */
const LONGEST_VALUE = 200;

export function fieldOf({ name, value, index }: Property, text: string): Field {
  return {
    name,
    // Unescaping is slow, and in a huge record most values are never looked at.
    get value() {
      return value
        .slice(0, LONGEST_VALUE)
        .replace(/\\(?:\r\n?|\n|(.))/g, '$1')
        .trim();
    },
    source: () => lineAt(text, index),
  };
}

export function isMove({ name }: Field): boolean {
  return name === 'B' || name === 'W';
}

/** The point that a column letter and a row letter name, counted from 1, or null. */
export function readPoint(value: string): Point | null {
  return /^[a-z]{2}$/.test(value) ? { col: LETTERS.indexOf(value[0]) + 1, row: LETTERS.indexOf(value[1]) + 1 } : null;
}
