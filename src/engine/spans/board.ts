import { cellOrOffBoard, pointOf, type CellIndex } from '../../rules/board.js';
import { spansOf } from '../../rules/lines.js';
import { lineMadeBy, markDueToVanish, type Move, type Position } from '../../rules/position.js';
import { MOVE_LIMIT, other, type Mark, type Rules } from '../../rules/rules.js';
import { NO_MOVE } from '../search/move-list.js';
import { asEstimate } from '../search/scores.js';
import { HASH_KEYS } from './move-table.js';

/** What a span held by one side alone is worth, by how many marks it still lacks. */
const WORTH_BY_MISSING = [1200, 400, 120, 40];

const sideOf = (mark: Mark) => (mark === '*' ? 0 : 1);

/**
 * The search board for lines of any length and for vanishing marks. It keeps a count of each side's marks in every
 * span, and leaves win checks to `rules/`.
 */
export class SpanBoard {
  readonly rules: Rules;
  readonly first: Mark;
  readonly board: (Mark | null)[];
  readonly moves: Move[];
  next: Mark;
  hashLow = 0;
  hashHigh = 0;

  private emptyCells: number;
  private readonly spans: CellIndex[][];
  private readonly spansThrough: number[][];
  /** A span's worth by the number of marks in it. */
  private readonly worth: number[];
  /* The fields below are indexed by side. */
  private readonly marksIn: Int32Array[];
  private readonly totalWorth = [0, 0];
  /** How much a mark on each cell would add to `totalWorth`. */
  private readonly gainAt: Int32Array[];
  /** How many spans through each cell, and in all, lack just one mark. */
  private readonly almostLinesAt: Int32Array[];
  private readonly almostLines = [0, 0];

  constructor({ rules, first, board, moves, next }: Position) {
    this.rules = rules;
    this.first = first;
    this.board = board.map(() => null);
    this.moves = [...moves];
    this.next = next;
    this.emptyCells = board.length;
    this.spans = spansOf(rules);
    this.spansThrough = board.map(() => []);
    this.worth = Array.from({ length: rules.winLength + 2 }, (_, marks) =>
      marks === 0 ? 0 : (WORTH_BY_MISSING.at(Math.max(0, rules.winLength - marks)) ?? worthOfFew(marks, rules)),
    );
    this.marksIn = [0, 1].map(() => new Int32Array(this.spans.length));
    this.gainAt = [0, 1].map(() => new Int32Array(board.length));
    this.almostLinesAt = [0, 1].map(() => new Int32Array(board.length));

    this.spans.forEach((cells, span) => {
      for (const cell of cells) this.spansThrough[cell].push(span);
    });
    board.forEach((mark, cell) => {
      if (mark === null) return;
      for (const span of this.spansThrough[cell]) this.marksIn[sideOf(mark)][span]++;
      this.board[cell] = mark;
      this.emptyCells--;
    });
    this.spans.forEach((_, span) => this.tally(span, 1));
  }

  isDrawn(): boolean {
    return this.emptyCells === 0 || (this.rules.maxMarks !== null && this.moves.length >= MOVE_LIMIT);
  }

  /** A cell where `mark` would win at once, or `NO_MOVE`. */
  findWin(mark: Mark): CellIndex {
    if (this.almostLines[sideOf(mark)] === 0) return NO_MOVE;
    const almostLinesAt = this.almostLinesAt[sideOf(mark)];
    for (let cell = 0; cell < almostLinesAt.length; cell++) {
      if (almostLinesAt[cell] > 0 && this.board[cell] === null && lineMadeBy(this, mark, cell)) return cell;
    }
    return NO_MOVE;
  }

  /** The moves that may stop a win on `threat`: that cell, and the line's ends if blocked lines do not win. */
  blocksOf(threat: CellIndex): CellIndex[] {
    const { rules, board } = this;
    const line = rules.blockedWins ? null : lineMadeBy(this, other(this.next), threat);
    if (line === null) return [threat];
    const [start, second, end] = [0, 1, line.cells.length - 1].map((index) => pointOf(rules, line.cells[index]));
    const [down, right] = [second.row - start.row, second.col - start.col];
    const ends = [
      cellOrOffBoard(rules, start.row - down, start.col - right),
      cellOrOffBoard(rules, end.row + down, end.col + right),
    ];
    return [threat, ...ends.filter((cell) => board[cell] === null)];
  }

  /** The static evaluation for the side to move, whose spans weigh more since it plays first. */
  evaluate(): number {
    const side = sideOf(this.next);
    return asEstimate(((this.totalWorth[side] * 5) >> 2) - this.totalWorth[side ^ 1]);
  }

  /** A cell's move-ordering score: what the side to move gains there, and what it denies the other. */
  priorityOf(cell: CellIndex): number {
    const side = sideOf(this.next);
    return this.gainAt[side][cell] + ((this.gainAt[side ^ 1][cell] * 3) >> 2);
  }

  /** Plays a move that does not win. */
  play(cell: CellIndex): void {
    const mark = this.next;
    const removed = markDueToVanish(this, mark);
    this.change(cell, mark, 1);
    if (removed !== null) this.change(removed, mark, -1);
    this.moves.push({ mark, cell, removed });
    this.next = other(mark);
  }

  undo(): void {
    const [{ mark, cell, removed }] = this.moves.splice(-1);
    if (removed !== null) this.change(removed, mark, 1);
    this.change(cell, mark, -1);
    this.next = mark;
  }

  private change(cell: CellIndex, mark: Mark, by: 1 | -1): void {
    const side = sideOf(mark);
    for (const span of this.spansThrough[cell]) {
      this.tally(span, -1);
      this.marksIn[side][span] += by;
      this.tally(span, 1);
    }
    this.board[cell] = by === 1 ? mark : null;
    this.emptyCells -= by;
    this.hashLow ^= HASH_KEYS[cell * 4 + side * 2];
    this.hashHigh ^= HASH_KEYS[cell * 4 + side * 2 + 1];
  }

  /** Adds a span's worth to the running totals, or subtracts it. */
  private tally(span: number, sign: 1 | -1): void {
    for (let side = 0; side < 2; side++) {
      if (this.marksIn[side ^ 1][span] > 0) continue;
      const marks = this.marksIn[side][span];
      const gain = sign * (this.worth[marks + 1] - this.worth[marks]);
      const almost = marks === this.rules.winLength - 1 ? sign : 0;
      const gainAt = this.gainAt[side];
      const almostLinesAt = this.almostLinesAt[side];
      this.totalWorth[side] += sign * this.worth[marks];
      this.almostLines[side] += almost;
      for (const cell of this.spans[span]) {
        gainAt[cell] += gain;
        almostLinesAt[cell] += almost;
      }
    }
  }
}

/** The worth of a span that lacks more marks than `WORTH_BY_MISSING` lists. It rises to just below the last there. */
function worthOfFew(marks: number, { winLength }: Rules): number {
  const steps = winLength - WORTH_BY_MISSING.length + 1;
  return marks + Math.floor((WORTH_BY_MISSING[WORTH_BY_MISSING.length - 1] - steps) * (marks / steps) ** 2);
}
