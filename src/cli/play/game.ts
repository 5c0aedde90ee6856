import {
  InarowError,
  type CallOptions,
  type Client,
  type Game,
  type Mark,
  type TextStyle,
} from '../../client/index.js';
import { CommandError } from '../command-error.js';
import { isCommand, normalise, readMove, type CommandName } from './input.js';
import { reviewInWords } from './review.js';
import { Screen } from './screen.js';
import { askAgainForChoice, colourHint, isInOpening, readChoice } from './swap2.js';
import { Quit, type Terminal } from './terminal.js';
import { Sides } from './words.js';

/** Error codes that mean the displayed game is stale: it was played elsewhere, or its clock ran out. */
const STALE = new Set<InarowError['code']>(['version-mismatch', 'game-over', 'not-your-turn']);

/** One game in the terminal, from the board as it stands to its result. */
export class TerminalGame {
  private readonly sides: Sides;
  private readonly screen: Screen;

  constructor(
    private readonly client: Client,
    private readonly terminal: Terminal,
    /** The game as the server last sent it. */
    public game: Game,
    { seat, style }: { seat: Mark | null; style?: TextStyle },
  ) {
    this.sides = new Sides(seat, game.opponent, style);
    this.screen = new Screen(terminal, this.sides, style);
  }

  async play(): Promise<void> {
    this.screen.showGame(this.game);
    while (this.game.status === 'C') {
      const { turn } = this.game;
      if (turn && this.sides.isDueIn(this.game)) await this.takeTurn(turn);
      else await this.waitForOpponent();
    }
    this.screen.showResult(this.game);
  }

  async review(): Promise<void> {
    try {
      const review = await this.client.reviewGame(this.game.id, {}, { signal: this.terminal.signal });
      for (const sentence of reviewInWords(review, this.game, this.sides)) this.terminal.say(sentence);
    } catch (error) {
      await this.recoverFrom(error);
    }
  }

  /** Prompts until the player's input changes the game. */
  private async takeTurn(mark: Mark): Promise<void> {
    const before = this.game;
    const prompt = this.screen.announceTurn(before, mark);
    while (this.game === before) {
      const line = normalise(await this.terminal.ask(prompt));
      try {
        if (isCommand(line)) await this.runCommand(line);
        else await (before.choices.length > 0 ? this.choose(line) : this.move(line));
      } catch (error) {
        await this.recoverFrom(error);
      }
    }
  }

  private async move(line: string): Promise<void> {
    const before = this.game;
    const move = readMove(line, before);
    const form = before.rules.gravity ? "a column's number" : 'a row and a column as two numbers, such as 2 2 or 2,2';
    if (!move) return this.terminal.say(`Type ${form}, or type help.`);
    this.game = await this.client.move(before.id, move, this.ifUnchanged);
    this.screen.showChange(before, this.game, 'move');
  }

  private async choose(line: string): Promise<void> {
    const before = this.game;
    const take = readChoice(line, before);
    if (!take) return this.terminal.say(askAgainForChoice(before));
    this.game = await this.client.choose(before.id, take, this.ifUnchanged);
    this.screen.showChange(before, this.game, 'choice');
  }

  private async runCommand(command: CommandName): Promise<void> {
    const { client, screen, game } = this;
    switch (command) {
      case 'hint':
        return this.hint();
      case 'undo':
        this.game = await client.undo(game.id, this.ifUnchanged);
        return screen.drawBoard(this.game);
      case 'draw':
        this.game = await client.draw(game.id, this.ifUnchanged);
        if (this.game.status === 'C') this.terminal.say('You have offered a draw. It is still your turn.');
        return;
      case 'resign':
        this.game = await client.resign(game.id, this.ifUnchanged);
        return;
      case 'help':
        return screen.showHelp(game);
      case 'quit':
        throw new Quit();
    }
  }

  private async hint(): Promise<void> {
    const { game, terminal } = this;
    const isChoosing = game.choices.length > 0;
    // No hint while placing swap2's opening, since a strong move only gives the chooser the better colour.
    if (isInOpening(game) && !isChoosing) return terminal.say('Make the position even: the other side picks a colour.');
    const analysis = await this.client.analyseGame(game.id, {}, { signal: terminal.signal });
    if (isChoosing) terminal.say(colourHint(analysis));
    else this.screen.showHint(game, analysis);
  }

  /** Optimistic locking: call options that apply a change only to the version on screen. */
  private get ifUnchanged(): CallOptions {
    return { ifVersion: this.game.version, signal: this.terminal.signal };
  }

  /** Prints a refusal that the player can recover from, and rethrows any other error. */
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
    const before = this.game;
    const { id, version, guest } = before;
    const { signal } = this.terminal;
    this.terminal.say(guest ? 'Waiting for your opponent.' : `Waiting for someone to join the game ${id}.`);
    signal.throwIfAborted();

    const done = new AbortController();
    try {
      this.game = await new Promise<Game>((resolve, reject) => {
        const stop = this.client.follow(id, {
          onGame: (game) => {
            if (game.version > version && (this.sides.isDueIn(game) || game.status !== 'C')) resolve(game);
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
    this.screen.showChange(before, this.game, null);
  }
}
