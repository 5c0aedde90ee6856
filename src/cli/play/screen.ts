import type { Analysis, Cell, Foul, Game, Mark, Move, Take, TextStyle } from '../../client/index.js';
import { isSmallBoard, rowsAsText } from '../../formats/text.js';
import { other } from '../../rules/rules.js';
import { COMMANDS } from './input.js';
import { choicePrompt, isInOpening, openingPrompt } from './swap2.js';
import type { Terminal } from './terminal.js';
import { capitalised, listOf, place, type Sides } from './words.js';

const FOULS: Record<Foul, string> = { overline: 'overline', doubleFour: 'double four', doubleThree: 'double three' };
const TAKES: Record<Take, string> = { black: 'takes black', white: 'takes white', placeTwo: 'places two more stones' };

/** Prints one game's board and messages. */
export class Screen {
  constructor(
    private readonly terminal: Terminal,
    private readonly sides: Sides,
    private readonly style: TextStyle | undefined,
  ) {}

  /** Prints the board, after the computer's moves if they came last. */
  showGame(game: Game): void {
    const hasJustOpened = game.choices.length > 0 && game.taken.length === 0;
    if (game.reply) this.sayRivalDid(game, [], hasJustOpened ? game.moves : [game.reply]);
    this.drawBoard(game);
  }

  /** Prints what has happened since `before`. `own` is this terminal's action, which came first. */
  showChange(before: Game, game: Game, own: 'move' | 'choice' | null): void {
    const takes = game.taken.slice(before.taken.length + Number(own === 'choice'));
    const moves = game.moves.slice(before.moves.length + Number(own === 'move'));
    // An answer holds the player's move and the reply together, so the board between the two is drawn too.
    if (own === 'move' && game.reply && !isInOpening(before)) this.drawBoard(withoutLastMove(game, game.reply));
    this.sayRivalDid(game, takes, moves);
    if (isInOpening(before) && !isInOpening(game)) this.sayColours(before, game);
    this.drawBoard(game);
  }

  drawBoard({ board, rules, origin, moves }: Pick<Game, 'board' | 'rules' | 'origin'> & { moves: Cell[] }): void {
    const move = moves.at(-1);
    const last = move && { row: move.row - origin, col: move.col - origin };
    const aids = isSmallBoard(board) ? {} : { letters: !rules.gravity, last };
    this.terminal.say(`\n${rowsAsText(board, origin, this.style, { ...aids, columns: rules.gravity })}`);
  }

  /** Says what the side to act should know, and returns its prompt. */
  announceTurn(game: Game, mark: Mark): string {
    const { terminal, sides } = this;
    const doomed = game.nextToVanish.find((each) => each.mark === mark);
    if (doomed) terminal.say(`The ${sides.sign(mark)} at ${place(game, doomed)} vanishes next.`);
    const fouls = game.forbidden.map((cell) => `${place(game, cell)} (${FOULS[cell.foul]})`);
    if (fouls.length > 0) terminal.say(`Black (${sides.sign(game.first)}) may not play ${listOf(fouls)}.`);
    if (game.offer?.kind === 'draw' && game.offer.by !== mark)
      terminal.say('You are offered a draw: type draw to accept.');

    if (game.choices.length > 0) return choicePrompt(game, mark, sides);
    if (isInOpening(game)) return openingPrompt(game, mark, sides);
    return `${sides.seat === null ? 'Move for' : 'Your move as'} ${sides.sign(mark)} (${game.rules.gravity ? 'column' : 'row col'}): `;
  }

  showHelp(game: Game): void {
    const { terminal } = this;
    const { origin, openingRule } = game;
    const [row, col] = [origin + 1, origin + 2];
    if (openingRule)
      terminal.say('In swap2, one side places three stones and the other picks a colour, so make them even.');
    const cell = `row and column, such as ${row} ${col}, or as c${row} for the same cell`;
    terminal.say(`Type a move as its ${game.rules.gravity ? `column, such as ${col}` : cell}. Or type:`);
    for (const [name, purpose] of Object.entries(COMMANDS)) {
      if (name !== 'draw' || this.sides.actionsIn(game).includes(name)) terminal.say(`  ${name.padEnd(8)}${purpose}`);
    }
  }

  showHint(game: Game, { best, value, plies }: Analysis): void {
    const moves = Math.ceil((plies ?? 0) / 2);
    const outlook = {
      win: plies === null ? ' It wins.' : moves === 1 ? ' It wins at once.' : ` It wins within ${moves} moves.`,
      draw: ' With the best play on both sides, it is a draw.',
      loss: ' But every move loses against the best play.',
      unknown: '',
    };
    this.terminal.say(`Try ${place(game, best)}.${outlook[value]}`);
  }

  showResult({ status, outcome }: Game): void {
    const { terminal, sides } = this;
    const reason = outcome?.reason;
    if (status !== '*' && status !== '#') {
      terminal.say(reason === 'abandoned' || reason === 'declined' ? `The game was ${reason}.` : 'It is a draw.');
      return;
    }
    if (reason === 'resignation') terminal.say(`${sides.sign(other(status))} resigns.`);
    if (reason === 'timeout') terminal.say(`${sides.sign(other(status))} ran out of time.`);
    const forSeat = status === sides.seat ? `: you beat ${sides.rival}!` : `: ${sides.rival} beat you.`;
    terminal.say(`${sides.sign(status)} wins${sides.seat === null ? '!' : forSeat}`);
  }

  private sayRivalDid(game: Game, takes: Take[], moves: Move[]): void {
    const rival = capitalised(this.sides.rival);
    for (const take of takes) this.terminal.say(`${rival} ${TAKES[take]}.`);
    if (moves.length > 0) this.terminal.say(`${rival} plays ${listOf(moves.map((move) => place(game, move)))}.`);
  }

  private sayColours(before: Game, { first }: Game): void {
    const { sides } = this;
    const colours = `Black is ${sides.sign(first)} and white is ${sides.sign(other(first))}`;
    this.terminal.say(
      first === before.first ? `${colours}.` : `${colours} now, so the marks on the board change sides.`,
    );
  }
}

function withoutLastMove(game: Game, { row, col, mark, removed }: Move): Game {
  const { board, origin, moves } = game;
  const cells = board.map((line) => Array.from(line));
  cells[row - origin][col - origin] = '.';
  if (removed) cells[removed.row - origin][removed.col - origin] = mark;
  return { ...game, board: cells.map((line) => line.join('')), moves: moves.slice(0, -1) };
}
