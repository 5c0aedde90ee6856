import {
  InarowError,
  type Cell,
  type Client,
  type Puzzle,
  type TextStyle,
  type VariantName,
} from '../../client/index.js';
import { isDeadEnd, movesToTry, startOf, stateAfter, type PuzzleState } from '../../client/puzzle-state.js';
import { VARIANTS } from '../../rules/variants.js';
import { normalise, readMove } from './input.js';
import { Screen } from './screen.js';
import { Quit, type Terminal } from './terminal.js';
import { listOf, place, Sides } from './words.js';

export interface PuzzleOptions {
  variant: VariantName;
  origin: 0 | 1;
  style?: TextStyle;
}

const HELP = 'Type hint for a right move, undo to take one back, or resign to see the solution.';

/** Today's date in the local time zone, such as `2027-01-01`: the seed of the daily puzzle. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** One puzzle in the terminal, until it is solved or given up. The API counts its cells from 1, whatever `origin`. */
export class TerminalPuzzle {
  private readonly sides: Sides;
  private readonly screen: Screen;
  private readonly start: PuzzleState;
  private readonly origin: 0 | 1;
  /** The state after each right move. */
  private readonly steps: PuzzleState[] = [];

  constructor(
    private readonly client: Client,
    private readonly terminal: Terminal,
    private readonly puzzle: Puzzle,
    { origin, style }: PuzzleOptions,
  ) {
    this.origin = origin;
    this.sides = new Sides('*', 'computer', style);
    this.screen = new Screen(terminal, this.sides, style);
    this.start = startOf(puzzle, VARIANTS[puzzle.variant].rules);
  }

  async play(): Promise<void> {
    const { terminal, puzzle } = this;
    terminal.say(`The puzzle of ${puzzle.seed}: win in ${puzzle.winIn} moves. ${HELP}`);
    this.draw(this.state);
    while (this.state.verdict !== 'solved') {
      const line = normalise(await terminal.ask(this.prompt()));
      if (line === 'quit') throw new Quit();
      if (line === 'resign') {
        const solution = listOf(puzzle.solution.map((cell) => this.place(cell)));
        return terminal.say(`The solution, with the replies, is ${solution}.`);
      }
      const { hint } = this.state;
      if (line === 'hint' && hint) terminal.say(`Try ${this.place(hint)}.`);
      else if (line === 'undo') this.undo();
      else await this.move(line);
    }
    terminal.say('You solved the puzzle.');
  }

  private get state(): PuzzleState {
    return this.steps.at(-1) ?? this.start;
  }

  private prompt(): string {
    const { nextToVanish, movesLeft, rules } = this.state;
    const sign = this.sides.sign('*');
    const doomed = nextToVanish.find(({ mark }) => mark === '*');
    if (doomed) this.terminal.say(`The ${sign} at ${this.place(doomed)} vanishes next.`);
    return `Your move as ${sign}, with ${movesLeft} left (${rules.gravity ? 'column' : 'row col'}): `;
  }

  private undo(): void {
    if (this.steps.pop()) this.draw(this.state);
    else this.terminal.say('This is where the puzzle begins.');
  }

  private async move(line: string): Promise<void> {
    const { terminal, puzzle, state } = this;
    const move = readMove(line, { rules: state.rules, origin: this.origin });
    if (!move) return terminal.say(`Type a move, such as ${this.place({ row: 2, col: 3 })}. ${HELP}`);
    const col = move.col - this.origin;
    const row =
      typeof move.row === 'number'
        ? move.row - this.origin
        : Math.max(
            0,
            state.legal.findIndex((cells) => cells[col] === '+'),
          );
    const objection = whyUnplayable(state, row, col);
    if (objection) return terminal.say(objection);

    const cell = { row: row + 1, col: col + 1 };
    const moves = movesToTry(puzzle, state, cell);
    const { seed, variant, winIn } = puzzle;
    try {
      const answer = await this.client.attemptPuzzle(seed, { variant, winIn, moves }, { signal: terminal.signal });
      this.show(stateAfter(this.start, moves, answer));
      if (isDeadEnd(state, cell, answer)) {
        this.steps.length = 0;
        this.draw(this.start);
      }
    } catch (error) {
      if (!(error instanceof InarowError) || error.retryAfterMs === null) throw error;
      terminal.say(error.message);
    }
  }

  private show(next: PuzzleState): void {
    const { verdict, reply } = next;
    if (verdict === 'solved' || verdict === 'right') {
      this.steps.push(next);
      if (reply) this.terminal.say(`Right. The computer plays ${this.place(reply)}.`);
      return this.draw(next);
    }
    const why = verdict === 'slower' ? 'That wins, but not in time.' : 'That is not it.';
    this.terminal.say(`${why}${reply ? ` The computer would play ${this.place(reply)}.` : ''} Try again.`);
  }

  private draw({ board, rules, moves }: PuzzleState): void {
    this.screen.drawBoard({ board, rules, origin: this.origin, moves: moves.map((move) => this.asTyped(move)) });
  }

  private place(cell: Cell): string {
    return place(this.start, this.asTyped(cell));
  }

  private asTyped({ row, col }: Cell): Cell {
    return { row: row - 1 + this.origin, col: col - 1 + this.origin };
  }
}

/** Why the cell, counted from 0, is not in `legal`. Null if it is. */
function whyUnplayable({ board, legal, rules }: PuzzleState, row: number, col: number): string | null {
  if (row < 0 || row >= rules.rows || col < 0 || col >= rules.cols) return 'That is off the board.';
  if (legal[row][col] === '+') return null;
  if (rules.gravity) return board[0][col] === '.' ? 'Type the column alone.' : 'That column is full.';
  return board[row][col] === '.' ? 'That is a foul for black.' : 'That cell is taken.';
}
