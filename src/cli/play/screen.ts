import type { Analysis, Cell, Game, Mark, Move, TextStyle } from '../../client/index.js';
import { isSmallBoard, rowsAsText } from '../../formats/text.js';
import { COMMANDS } from './input.js';
import type { Terminal } from './terminal.js';

/** All that the terminal shows and says of a game. */
export class Screen {
  constructor(
    private readonly terminal: Terminal,
    private readonly style: TextStyle | undefined,
  ) {}

  /** The game as it stands, and the computer's move if that came last. */
  showGame(game: Game): void {
    if (game.reply) this.terminal.say(`The computer plays ${place(game.reply)}.`);
    this.drawBoard(game);
  }

  /** An answer holds the player's move and the reply together. This also shows the board between the two. */
  showMove(game: Game): void {
    if (game.reply) this.drawBoard(withoutLastMove(game, game.reply));
    this.showGame(game);
  }

  drawBoard({ board, origin, moves }: Game): void {
    const last = moves.at(-1);
    const aids = isSmallBoard(board)
      ? {}
      : { letters: true, last: last && { row: last.row - origin, col: last.col - origin } };
    this.terminal.say(`\n${rowsAsText(board, origin, this.style, aids)}`);
  }

  /** Says what the side to move should know, and returns its prompt. */
  announceTurn(game: Game, mark: Mark): string {
    const doomed = game.nextToVanish.find((each) => each.mark === mark);
    if (doomed) this.terminal.say(`The ${this.nameOf(mark)} at ${place(doomed)} vanishes next.`);
    return `${game.opponent === 'local' ? 'Move for' : 'Your move as'} ${this.nameOf(mark)} (row col): `;
  }

  showHelp({ origin }: Game): void {
    const [row, col] = [origin + 1, origin + 2];
    this.terminal.say(
      `Type a move as its row and column, such as ${row} ${col}, or as c${row} for the same cell. Or type:`,
    );
    for (const [name, purpose] of Object.entries(COMMANDS)) this.terminal.say(`  ${name.padEnd(8)}${purpose}`);
  }

  showHint({ best, value, plies }: Analysis): void {
    const moves = Math.ceil((plies ?? 0) / 2);
    const outlook = {
      win: moves === 1 ? ' It wins at once.' : ` It wins within ${moves} moves.`,
      draw: ' With the best play on both sides, it is a draw.',
      loss: ' But every move loses against the best play.',
      unknown: '',
    };
    this.terminal.say(`Try ${place(best)}.${outlook[value]}`);
  }

  showResult({ status, opponent, outcome }: Game, seat: Mark | null): void {
    if (status !== '*' && status !== '#') {
      this.terminal.say(outcome?.reason === 'abandoned' ? 'The game was abandoned.' : 'It is a draw.');
      return;
    }
    const loser = this.nameOf(status === '*' ? '#' : '*');
    if (outcome?.reason === 'resignation') this.terminal.say(`${loser} resigns.`);
    if (outcome?.reason === 'timeout') this.terminal.say(`${loser} ran out of time.`);
    const rival = opponent === 'computer' ? 'the computer' : 'your opponent';
    const ending = seat === null ? '!' : status === seat ? `: you beat ${rival}!` : `: ${rival} beat you.`;
    this.terminal.say(`${this.nameOf(status)} wins${ending}`);
  }

  /** A side is called what the board draws it as. */
  nameOf(mark: Mark): string {
    if (this.style !== 'boxed') return mark;
    return mark === '*' ? 'x' : 'o';
  }
}

export function place({ row, col }: Cell): string {
  return `${row} ${col}`;
}

function withoutLastMove(game: Game, { row, col, mark, removed }: Move): Game {
  const { board, origin, moves } = game;
  const cells = board.map((line) => Array.from(line));
  cells[row - origin][col - origin] = '.';
  if (removed) cells[removed.row - origin][removed.col - origin] = mark;
  return { ...game, board: cells.map((line) => line.join('')), moves: moves.slice(0, -1) };
}
