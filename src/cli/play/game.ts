import {
  InarowError,
  type Cell,
  type Client,
  type Game,
  type Move,
  type NewGameRequest,
  type TextStyle,
} from '../../client/index.js';
import { rowsAsText } from '../../formats/text.js';
import type { Terminal } from './terminal.js';

const COORDINATES = /^(-?\d{1,9})\s*[\s,]\s*(-?\d{1,9})$/;

/** One game in the terminal, from its first board to its result. */
export class TerminalGame {
  constructor(
    private readonly client: Client,
    private readonly terminal: Terminal,
    private readonly style: TextStyle | undefined,
  ) {}

  async play(settings: NewGameRequest): Promise<void> {
    let game = await this.client.createGame(settings, { signal: this.terminal.signal });
    this.showLatest(game);
    while (game.turn !== null) {
      game = await this.askForMove(game);
      if (game.reply) this.draw(game, withoutMove(game, game.reply));
      this.showLatest(game);
    }
    this.terminal.say(this.resultOf(game));
  }

  private async askForMove(game: Game): Promise<Game> {
    const { terminal } = this;
    const who = game.opponent === 'local' ? `Move for ${this.nameOf(game.turn)}` : `Your move as ${this.nameOf('*')}`;
    const doomed = game.nextToVanish.find(({ mark }) => mark === game.turn);
    if (doomed) terminal.say(`The ${this.nameOf(doomed.mark)} at ${place(doomed)} vanishes next.`);
    for (;;) {
      const match = COORDINATES.exec(await terminal.ask(`${who} (row col): `));
      if (!match) {
        terminal.say('Type a row and a column as two numbers, such as 2 2 or 2,2.');
        continue;
      }
      try {
        return await this.client.move(
          game.id,
          { row: Number(match[1]), col: Number(match[2]) },
          { signal: terminal.signal },
        );
      } catch (error) {
        const isWorthAnotherTry =
          error instanceof InarowError &&
          (error.code === 'cell-occupied' || error.code === 'out-of-bounds' || error.retryAfterMs !== null);
        if (!isWorthAnotherTry) throw error;
        terminal.say(error.message);
      }
    }
  }

  private showLatest(game: Game): void {
    if (game.reply) this.terminal.say(`The computer plays ${place(game.reply)}.`);
    this.draw(game, game.board);
  }

  private draw({ origin }: Game, board: string[]): void {
    this.terminal.say(`\n${rowsAsText(board, origin, this.style)}`);
  }

  private resultOf({ status, opponent }: Game): string {
    if (status === 'Q') return 'It is a draw.';
    const winner = this.nameOf(status);
    if (opponent === 'local') return `${winner} wins!`;
    return status === '*' ? `${winner} wins: you beat the computer!` : `${winner} wins: the computer beat you.`;
  }

  /** A side is called what the board draws it as. */
  private nameOf(mark: string | null): string {
    if (this.style !== 'boxed') return String(mark);
    return mark === '*' ? 'x' : 'o';
  }
}

function place({ row, col }: Cell): string {
  return `${row} ${col}`;
}

/** The answer holds the player's move and the reply together. This is the board between the two. */
function withoutMove({ board, origin }: Game, move: Move): string[] {
  const cells = board.map((row) => Array.from(row));
  cells[move.row - origin][move.col - origin] = '.';
  if (move.removed) cells[move.removed.row - origin][move.removed.col - origin] = move.mark;
  return cells.map((row) => row.join(''));
}
