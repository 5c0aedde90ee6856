import { pointOf, type CellIndex } from '../rules/board.js';
import type { Position } from '../rules/position.js';
import type { Rules } from '../rules/rules.js';
import { passAt, scoreAt } from './move-text.js';
import {
  checkSize,
  InvalidRecord,
  LETTERS,
  quote,
  resultFrom,
  STATED_REASONS,
  TOO_MANY_MOVES,
  type Colour,
  type ReadOptions,
  type RecordedMove,
  type Size,
  type StatedResult,
  type Transcript,
} from './record.js';
import { nameOfRules, rulesNamed } from './rule-names.js';
import { fieldOf, isMove, readPoint, type Field } from './sgf-field.js';
import { MOST_SETUP_POINTS, readSetup, tooManyPoints } from './sgf-setup.js';
import { mainLineOf } from './sgf-syntax.js';

/*
 * The Smart Game Format: `(;GM[4]SZ[15]RU[Renju]RE[W+R];B[hh];W[ii])`. A point is a column and a row, each a letter,
 * from the top left. Two properties are our own: `XF` is the mark that black has, and `XE` the reason of the result.
 */

/** What SGF can say of a game besides its position. */
export interface GameInfo {
  /** Null if the game goes on, or ended on the board. */
  ending: StatedResult | null;
  names: Record<Colour, string | null>;
  /** The day on which it was played, such as `2026-12-25`, if that is known. */
  date: string | null;
}

const MOVES_A_LINE = 10;

export function writeSgf(position: Position, { ending, names, date }: GameInfo): string {
  const { rules, first, moves } = position;
  const root = {
    FF: '4',
    GM: '4',
    CA: 'UTF-8',
    SZ: rules.rows === rules.cols ? `${rules.rows}` : `${rules.cols}:${rules.rows}`,
    RU: nameOfRules(rules),
    DT: date,
    PB: names.black,
    PW: names.white,
    RE: ending ? writeEnding(ending) : writeResultOnBoard(position),
    XE: ending?.reason ?? null,
    XF: first,
  };
  const properties = Object.entries(root).map(([name, value]) =>
    value === null ? '' : `${name}[${value.replace(/[\\\]]/g, '\\$&')}]`,
  );
  const nodes = moves.map(({ mark, cell, removed }, index) => {
    const move = `;${mark === first ? 'B' : 'W'}[${writePoint(rules, cell)}]`;
    // With this node, any viewer takes a mark that vanishes off its board.
    const removal = removed === null ? '' : `;AE[${writePoint(rules, removed)}]`;
    return (index % MOVES_A_LINE === 0 ? '\n' : '') + move + removal;
  });
  return `(;${properties.join('')}${nodes.join('')})\n`;
}

function writePoint(rules: Rules, cell: CellIndex): string {
  const { row, col } = pointOf(rules, cell);
  return LETTERS[col] + LETTERS[row];
}

function writeResultOnBoard({ result, first }: Position): string | null {
  if (!result) return null;
  return result.winner === null ? '0' : result.winner === first ? 'B+' : 'W+';
}

function writeEnding({ winner, reason }: StatedResult): string {
  if (winner === null) return reason === 'abandoned' || reason === 'declined' ? 'Void' : '0';
  return `${winner === 'black' ? 'B' : 'W'}+${reason === 'resignation' ? 'R' : reason === 'timeout' ? 'T' : 'F'}`;
}

/** More values than a setup and the moves after it may have, so a record that is cut short here is refused. */
const MANY = MOST_SETUP_POINTS + TOO_MANY_MOVES;
/** `TE` is where the match runner c-gomoku-cli says how a game ended. */
const WANTED = { B: MANY, W: MANY, AB: MANY, AW: MANY, AE: MANY, PL: MANY, SZ: 1, RU: 1, RE: 1, TE: 1, XE: 1, XF: 1 };
/** Gomoku Quest keeps the stones of an opening in these. Without them, the other moves would be another game. */
const HIDDEN_STONES = { QPR: 1, QSLW: 1 };
/** Some programs write a resignation as the last move, `W[resign]`. */
const RESIGNS = /^resigns?$/i;
/** Some programs start every result with a side, also one that is no win: `B+Draw`. */
const DRAW = /^(0$|((b|w|black|white)\s*\+\s*)?(d$|draw|jigo|tie\b))/i;
const VOID = /^((b|w|black|white)\s*\+\s*)?void$/i;

