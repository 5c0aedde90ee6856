import type { Analysis, Cell, Game, Mark } from '../client/index.js';
import { byId, create, setEnabled } from './dom.js';
import { describeVerdict, MARK_NAMES, placeOf } from './words.js';

/** What the board shows. Before the first game, that is an empty board of the chosen size. */
export interface Scene extends Pick<Game, 'board' | 'origin' | 'moves' | 'nextToVanish' | 'outcome'> {
  mayMove: boolean;
  pending: (Cell & { mark: Mark }) | null;
  hint: Analysis | null;
}

/** Up to this size a cell has room for words, and nobody needs numbers along the edges. */
const LARGEST_SMALL_BOARD = 5;

const STEPS: Partial<Record<string, [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

/** A grid of buttons with one stop for the Tab key, and the arrow keys within. */
export class Board {
  private readonly frame = byId('frame', HTMLElement);
  private buttons: HTMLButtonElement[][] = [];
  private layout = '';
  private tabStop: HTMLButtonElement | undefined;

  constructor(private readonly onPlay: (cell: Cell) => void) {}

  focus(): void {
    this.tabStop?.focus({ preventScroll: true });
  }

  draw(scene: Scene): void {
    const { board, origin } = scene;
    const layout = [board.length, board[0].length, origin] as const;
    if (layout.join() !== this.layout) this.build(...layout);
    this.layout = layout.join();
    this.buttons.forEach((buttons, row) => {
      buttons.forEach((button, col) => drawCell(button, { row: row + origin, col: col + origin }, scene));
    });
    drawWinningLine(scene);
  }

  private build(rows: number, cols: number, origin: number): void {
    const count = (length: number) => Array.from({ length }, (_, index) => index);
    this.buttons = count(rows).map((row) => count(cols).map((col) => this.createButton(row, col, origin)));
    const cellsOf = (buttons: HTMLButtonElement[]) =>
      buttons.map((button) => create('div', { role: 'gridcell' }, button));
    byId('board', HTMLElement).replaceChildren(
      ...this.buttons.map((buttons) => create('div', { role: 'row' }, ...cellsOf(buttons))),
    );

    const labels = (length: number) => count(length).map((index) => create('span', {}, String(index + origin)));
    byId('row-labels', HTMLElement).replaceChildren(...labels(rows));
    byId('column-labels', HTMLElement).replaceChildren(...labels(cols));
    byId('overlay', SVGElement).setAttribute('viewBox', `${origin - 0.5} ${origin - 0.5} ${cols} ${rows}`);
    this.frame.style.setProperty('--rows', String(rows));
    this.frame.style.setProperty('--cols', String(cols));
    this.frame.className = Math.max(rows, cols) <= LARGEST_SMALL_BOARD ? 'small' : 'large';
    this.moveTabStop(this.buttons[(rows - 1) >> 1][(cols - 1) >> 1]);
  }

  private createButton(row: number, col: number, origin: number): HTMLButtonElement {
    const button = create('button', { type: 'button', tabindex: '-1' }, create('span'), create('span'));
    button.addEventListener('focus', () => this.moveTabStop(button));
    button.addEventListener('click', () => this.onPlay({ row: row + origin, col: col + origin }));
    button.addEventListener('keydown', (event) => {
      const step = STEPS[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      const within = <Item>(items: Item[], index: number) => items[Math.max(0, Math.min(items.length - 1, index))];
      within(within(this.buttons, row + step[0]), col + step[1]).focus();
    });
    return button;
  }

  private moveTabStop(button: HTMLButtonElement): void {
    if (this.tabStop) this.tabStop.tabIndex = -1;
    (this.tabStop = button).tabIndex = 0;
  }
}

function drawCell(button: HTMLButtonElement, cell: Cell, scene: Scene): void {
  const { board, origin, moves, outcome, pending, hint } = scene;
  const isHere = (other: Cell | null | undefined) => other?.row === cell.row && other.col === cell.col;
  const content = pending && isHere(pending) ? pending.mark : board[cell.row - origin][cell.col - origin];
  const mark = content === '*' || content === '#' ? content : null;
  const vanished = mark ? undefined : moves.slice(-2).find((move) => isHere(move.removed));
  const verdict = hint?.moves.find((move) => isHere(move) && move.value !== 'unknown');
  const states = {
    'last move': isHere(pending ?? moves.at(-1)),
    'vanishes next': !outcome && scene.nextToVanish.some(isHere),
    'winning line': outcome?.line?.some(isHere),
    'best move': isHere(hint?.best),
  };
  const active = Object.entries(states).flatMap(([state, isActive]) => (isActive ? [state] : []));

  const [figure, caption] = button.children;
  const shown = mark ?? vanished?.mark;
  figure.className = shown ? `mark ${MARK_NAMES[shown]}${vanished ? ' vanished' : ''}` : 'mark';
  caption.className = verdict ? `verdict ${verdict.value}` : '';
  caption.textContent = verdict ? describeVerdict(verdict) : '';
  button.className = active.map((state) => state.replace(' ', '-')).join(' ');
  const words = [mark ? MARK_NAMES[mark] : 'empty', ...active, ...(verdict ? [describeVerdict(verdict)] : [])];
  button.setAttribute('aria-label', `${placeOf(cell)}: ${words.join(', ')}`);
  setEnabled(button, mark === null && scene.mayMove);
}

function drawWinningLine({ outcome }: Scene): void {
  const line = byId('winning-line', SVGLineElement);
  const [from, to] = [outcome?.line?.at(0), outcome?.line?.at(-1)];
  line.classList.toggle('drawn', from !== undefined);
  if (!from || !to) return;
  for (const [name, value] of Object.entries({ x1: from.col, y1: from.row, x2: to.col, y2: to.row })) {
    line.setAttribute(name, String(value));
  }
}
