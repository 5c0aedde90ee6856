import { pointOf } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import type { Rules } from '../rules/rules.js';
import { VARIANTS } from '../rules/variants.js';
import { chooseGame } from './collection.js';
import { linesOf, type Line } from './lines.js';
import {
  checkSize,
  InvalidRecord,
  resultFrom,
  type ReadOptions,
  type RecordedMove,
  type Size,
  type Transcript,
} from './record.js';
import { presetAtAnySize } from './rule-names.js';

/* Piskvork's format: a header with width x height, a line `col,row[,ms]` for each move, then notes. */

const HEADER = /^piskvorky\s*(\d+)\s*x\s*(\d+)\s*(,|$)/i;
/** Matches a header with moves on the same line, as when `curl -d` strips a file's newlines. */
const JOINED_LINES = /:\s*\d+\s*,[\d\s]+,[\d\s]+,\s*\d/;
const NEXT_GAME = /[\r\n][ \t\ufeff]*(?=piskvorky *\d+ *x *\d)/gi;
const MOVE = /^(\d+)\s*,\s*(\d+)\s*(,\s*(-?\d+)?)?$/;
/** The code that closes a record, after the players if it has them: -1 for none, 0 for a normal end, or an error. */
const END = /^(-[12]|\d|1[56])$/;
const USUAL_END = /^[0-3]$/;
/** Piskvork takes a player of any other name for an engine, and runs it. */
const HUMANS = ['homo-1', 'homo-2'];
/** Patterns of a damaged move, as opposed to what may follow the moves: a name, `END` or a note like `1,Fastgame`. */
const BROKEN_MOVES = [
  /^-?\d+\s*[,;](?!\s*\p{L}{2}[^,]*$)/u, // 9,x,0
  /^\S{0,3}\s*,\s*\d/, // 1O,12,5
  /^\d+([\s\p{P}]+\d+)+$/u, // 9 9 0
];
/** Gomocup closes a record with a digit, which is not the winning colour, and its league. Other leagues are freestyle. */
const LEAGUE = /^-?\d+\s*,\s*(renju|standard|caro)/i;
const LEAGUE_NAMES = { renju: 'Renju', standard: 'Standard', caro: 'Caro' };
type League = keyof typeof LEAGUE_NAMES;

export function isPsq(text: string): boolean {
  return /^\s*piskvorky/i.test(text);
}

/** Writes a psq record. `0:0` and the names mark both players as human, or Piskvork's computer would play on. */
export function writePsq({ rules, moves }: Position): string {
  const points = moves.map(({ cell }) => pointOf(rules, cell));
  const lines = points.map(({ row, col }) => `${col + 1},${row + 1},0`);
  return [`Piskvorky ${rules.cols}x${rules.rows}, 0:0, 0`, ...lines, ...HUMANS, '-1', ...leagueLine(rules), ''].join(
    '\n',
  );
}

function leagueLine(rules: Rules): string[] {
  const preset = presetAtAnySize(rules);
  return preset !== undefined && preset in LEAGUE_NAMES ? [`0,${LEAGUE_NAMES[preset as League]}`] : [];
}

export function readPsq(text: string, { game, rows = 0, cols = 0 }: ReadOptions): Transcript {
  const [header, ...lines] = linesOf(text, chooseGame(text, NEXT_GAME, game));
  const size = readSize(header);
  const firstNote = lines.findIndex((line) => !MOVE.test(line.text));
  const notes = firstNote < 0 ? [] : lines.splice(firstNote);
  if (notes.length > 0) checkNotes(notes, text.trimEnd() !== text);
  const moves = lines.map(({ text, source }) => {
    const [col, row] = text.split(',').map(Number);
    return { row, col, source };
  });
  const league = notes.map((note) => LEAGUE.exec(note.text)?.[1].toLowerCase() as League | undefined).findLast(Boolean);
  const transcript: Transcript = { moves, rowsFrom: 'top', size, rules: league && VARIANTS[league].rules };
  // A move that fits the header's board, or the caller's, is not taken for a referee's verdict.
  const largest = { rows: Math.max(rows, size.rows), cols: Math.max(cols, size.cols) };
  if (!isRefereed(notes) || !endsOnBadCell(moves, largest)) return transcript;
  // A referee records an engine's illegal move, and ends the game with it.
  return { ...transcript, moves: moves.slice(0, -1), result: resultFrom(moves.length % 2 === 0 ? 'black' : 'white') };
}

/** Whether the notes are a tournament's: two engines, then the closing code. */
function isRefereed(notes: Line[]): boolean {
  const players = notes.slice(0, 2).filter(({ text }) => !HUMANS.includes(text.toLowerCase()));
  return players.length === 2 && END.test(notes.at(2)?.text ?? '');
}

function endsOnBadCell(moves: RecordedMove[], { rows, cols }: Size): boolean {
  const last = moves.at(-1);
  if (!last) return false;
  const isOffBoard = last.row < 1 || last.row > rows || last.col < 1 || last.col > cols;
  return isOffBoard || moves.slice(0, -1).some(({ row, col }) => row === last.row && col === last.col);
}

function readSize({ text, source }: Line): Size {
  const match = HEADER.exec(text);
  if (!match) throw new InvalidRecord(`${source()} must be a header such as "Piskvorky 20x20, 0:0, 0".`);
  if (JOINED_LINES.test(text)) {
    throw new InvalidRecord(`${source()} runs on into the moves; send the record with its line ends.`);
  }
  return checkSize({ rows: Number(match[2]), cols: Number(match[1]) }, source);
}

/** Throws if the first note is really a damaged move, which would silently cut the game short. */
function checkNotes(notes: Line[], hasLastLineEnd: boolean): void {
  const [first, second] = notes.map(({ text }) => text) as [string, string?];
  const end = notes.findIndex(({ text }) => END.test(text));
  const movesGoOn =
    MOVE.test(second ?? '') || notes.slice(0, end < 0 ? undefined : end).some(({ text }) => MOVE.test(text));
  // Without a line end, a rare closing code is more likely the start of a move.
  const isCutOff = second === undefined && /^\d+$/.test(first) && !(hasLastLineEnd ? END : USUAL_END).test(first);
  if (movesGoOn || isCutOff || BROKEN_MOVES.some((pattern) => pattern.test(first))) {
    throw new InvalidRecord(`${notes[0].source()} must be a move: col,row or col,row,ms, such as 10,11,0.`);
  }
}
