import type { ActionName, Cell, Game, Mark, TextStyle } from '../../client/index.js';

/** What the terminal calls the two sides of a game. */
export class Sides {
  constructor(
    /** The side that this terminal plays, or null for both. */
    readonly seat: Mark | null,
    private readonly opponent: Game['opponent'],
    private readonly style: TextStyle | undefined,
  ) {}

  get rival(): string {
    return this.opponent === 'computer' ? 'the computer' : 'your opponent';
  }

  /** The calls that the server would take from this terminal now. */
  actionsIn({ actionsFor }: Game): ActionName[] {
    return this.seat === '#' ? actionsFor.guest : actionsFor.host;
  }

  isDueIn(game: Game): boolean {
    return this.actionsIn(game).some((action) => action === 'move' || action === 'choose');
  }

  /** A mark as the board draws it. */
  sign(mark: Mark): string {
    if (this.style !== 'boxed') return mark;
    return mark === '*' ? 'x' : 'o';
  }

  /** Names the player of `mark` in a sentence. */
  who(mark: Mark): string {
    if (this.seat === null) return this.sign(mark);
    return mark === this.seat ? 'you' : this.rival;
  }
}

const LIST = new Intl.ListFormat('en-GB');

/** Such as `a, b and c`. */
export function listOf(items: string[]): string {
  return LIST.format(items);
}

/** A move as it is typed. */
export function place({ rules }: Pick<Game, 'rules'>, { row, col }: Cell): string {
  return rules.gravity ? String(col) : `${row} ${col}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
