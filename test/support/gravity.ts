import { GravityPosition } from '../../src/engine/gravity/position.js';

/** A plain board with gravity, as stacks of marks, which shares no code with the solver. */
export class Stacks {
  stacks: string[];
  private readonly known = new Map();

  constructor(
    readonly rows: number,
    readonly cols: number,
  ) {
    this.stacks = Array(cols).fill('');
  }

  get open() {
    return [...this.stacks.keys()].filter((col) => this.stacks[col].length < this.rows);
  }

  wins(col, mark) {
    const row = this.stacks[col].length;
    const run = (right, up) => {
      let length = 0;
      while (this.stacks[col + (length + 1) * right]?.[row + (length + 1) * up] === mark) length++;
      return length;
    };
    return run(0, -1) >= 3 || [-1, 0, 1].some((up) => run(1, up) + run(-1, -up) >= 3);
  }

  /** By exhaustive search, the plies to the end if `mark` plays `col`: odd for a win, even for a loss, null for a draw. */
  pliesAfter(col, mark) {
    if (this.wins(col, mark)) return 1;
    this.stacks[col] += mark;
    const plies = this.plies(mark === '*' ? '#' : '*');
    this.stacks[col] = this.stacks[col].slice(0, -1);
    return plies && plies + 1;
  }

  plies(mark) {
    const key = this.stacks.join() + mark;
    if (!this.known.has(key)) {
      const all = this.open.map((col) => this.pliesAfter(col, mark));
      const wins = all.filter((plies) => plies % 2 === 1);
      const isDraw = all.length === 0 || all.includes(null);
      this.known.set(key, wins.length > 0 ? Math.min(...wins) : isDraw ? null : Math.max(...all));
    }
    return this.known.get(key);
  }

  position(next) {
    const { rows, cols, stacks } = this;
    const markAt = (cell) => stacks[cell % cols][rows - 1 - Math.floor(cell / cols)] ?? null;
    const board = Array.from({ length: rows * cols }, (_, cell) => markAt(cell));
    return GravityPosition.of({ rows, cols }, board, next);
  }
}

/** A board with no four and `empties` empty cells. Marks are drawn at random, so the sides' counts can be far apart. */
export function composedBoard(rows, cols, empties, random) {
  let board = new Stacks(rows, cols);
  while (board.stacks.join('').length < rows * cols - empties) {
    const col = random.pick(board.open);
    const marks = ['*', '#'].filter((mark) => !board.wins(col, mark));
    // Most boards should not end at once, so marks that make no three are preferred.
    const quiet = marks.filter((mark) => {
      board.stacks[col] += mark;
      const threatens = board.open.some((each) => board.wins(each, mark));
      board.stacks[col] = board.stacks[col].slice(0, -1);
      return !threatens;
    });
    if (marks.length === 0) board = new Stacks(rows, cols);
    else board.stacks[col] += random.pick(quiet.length > 0 ? quiet : marks);
  }
  return board;
}

/** Columns from 1, as they are usually written. */
export function afterColumns(columns: string, size = { rows: 6, cols: 7 }) {
  return GravityPosition.after(
    size,
    [...columns].map((digit) => Number(digit) - 1),
  );
}
