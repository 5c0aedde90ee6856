import { cellsWith, type CellIndex } from '../../rules/board.js';
import { foulAt } from '../../rules/fouls.js';
import { lineThrough, spansOf, type Marks } from '../../rules/lines.js';
import { legalMoves, type Position } from '../../rules/position.js';
import { cellCount, other, type Mark, type Rules } from '../../rules/rules.js';
import { OFF, type Scope } from '../scope.js';
import { decided, draw, type Solution } from '../verdict.js';
import { bitCount, lowestBit } from './bits.js';

export const FILLING_SCOPE: Scope = {
  rows: 'any',
  cols: 'any',
  winLength: 'any',
  overlineWins: [true, false],
  maxMarks: [null],
  vanish: [null],
  blockedWins: [true, false],
  fouls: [null, 'renju'],
  gravity: OFF,
};

/** The most empty cells that the solver takes, since its 32-bit key has a bit for each of them, for each side. */
const MOST_EMPTY_CELLS = 16;

/** A win scores `WIN` minus its ply, so that a quicker win scores more. */
const WIN = MOST_EMPTY_CELLS + 1;

/** A full span's weight in the Erdős–Selfridge potential. Each missing mark halves the weight. */
const FULL_SPAN = 1 << MOST_EMPTY_CELLS;

/** Any board is solved with this many empty cells, which fits in the shortest `thinkMs`. */
const ENDGAME_CELLS = 7;

export function isSmallBoard(rules: Rules): boolean {
  return cellCount(rules) <= MOST_EMPTY_CELLS;
}

/** Solves a small board, the last cells of any, or one on which no line is possible. These need no budget. */
export function solveFilling(position: Position): Solution | null {
  const { rules, board } = position;
  const empty = cellsWith(board, null).length;
  if (isSmallBoard(rules) || empty <= ENDGAME_CELLS) return new FillingSolver(position).solve();
  // Too few marks cannot block every span, so skip the cost of listing the spans.
  if ((board.length - empty) * rules.winLength < board.length) return null;
  const isBlocked = (cells: CellIndex[]) => ['*', '#'].every((mark) => cells.some((cell) => board[cell] === mark));
  if (!spansOf(rules).every(isBlocked)) return null;
  return { verdicts: legalMoves(position).map(draw), nodes: 1, lineFrom: (cell) => [cell] };
}

/**
 * Alpha-beta on bitboards, with a bit for each cell that is empty at the root. The bits only say where a line is
 * possible: wins and fouls are checked by `rules/`, on a board kept in step with the search.
 */
export class FillingSolver {
  private nodes = 0;
  private readonly marks: Marks & { board: (Mark | null)[] };
  private readonly empty: CellIndex[];
  /** The side to move at the root, then the other. */
  private readonly sides: Mark[];
  /** For each side, a bitboard of the missing cells of each span that the opponent has not blocked. */
  private readonly spans: number[][];
  private readonly lowerBounds = new Map<number, number>();
  private readonly upperBounds = new Map<number, number>();

  constructor({ rules, board, first, next }: Position) {
    this.marks = { rules, board: [...board], first };
    const spans = spansOf(rules);
    const spansThrough = board.map(() => 0);
    for (const cells of spans) for (const cell of cells) spansThrough[cell]++;
    // Move ordering: low bits are tried first, and a cell in many spans is likely to be best.
    this.empty = cellsWith(board, null).sort((a, b) => spansThrough[b] - spansThrough[a]);
    this.sides = [next, other(next)];
    const bitOf = (cell: CellIndex) => (board[cell] === null ? 1 << this.empty.indexOf(cell) : 0);
    this.spans = this.sides.map((mark) =>
      spans
        .filter((cells) => cells.every((cell) => board[cell] !== other(mark)))
        .map((cells) => cells.reduce((bits, cell) => bits | bitOf(cell), 0)),
    );
  }

  solve(): Solution {
    const verdicts = this.legalBits(0, 0, 0).map((bit) => {
      const [cell, score] = [this.cellOf(bit), this.exactScore(bit, 0, 0, 0)];
      return score === 0 ? draw(cell) : decided(cell, WIN - Math.abs(score));
    });
    const lineFrom = (cell: CellIndex) => this.lineFrom(1 << this.empty.indexOf(cell), 0, 0, 0);
    return { verdicts, nodes: this.nodes, lineFrom };
  }

  /** Finds a move's score by binary search with null windows. It tests for quick endings first, which is cheapest. */
  private exactScore(bit: number, mine: number, theirs: number, played: number): number {
    if (this.winningCells(played & 1, mine, theirs) & bit) return WIN - played - 1;
    let [lower, upper] = [-WIN, WIN];
    while (lower < upper) {
      const middle = (lower + upper) >> 1;
      const test = middle <= 0 ? Math.min(middle, lower >> 1) : Math.max(middle, upper >> 1);
      const score = this.scoreMove(bit, mine, theirs, played, test, test + 1);
      if (score > test) lower = score;
      else upper = score;
    }
    return lower;
  }

