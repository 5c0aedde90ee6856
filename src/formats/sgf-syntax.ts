import { checkChoice } from './collection.js';
import { InvalidRecord, lineAt, matchAt } from './record.js';

/*
 * The grammar of SGF: a game is a tree `(;A[1];B[2][3](;C[4])(;D[5]))` of nodes, each with properties, followed by its
 * variations. The main line takes the first variation at every fork, so it is all that stands before the first `)`.
 * That needs no tree and no recursion: one pass and a count of open brackets, however deep a file nests.
 */

export interface Property {
  name: string;
  /** As written, with its backslashes. */
  value: string;
  /** Where in the text its name starts. */
  index: number;
}

/** The names of the properties to keep, each with its maximum count. */
export type Wanted = Record<string, number>;

const codeOf = (character: string) => character.charCodeAt(0);
const [OPEN_TREE, CLOSE_TREE, NODE, OPEN_VALUE, CLOSE_VALUE, ESCAPE] = Array.from('();[]\\', codeOf);
const [UPPER_A, UPPER_Z, LOWER_A, LOWER_Z, ZERO, NINE] = Array.from('AZaz09', codeOf);
const [SPACE, NO_BREAK_SPACE] = Array.from(' \u00a0', codeOf);

const GAME_START = /\(\s*;/g;
/** Text between games, such as mail headers, is allowed, but `)` or `[` there means that a game closed too early. */
const PART_OF_GAME = /[()[]/g;

export function isSgf(text: string): boolean {
  return matchAt(GAME_START, text, 0) !== null;
}

/** The wanted properties of one game's main line, in their order. The grammar of the whole file is checked. */
export function mainLineOf(text: string, wanted: Wanted, game?: number): Property[] {
  const mainLine = new MainLine(text, wanted);
  let count = 0;
  for (let index = matchAt(GAME_START, text, 0)?.index ?? -1; index >= 0;) {
    index = nextGame(text, scanGame(text, index, ++count === (game ?? 1) ? mainLine : null));
  }
  checkChoice(count, game);
  return mainLine.properties;
}

function nextGame(text: string, from: number): number {
  PART_OF_GAME.lastIndex = from;
  if (!PART_OF_GAME.test(text)) return -1;
  const index = PART_OF_GAME.lastIndex - 1;
  if (text.charCodeAt(index) === OPEN_TREE) return index;
  throw new InvalidRecord(`${lineAt(text, index)} comes after the ")" that closes the game; remove one of the two.`);
}

/** The kind of the last token, which decides what may follow. */
type Last = 'treeStart' | 'treeEnd' | 'node' | 'name' | 'value';

/** Checks the game whose `(` is at `start`, and returns the index after its `)`. */
function scanGame(text: string, start: number, mainLine: MainLine | null): number {
  let depth = 1;
  let last: Last = 'treeStart';
  let nameAt = start;
  let name = 0;
  let hasDigit = false;
  for (let index = start + 1; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const isInNode: boolean = last === 'node' || last === 'value';
    if (isSpace(code)) continue;

    if ((isLetter(code) || isDigit(code)) && (isInNode || last === 'name')) {
      if (last !== 'name') {
        nameAt = index;
        name = 0;
        hasDigit = false;
      }
      if (isDigit(code)) hasDigit = true;
      else name = withLetter(name, code);
      last = 'name';
    } else if (code === OPEN_VALUE && (last === 'name' || last === 'value') && name !== 0) {
      // `5A` is passed over, but passing over `1B` would lose a move.
      if (hasDigit && mainLine?.wants(name)) throw new InvalidRecord(`${lineAt(text, nameAt)} ${A_PROPERTY}.`);
      const end = endOfValue(text, index);
      mainLine?.add(name, nameAt, index + 1, end);
      index = end;
      last = 'value';
    } else if (code === NODE && (isInNode || last === 'treeStart')) {
      last = 'node';
    } else if (code === OPEN_TREE && (isInNode || last === 'treeEnd')) {
      depth++;
      last = 'treeStart';
    } else if (code === CLOSE_TREE && (isInNode || last === 'treeEnd')) {
      if (--depth === 0) return index + 1;
      mainLine = null;
      last = 'treeEnd';
    } else {
      throw new InvalidRecord(`${lineAt(text, last === 'name' ? nameAt : index)} ${EXPECTED[last]}.`);
    }
  }
  throw new InvalidRecord(`${lineAt(text, start)} starts a game that no ")" closes; send the whole record.`);
}

const A_PROPERTY = 'must be a property, with a name in capitals and a value in square brackets, such as B[hh]';
const EXPECTED: Record<Last, string> = {
  treeStart: 'must start with ";", since it follows a "("',
  treeEnd: 'must start with "(" or ")", since it follows a variation',
  node: A_PROPERTY,
  name: A_PROPERTY,
  value: `${A_PROPERTY}; a "]" within a value is written "\\]"`,
};

function endOfValue(text: string, start: number): number {
  for (let index = start + 1; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === CLOSE_VALUE) return index;
    if (code === ESCAPE) index++;
  }
  throw new InvalidRecord(`${lineAt(text, start)} starts a value that no "]" closes; send the whole record.`);
}

function isLetter(code: number): boolean {
  return (code >= UPPER_A && code <= UPPER_Z) || (code >= LOWER_A && code <= LOWER_Z);
}

function isDigit(code: number): boolean {
  return code >= ZERO && code <= NINE;
}

function isSpace(code: number): boolean {
  return code <= SPACE || code === NO_BREAK_SPACE;
}

/** Property names are encoded as base-27 numbers, to avoid a string for each in a huge file. */
const BASE = 27;
/** The code for every property name of over four letters, none of which is needed. */
const OTHER_NAME = BASE ** 4;

/** Appends a letter to a name's code. Lower case is skipped, since old files write `SiZe` for `SZ`. */
function withLetter(name: number, code: number): number {
  return code > UPPER_Z ? name : Math.min(name * BASE + code - UPPER_A + 1, OTHER_NAME);
}

class MainLine {
  readonly properties: Property[] = [];
  private readonly room = new Map<number, { name: string; left: number }>();

  constructor(
    private readonly text: string,
    wanted: Wanted,
  ) {
    for (const [name, left] of Object.entries(wanted)) {
      this.room.set(Array.from(name, codeOf).reduce(withLetter, 0), { name, left });
    }
  }

  wants(name: number): boolean {
    return this.room.has(name);
  }

  add(name: number, index: number, valueStart: number, valueEnd: number): void {
    const room = this.room.get(name);
    if (!room || room.left === 0) return;
    room.left--;
    this.properties.push({ name: room.name, value: this.text.slice(valueStart, valueEnd), index });
  }
}
