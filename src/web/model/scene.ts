import type { Analysis, Cell, Foul, Game, GameSummary, Mark, Move, Rules } from '../../client/index.js';
import { oldestMarks } from '../../client/vanishing.js';

/** What decides how a game's marks and cells look, and what they are called. */
export interface Look extends Pick<GameSummary, 'openingRule' | 'first' | 'origin'> {
  rules: Pick<Rules, 'rows' | 'cols' | 'winLength' | 'maxMarks' | 'gravity'>;
}

export type Figure = 'cross' | 'circle' | 'black' | 'white' | 'red' | 'yellow';

/** All that a board draws. */
export interface Scene extends Look, Pick<Game, 'board' | 'moves' | 'nextToVanish'> {
  /** A puzzle does not say which foul it is. */
  forbidden: (Cell & { foul?: Foul })[];
  /** Missing where there is no game to say, as on the first screen. */
  legal?: string[];
  winningLine: Cell[];
  /** An optimistic update: the move in flight, shown before the server confirms it. */
  pending: (Cell & { mark: Mark }) | null;
  best: Cell | null;
  verdicts: Analysis['moves'];
}

export function other(mark: Mark): Mark {
  return mark === '*' ? '#' : '*';
}

export function isSameCell(one: Cell, another: Cell | null | undefined): boolean {
  return one.row === another?.row && one.col === another.col;
}

/** Gomoku and its kin are played with stones, and their cells are named as in `h8`. */
export function hasStones({ rules, openingRule }: Pick<Look, 'rules' | 'openingRule'>): boolean {
  return openingRule !== null || (rules.winLength >= 5 && rules.maxMarks === null && !rules.gravity);
}

export function figureOf(look: Look, mark: Mark): Figure {
  if (hasStones(look)) return mark === look.first ? 'black' : 'white';
  if (look.rules.gravity) return mark === '*' ? 'red' : 'yellow';
  return mark === '*' ? 'cross' : 'circle';
}

/** The mark of the next stone after `plies` moves. In swap2's opening, the other side may be the one to place it. */
export function markAfter({ first }: Look, plies: number): Mark {
  return plies % 2 === 0 ? first : other(first);
}

/** How many stones a game's swap2 opening has, or 0 without one. */
export function openingLength({ openingRule, taken }: GameSummary): number {
  if (openingRule === null) return 0;
  return taken.includes('placeTwo') ? 5 : 3;
}

export function markAt({ board, origin }: Pick<Scene, 'board' | 'origin'>, { row, col }: Cell): Mark | null {
  const content = board[row - origin][col - origin];
  return content === '*' || content === '#' ? content : null;
}

export function isLegal({ legal, origin }: Pick<Scene, 'legal' | 'origin'>, { row, col }: Cell): boolean {
  return legal?.[row - origin][col - origin] !== '.';
}

/** The cell that a press on `cell` means: with gravity, the legal one of its column, or the top of a full one. */
export function targetOf(scene: Pick<Scene, 'rules' | 'legal' | 'origin'>, cell: Cell): Cell {
  const { rules, origin } = scene;
  if (!rules.gravity) return cell;
  const column = Array.from({ length: rules.rows }, (_, row) => ({ row: row + origin, col: cell.col }));
  return column.findLast((each) => isLegal(scene, each)) ?? column[0];
}

/** The current position, with the pending move and the hint, if any. */
export function liveScene(game: Game, pending: Cell | null = null, hint: Analysis | null = null): Scene {
  return {
    ...game,
    nextToVanish: game.outcome ? [] : game.nextToVanish,
    winningLine: game.outcome?.line ?? [],
    pending: pending && { ...pending, mark: markAfter(game, game.moves.length) },
    best: hint?.best ?? null,
    verdicts: hint?.moves.filter(({ value }) => value !== 'unknown') ?? [],
  };
}

/** The game after its first `ply` moves. Each move says what it removed. */
export function pastScene(game: Game, ply: number): Scene {
  if (ply >= game.moves.length) return liveScene(game);
  const moves = game.moves.slice(0, ply);
  return { ...emptyScene(game), moves, board: boardAfter(game, moves), nextToVanish: oldestMarks(moves, game.rules) };
}

/** The position that an undo goes back to: before the player's last move. */
export function undoneScene(game: Game): Scene {
  const ply = game.moves.findLastIndex(({ mark }) => game.opponent === 'local' || mark === '*');
  return pastScene(game, Math.max(0, ply));
}

export function emptyScene(look: Look): Scene {
  const nothing = { moves: [], nextToVanish: [], forbidden: [], winningLine: [], verdicts: [] };
  return { ...look, board: boardAfter(look, []), ...nothing, pending: null, best: null };
}

function boardAfter({ rules: { rows, cols }, origin }: Look, moves: Move[]): string[] {
  const cells = Array.from({ length: rows }, () => Array<string>(cols).fill('.'));
  for (const { mark, row, col, removed } of moves) {
    cells[row - origin][col - origin] = mark;
    if (removed) cells[removed.row - origin][removed.col - origin] = '.';
  }
  return cells.map((row) => row.join(''));
}
