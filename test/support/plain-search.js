import { isOnBoard } from '../../dist/rules/board.js';
import { DIRECTIONS, lineThrough } from '../../dist/rules/lines.js';
import { whyIllegal } from '../../dist/rules/position.js';
import { other } from '../../dist/rules/rules.js';

/** A slow search for wins of the side to move, by the rules alone. It shares no code with the engine. Marks must stay. */
export class PlainSearch {
  constructor({ rules, board, first, next }) {
    this.state = { rules, board: [...board], first, result: null };
    [this.attacker, this.defender] = [next, other(next)];
    const reach = Array.from({ length: 2 * rules.winLength + 1 }, (_, index) => index - rules.winLength);
    /** For each cell, the cells near it along each direction. */
    this.lines = board.map((_, cell) =>
      DIRECTIONS.map(({ down, right }) =>
        reach
          .map((steps) => [Math.floor(cell / rules.cols) + steps * down, (cell % rules.cols) + steps * right])
          .filter(([row, col]) => isOnBoard(rules, row, col))
          .map(([row, col]) => row * rules.cols + col),
      ),
    );
  }

  /** Whether it wins within `moves`, each of which is a four. */
  winsByFours(moves) {
    if (moves < 1) return false;
    if (this.completions(this.attacker).length > 0) return true;
    if (moves === 1) return false;
    return this.withCompany(this.attacker, 2).some((four) =>
      this.after(four, this.attacker, () => {
        const completions = this.completions(this.attacker);
        if (completions.length === 0) return false;
        // A reply away from the line's last cell cannot stop it.
        const replies = this.lines[completions[0]].flat();
        const stillThreatens = () => completions.some((cell) => this.completes(cell, this.attacker));
        return this.everyReplyLoses(replies, () => stillThreatens() || this.winsByFours(moves - 1));
      }),
    );
  }

  /** Whether it wins within `moves`, at most 3, by any moves. */
  wins(moves) {
    if (this.winsByFours(moves)) return true;
    const cells = [...this.state.board.keys()];
    const threatens = () => this.winsByFours(2) && this.everyReplyLoses(cells, () => this.winsByFours(2));
    return moves === 3 && cells.some((cell) => this.after(cell, this.attacker, threatens));
  }

  everyReplyLoses(cells, isWon) {
    if (this.completions(this.defender).length > 0) return false;
    return !cells.some((cell) => this.after(cell, this.defender, () => !isWon()));
  }

  /** What `ask` says once `mark` has played `cell`, or false if it may not. */
  after(cell, mark, ask) {
    if (whyIllegal({ ...this.state, next: mark }, cell)) return false;
    this.state.board[cell] = mark;
    const answer = ask();
    this.state.board[cell] = null;
    return answer;
  }

  completes(cell, mark) {
    return this.state.board[cell] === null && lineThrough(this.state, cell, mark) !== null;
  }

  completions(mark) {
    return this.withCompany(mark, 1).filter((cell) => this.completes(cell, mark));
  }

  /** The empty cells with enough of `mark` in one direction to be `short` marks short of a line. */
  withCompany(mark, short) {
    const { board, rules } = this.state;
    const counts = new Uint8Array(4 * board.length);
    const cells = new Set();
    board.forEach((content, cell) => {
      if (content !== mark) return;
      this.lines[cell].forEach((line, axis) => {
        for (const near of line) {
          if (board[near] === null && ++counts[4 * near + axis] >= rules.winLength - short) cells.add(near);
        }
      });
    });
    return [...cells];
  }
}
