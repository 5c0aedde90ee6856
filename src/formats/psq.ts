import { pointOf } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import { MAX_SIDE, MIN_SIDE } from '../rules/rules.js';
import { InvalidRecord, quote, type GameTranscript } from './record.js';

/* Piskvork's format: a header with width x height, a line `col,row[,ms]` for each move, then notes. */

const HEADER = /^piskvorky\s*(\d+)\s*x\s*(\d+)\s*(,|$)/i;
const MOVE = /^(\d+)\s*,\s*(\d+)\s*(,\s*(-?\d+)?)?$/;
/** The lone number with which programs close the notes' list of players. */
const END = /^(-1|[0-3])$/;
/** What follows the moves is a name, `END`, or a note such as `1,Fastgame`. These are none of them. */
const BROKEN_MOVES = [
  /^-?\d+\s*[,;](?!\s*\p{L}{2}[^,]*$)/u, // 9,x,0
  /^\S{0,3}\s*,\s*\d/, // 1O,12,5
  /^\d+([\s\p{P}]+\d+)+$/u, // 9 9 0
];

interface Line {
  text: string;
  source: string;
}

export function isPsq(text: string): boolean {
  return /^\s*piskvorky/i.test(text);
}

export function writePsq({ rules, moves }: Position): string {
  const points = moves.map(({ cell }) => pointOf(rules, cell));
  const lines = points.map(({ row, col }) => `${col + 1},${row + 1},0`);
  return [`Piskvorky ${rules.cols}x${rules.rows}, 11:11, 0`, ...lines, '-1', ''].join('\n');
}

export function readPsq(text: string): GameTranscript {
  const [header, ...lines] = text
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({ text: line.trim(), source: `Line ${index + 1} (${quote(line.trim())})` }))
    .filter((line) => line.text !== '');

  const size = readSize(header);
  const firstNote = lines.findIndex((line) => !MOVE.test(line.text));
  if (firstNote >= 0) checkNotes(lines.slice(firstNote));
  const moves = lines.slice(0, firstNote < 0 ? undefined : firstNote).map(({ text, source }) => {
    const [col, row] = text.split(',').map(Number);
    return { row, col, source };
  });
  return { size, moves };
}

function readSize({ text, source }: Line): GameTranscript['size'] {
  const match = HEADER.exec(text);
  if (!match) throw new InvalidRecord(`${source} must be a header such as "Piskvorky 20x20, 11:11, 0".`);
  const [cols, rows] = [Number(match[1]), Number(match[2])];
  if (Math.min(rows, cols) < MIN_SIDE || Math.max(rows, cols) > MAX_SIDE) {
    throw new InvalidRecord(`${source} must give a board with sides from ${MIN_SIDE} to ${MAX_SIDE}.`);
  }
  return { rows, cols };
}

/** Taking a damaged move for the first note would silently cut the game short. */
function checkNotes(notes: Line[]): void {
  const [first, second] = notes.map(({ text }) => text) as [string, string?];
  const end = notes.findIndex(({ text }) => END.test(text));
  const movesGoOn =
    MOVE.test(second ?? '') || notes.slice(0, end < 0 ? undefined : end).some(({ text }) => MOVE.test(text));
  const isCutOff = second === undefined && /^\d+$/.test(first) && !END.test(first);
  if (movesGoOn || isCutOff || BROKEN_MOVES.some((pattern) => pattern.test(first))) {
    throw new InvalidRecord(`${notes[0].source} must be a move: col,row or col,row,ms, such as 10,11,0.`);
  }
}
