import { lineThrough } from '../../dist/rules/lines.js';
import { other } from '../../dist/rules/rules.js';

/** A slow search for wins with gravity, by the rules alone. It shares no code with the engine. */
export class PlainDrops {
  constructor({ rules, board, first, next }) {
    this.marks = { rules, board: [...board], first };
    this.attacker = next;
    this.known = new Map();
  }

  /** The plies of the quickest win of the side to move, or null if there is none within `most`. */
  pliesToWin(most) {
    for (let plies = 1; plies <= most; plies += 2) if (this.wins(plies)) return plies;
    return null;
  }

  wins(plies) {
    const moves = this.moves();
    if (moves.some((cell) => lineThrough(this.marks, cell, this.attacker))) return true;
    if (plies < 3) return false;
    const key = `${plies}${this.marks.board.join()}`;
    if (!this.known.has(key)) {
      const isWinning = (cell) => this.after(cell, this.attacker, () => this.everyReplyLoses(plies - 2));
      this.known.set(key, this.blockOrAll(moves, other(this.attacker)).some(isWinning));
    }
    return this.known.get(key);
  }

  everyReplyLoses(plies) {
    const [moves, defender] = [this.moves(), other(this.attacker)];
    if (moves.length === 0 || moves.some((cell) => lineThrough(this.marks, cell, defender))) return false;
    return this.blockOrAll(moves, this.attacker).every((cell) => this.after(cell, defender, () => this.wins(plies)));
  }

  /** If `mark` is about to win, any move but a block loses at once. */
  blockOrAll(moves, mark) {
    const block = moves.find((cell) => lineThrough(this.marks, cell, mark));
    return block === undefined ? moves : [block];
  }

  moves() {
    const { board, rules } = this.marks;
    const cells = [];
    board.forEach((mark, cell) => mark === null && board[cell + rules.cols] !== null && cells.push(cell));
    return cells;
  }

  after(cell, mark, ask) {
    this.marks.board[cell] = mark;
    const answer = ask();
    this.marks.board[cell] = null;
    return answer;
  }
}