  private lineFrom(bit: number, mine: number, theirs: number, played: number): CellIndex[] {
    const cell = this.cellOf(bit);
    const score = this.exactScore(bit, mine, theirs, played);
    if (score === WIN - played - 1) return [cell];
    this.marks.board[cell] = this.sides[played & 1];
    const next = [theirs, mine | bit, played + 1] as const;
    const reply = this.legalBits(~played & 1, theirs, mine | bit).find(
      (each) => this.exactScore(each, ...next) === -score,
    );
    const rest = reply === undefined ? [] : this.lineFrom(reply, ...next);
    this.marks.board[cell] = null;
    return [cell, ...rest];
  }

  /** One bit for each legal move, in the board's reading order. */
  private legalBits(side: number, mine: number, theirs: number): number[] {
    const legal = this.legalCells(side, mine, theirs);
    return cellsWith(this.marks.board, null)
      .map((cell) => 1 << this.empty.indexOf(cell))
      .filter((bit) => bit & legal);
  }

  /** Negamax: the score for the side to move, which holds the cells `mine`, after `played` plies. */
  private search(mine: number, theirs: number, played: number, alpha: number, beta: number): number {
    this.nodes++;
    const side = played & 1;
    if (this.winningCells(side, mine, theirs) !== 0) return WIN - played - 1;

    const key = mine | (theirs << MOST_EMPTY_CELLS);
    const lower =
      this.lowerBounds.get(key) ?? (this.isBelowErdosSelfridge(side ^ 1, theirs, mine, FULL_SPAN) ? 0 : -WIN);
    const upper =
      this.upperBounds.get(key) ??
      (this.isBelowErdosSelfridge(side, mine, theirs, FULL_SPAN / 2) ? 0 : Math.max(0, WIN - played - 3));
    if (lower >= beta || lower === upper) return lower;
    if (upper <= alpha) return upper;

    const moves = this.movesToTry(side, mine, theirs);
    // The board is full, or black has only fouls left.
    if (moves === 0) return 0;
    const enough = Math.min(beta, upper);
    let best = -WIN;
    for (let rest = moves; rest !== 0 && best < enough; rest &= rest - 1) {
      best = Math.max(best, this.scoreMove(rest & -rest, mine, theirs, played, Math.max(alpha, best), beta));
    }
    if (best > alpha) this.lowerBounds.set(key, best);
    if (best < beta) this.upperBounds.set(key, best);
    return best;
  }

  private scoreMove(bit: number, mine: number, theirs: number, played: number, alpha: number, beta: number): number {
    const cell = this.cellOf(bit);
    this.marks.board[cell] = this.sides[played & 1];
    const score = -this.search(theirs, mine | bit, played + 1, -beta, -alpha);
    this.marks.board[cell] = null;
    return score;
  }

  private movesToTry(side: number, mine: number, theirs: number): number {
    const legal = this.legalCells(side, mine, theirs);
    // Where a blocked run does not win, a threat can also be met at its far end.
    const blocks = this.marks.rules.blockedWins ? legal & this.winningCells(side ^ 1, theirs, mine) : 0;
    return blocks & -blocks || legal;
  }

  private legalCells(side: number, mine: number, theirs: number): number {
    const { rules, board, first } = this.marks;
    let legal = ((1 << this.empty.length) - 1) & ~(mine | theirs);
    for (let rest = this.isBoundByFouls(side) ? legal : 0; rest !== 0; rest &= rest - 1) {
      if (foulAt(rules, board, first, this.cellOf(rest))) legal ^= rest & -rest;
    }
    return legal;
  }

  private winningCells(side: number, own: number, others: number): number {
    let wins = 0;
    for (const span of this.spans[side]) {
      const lacking = span & ~own;
      if (lacking === 0 || lacking & (lacking - 1) || lacking & (others | wins)) continue;
      if (lineThrough(this.marks, this.cellOf(lacking), this.sides[side])) wins |= lacking;
    }
    return wins;
  }

  /**
   * The Erdős–Selfridge theorem: a side never fills a span if the weights of its open spans add up to less than a full
   * span's, or half of that when it is to move. It holds only if the defender may play any empty cell.
   */
  private isBelowErdosSelfridge(side: number, own: number, others: number, bound: number): boolean {
    let potential = 0;
    for (const span of this.spans[side]) {
      if ((span & others) === 0) potential += FULL_SPAN >> bitCount(span & ~own);
    }
    return this.isBoundByFouls(side ^ 1) ? potential === 0 : potential < bound;
  }

  private isBoundByFouls(side: number): boolean {
    const { rules, first } = this.marks;
    // A foul takes six in a row, or room for five in two directions.
    const hasRoom = Math.max(rules.rows, rules.cols) > 5 || Math.min(rules.rows, rules.cols) === 5;
    return rules.fouls !== null && this.sides[side] === first && hasRoom;
  }

  private cellOf(bit: number): CellIndex {
    return this.empty[lowestBit(bit)];
  }
}
