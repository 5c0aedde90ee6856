import { InarowError, type CallOptions, type Client, type Game, type Mark } from '../../client/index.js';
import { CommandError } from '../command-error.js';
import { isCommand, normalise, readCell, type CommandName } from './input.js';
import type { Screen } from './screen.js';
import { Quit, type Terminal } from './terminal.js';

/** Refusals that mean the game is no longer as it was drawn: it was played elsewhere, or its clock ran out. */
const STALE = new Set<InarowError['code']>(['version-mismatch', 'game-over', 'not-your-turn']);

/** One game in the terminal, from the board as it stands to its result. */
export class TerminalGame {
  constructor(
    private readonly client: Client,
    private readonly terminal: Terminal,
    private readonly screen: Screen,
    /** As the server last showed it. */
    public game: Game,
    /** The side that this terminal plays, or null for both. */
    readonly seat: Mark | null,
  ) {}

  async play(): Promise<void> {
    this.screen.showGame(this.game);
    while (this.game.status === 'C') {
      const { turn } = this.game;
      if (turn !== null && turn === (this.seat ?? turn)) await this.takeTurn(turn);
      else await this.waitForOpponent();
    }
    this.screen.showResult(this.game, this.seat);
  }

  /** Asks until something changes the game. */
  private async takeTurn(mark: Mark): Promise<void> {
    const before = this.game;
    const prompt = this.screen.announceTurn(before, mark);
    while (this.game === before) {
      const line = normalise(await this.terminal.ask(prompt));
      try {
        await (isCommand(line) ? this.obey(line) : this.move(line));
      } catch (error) {
        await this.recoverFrom(error);
      }
    }
  }

  private async move(line: string): Promise<void> {
    const cell = readCell(line, this.game.origin);
    if (!cell) {
      this.terminal.say('Type a row and a column as two numbers, such as 2 2 or 2,2, or type help.');
      return;
    }
    this.game = await this.client.move(this.game.id, cell, this.asDrawn);
    this.screen.showMove(this.game);
  }

  private async obey(command: CommandName): Promise<void> {
    const { client, screen, game } = this;
    switch (command) {
      case 'hint':
        return screen.showHint(await client.analyseGame(game.id, {}, { signal: this.terminal.signal }));
      case 'undo':
        this.game = await client.undo(game.id, this.asDrawn);
        return screen.drawBoard(this.game);
      case 'resign':
        this.game = await client.resign(game.id, this.asDrawn);
        return;
      case 'help':
        return screen.showHelp(game);
      case 'quit':
        throw new Quit();
    }
  }

  /** A change is meant for the board that the player sees, and no later one. */
  private get asDrawn(): CallOptions {
    return { ifVersion: this.game.version, signal: this.terminal.signal };
  }

  /** Tells the player of a refusal that another try can cure, and throws any other error. */
  private async recoverFrom(error: unknown): Promise<void> {
    if (!(error instanceof InarowError)) throw error;
    if (STALE.has(error.code)) {
      this.game = await this.client.getGame(this.game.id, { signal: this.terminal.signal });
      this.terminal.say('The game has changed meanwhile, so that was not done.');
      this.screen.showGame(this.game);
    } else if (error.status === 409 || error.status === 422 || error.retryAfterMs !== null) {
      this.terminal.say(error.message);
    } else {
      throw error;
    }
  }

  private async waitForOpponent(): Promise<void> {
    const { id, version, turn, guest } = this.game;
    const { signal } = this.terminal;
    this.terminal.say(guest ? 'Waiting for your opponent.' : `Waiting for someone to join the game ${id}.`);
    signal.throwIfAborted();

    const done = new AbortController();
    try {
      this.game = await new Promise<Game>((resolve, reject) => {
        const stop = this.client.follow(id, {
          onGame: (game) => {
            if (game.version > version && (game.turn !== turn || game.status !== 'C')) resolve(game);
          },
          onDeleted: () => reject(new CommandError('The game was deleted.')),
          onError: reject,
        });
        done.signal.addEventListener('abort', stop);
        signal.addEventListener('abort', () => reject(new Quit()), { signal: done.signal });
      });
    } finally {
      done.abort();
    }
    this.screen.showGame(this.game);
  }
}
