import { InvalidRecord, LETTERS, matchAt, quote, TOO_MANY_MOVES, type Colour, type RecordedMove } from './record.js';

/* Moves written as text, `h8i9g7` or `1. h8 i9 2. g7 1-0`, as pos and PlayOK both have them. */

/** The result for the side named first: `1-0`, `0-1` or `1/2-1/2`. */
export type Score = 'won' | 'lost' | 'drawn';

/** One turn in move text: a move, or in PlayOK a swap2 choice or `--` for a turn without a stone. */
export type Turn =
  { kind: 'move'; move: RecordedMove } | { kind: Colour | 'blank'; /** For a message. */ source: () => string };

export interface MoveText {
  turns: Turn[];
  score: Score | null;
}

/** Chinese and Japanese keyboards type a full-width twin of each ASCII character. */
const FULL_WIDTH = /[\uff01-\uff5e]/g;
/** Converting full-width text is slow, so only this much of it is converted: far more than the longest game needs. */
const MAX_CONVERTED = 32_768;
const toAscii = (wide: string) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0);

/** What may separate two moves. That includes one dash, but not `--`, which is a turn without a stone. */
const SEPARATORS = /[\s,;_、。\u200b]*(?:[-–—](?!-)\s*)?/y;
const LONGEST_TOKEN = 100;

const MOVE = /^([a-z])\s*(\d+)/i;
const MOVE_NUMBER = /^(\d+)(?:\s*[.):、。]+|(?=\s+[a-z]))/i;
const CHOICE = /^(black|white)\b/i;
const BLANK = /^--/;
/** `*` is the score of a game that goes on. */
const SCORE = /^(?:(1\/2|½|0\.5|1|0)\s*[-–:]\s*(1\/2|½|0\.5|1|0)(?!\d)|\*)/;

/** The score that `text` starts with, and how many characters it has. */
export function scoreAt(text: string): { score: Score | null; length: number } | null {
  const match = SCORE.exec(text);
  if (!match) return null;
  const [{ length }, ...points] = match;
  if (length === 1) return { score: null, length };
  const [first, second] = points.map((each) => (each.length === 1 && each !== '½' ? Number(each) : 0.5));
  if (first + second !== 1) return null;
  return { score: first === second ? 'drawn' : first > second ? 'won' : 'lost', length };
}

export function readMoveText(text: string): MoveText {
  const converted = text.slice(0, MAX_CONVERTED).replace(FULL_WIDTH, toAscii);
  return new MoveTextReader(converted + text.slice(MAX_CONVERTED)).read();
}

class MoveTextReader {
  private readonly turns: Turn[] = [];
  private moveCount = 0;
  private index = 0;
  /** The text from `index` on, as far as one token can reach. */
  private ahead = '';

  constructor(private readonly text: string) {
    this.skip(0);
  }

  read(): MoveText {
    const { turns } = this;
    let isNumbered = false;
    // Turns get a higher cap than moves, since swap2 adds a few that place no stone.
    while (this.ahead !== '' && this.moveCount < TOO_MANY_MOVES && turns.length < 2 * TOO_MANY_MOVES) {
      const closing = scoreAt(this.ahead);
      if (closing) {
        this.skip(closing.length);
        this.requireEnd();
        return { turns, score: closing.score };
      }
      isNumbered = !isNumbered && this.skipMoveNumber();
      if (!isNumbered) turns.push(this.readTurn());
    }
    return { turns, score: null };
  }

  private readTurn(): Turn {
    const move = MOVE.exec(this.ahead);
    const token = (move ?? CHOICE.exec(this.ahead) ?? BLANK.exec(this.ahead))?.[0];
    if (token === undefined) throw this.notAMove();
    const number = this.moveCount + 1;
    const source = () => `Move ${number} (${quote(token)})`;
    this.skip(token.length);
    if (!move) return { kind: token === '--' ? 'blank' : (token.toLowerCase() as Colour), source };
    this.moveCount++;
    return { kind: 'move', move: { row: Number(move[2]), col: LETTERS.indexOf(move[1].toLowerCase()) + 1, source } };
  }

  /** Skips a move number, which may count moves or pairs. A wrong one throws, since a lost move flips later colours. */
  private skipMoveNumber(): boolean {
    const match = MOVE_NUMBER.exec(this.ahead);
    if (!match) return false;
    const { length } = this.turns;
    if (![length + 1, Math.floor(length / 2) + 1].includes(Number(match[1]))) {
      throw this.fault('has a number that is out of step; add the moves that are missing, or correct the number.');
    }
    this.skip(match[0].length);
    return true;
  }

  private requireEnd(): void {
    if (this.ahead !== '') throw this.fault('comes after the result; remove one of the two.');
  }

  private notAMove(): InvalidRecord {
    const hint = ' A psq record must start with its header, such as "Piskvorky 20x20, 0:0, 0", and SGF with "(;".';
    return this.fault(`must be a column letter and a row number, such as h8.${this.moveCount === 0 ? hint : ''}`);
  }

  private fault(complaint: string): InvalidRecord {
    return new InvalidRecord(`Move ${this.moveCount + 1} (${quote(this.ahead.trimEnd())}) ${complaint}`);
  }

  private skip(length: number): void {
    this.index += length;
    this.index += matchAt(SEPARATORS, this.text, this.index)?.[0].length ?? 0;
    this.ahead = this.text.slice(this.index, this.index + LONGEST_TOKEN);
  }
}

/** The error for a pass, which no supported rules allow. */
export function passAt(source: string): InvalidRecord {
  return new InvalidRecord(`${source} is a pass, and nobody passes here; remove it and the moves after it.`);
}