/** Parses SGF. `GM` is ignored, since programs disagree on renju's number. */
export function readSgf(text: string, { game, maxMarks }: ReadOptions): Transcript {
  const fields = mainLineOf(text, { ...WANTED, ...HIDDEN_STONES }, game).map((property) => fieldOf(property, text));
  const find = (name: string) => fields.find((field) => field.name === name && field.value !== '');
  const hidden = Object.keys(HIDDEN_STONES).map(find).find(Boolean);
  if (hidden) {
    throw new InvalidRecord(
      `${hidden.source()} has stones in ${hidden.name}, which is not read; write them as moves, such as ;B[hh].`,
    );
  }

  const [sizeField, rulesField, first] = [find('SZ'), find('RU'), find('XF')?.value];
  const size = sizeField && readSize(sizeField);
  const rules = rulesField && rulesNamed(rulesField.value, size);
  const lastMove = fields.findLast(isMove);
  const resignation = lastMove && RESIGNS.test(lastMove.value) ? lastMove : undefined;
  const stated = readResult(find('RE'), find('TE')?.value, find('XE')?.value);
  return {
    ...readMoves(
      fields.filter((field) => field !== resignation),
      size,
      Boolean(maxMarks ?? rules?.maxMarks),
    ),
    rowsFrom: 'top',
    size,
    rules: rules ?? undefined,
    unknownRules: rules === null ? rulesField?.source() : undefined,
    first: first === '*' || first === '#' ? first : undefined,
    result: resignation ? readResignation(resignation, stated) : stated,
  };
}

/** The moves, starting with the stones that are on the board after the last setup property. */
function readMoves(fields: Field[], size: Size | undefined, marksVanish: boolean) {
  // Where marks vanish, `AE` only repeats what the rules do.
  const isSetup = ({ name }: Field) => name === 'AB' || name === 'AW' || (name === 'AE' && !marksVanish);
  const excess = fields.filter(isSetup).at(MOST_SETUP_POINTS);
  if (excess) throw tooManyPoints(excess);
  const changesBoard = (field: Field) => isSetup(field) && field.value !== '';
  const setupEnd = fields.findLastIndex(changesBoard) + 1;
  const setup = fields.slice(0, setupEnd).filter((field) => changesBoard(field) || isMove(field));
  const played = fields.slice(setupEnd).filter(isMove);
  const afterLastMove = fields.slice(fields.findLastIndex(isMove) + 1);
  const next = played.at(0) ?? afterLastMove.findLast(({ name, value }) => name === 'PL' && value !== '');
  const stones = setup.length > 0 ? readSetup(setup, next) : [];
  const moves = played.map((field, index) => readMove(field, stones.length + index, size));
  return { moves: [...stones, ...moves], setupCount: stones.length };
}

function readSize({ value, source }: Field): Size {
  const [cols, rows = cols] = /^\d+(\s*:\s*\d+)?$/.test(value) ? value.split(':').map(Number) : [NaN];
  return checkSize({ rows, cols }, source);
}

function readMove({ name, value }: Field, index: number, size: Size | undefined): RecordedMove {
  const source = () => `Move ${index + 1} (${quote(`${name}[${value}]`)})`;
  // `tt` is how old files pass, on boards too small to have that point.
  const isPass = value === '' || (value === 'tt' && size !== undefined && Math.max(size.rows, size.cols) < 20);
  if (isPass) throw passAt(source());
  if (RESIGNS.test(value)) throw new InvalidRecord(`${source()} ends the game; remove it, or the moves after it.`);
  const point = readPoint(value);
  if (!point) {
    throw new InvalidRecord(`${source()} must be two small letters, a column and a row, such as ${name}[hh].`);
  }
  if (name !== (index % 2 === 0 ? 'B' : 'W')) {
    throw new InvalidRecord(`${source()} is out of turn; black must begin, and the sides must alternate.`);
  }
  return { ...point, source };
}

function readResignation({ name, source }: Field, stated: StatedResult | undefined): StatedResult {
  const winner = name === 'B' ? 'white' : 'black';
  if (stated && stated.winner !== winner) {
    throw new InvalidRecord(`${source()} gives ${winner} the win, but RE has another result; correct one of the two.`);
  }
  return { winner, reason: 'resignation' };
}

function readResult(field: Field | undefined, remark?: string, ownReason?: string): StatedResult | undefined {
  const reason = STATED_REASONS.find((each) => each === ownReason);
  if (!field || /^(\?|\*|unknown|unfinished)$/i.test(field.value)) return undefined;
  if (VOID.test(field.value)) {
    return reason === 'abandoned' || reason === 'declined' ? { winner: null, reason } : undefined;
  }
  const { winner, rest } = readWinner(field);
  const stated = resultFrom(winner, rest);
  return stated.reason === 'adjudication' ? resultFrom(winner, reason ?? remark) : stated;
}

function readWinner({ value, source }: Field): { winner: Colour | null; rest: string } {
  const score = scoreAt(value)?.score;
  if (score === 'drawn' || DRAW.test(value)) return { winner: null, rest: value };
  if (score) return { winner: score === 'won' ? 'black' : 'white', rest: value };
  const win = /^(b|w|black|white)\s*(?:\+|$|wins?\b|won\b)\s*(.*)/i.exec(value);
  if (win) return { winner: /^b/i.test(win[1]) ? 'black' : 'white', rest: win[2] };
  throw new InvalidRecord(`${source()} must be a result such as RE[B+], RE[W+R] or RE[0]; correct it, or remove it.`);
}
