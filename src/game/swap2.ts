import { other, type Mark } from '../rules/rules.js';
import { SWAP2_STONES, type Take } from '../rules/swap2.js';
import type { GameState, Swap2 } from './game.js';

/*
 * The opener places three stones. The other side takes a colour, or places two more and lets the opener take one.
 * Whoever offers a position may get either side of it, and so has reason to make it even.
 */

/** How many stones the swap2 opening has: 3, or 5 after `placeTwo`. */
function stonesOf({ takes }: Swap2): number {
  return takes[0] === 'placeTwo' ? SWAP2_STONES.extended : SWAP2_STONES.opening;
}

/** Whether a swap2 game's colours are still undecided. */
export function isInOpening({ swap2 }: GameState): boolean {
  return swap2 !== null && swap2.takes.every((take) => take === 'placeTwo');
}

/** The side that has to choose now, if any. */
export function chooserOf({ swap2, moves, status }: GameState): Mark | null {
  if (swap2 === null || status !== 'C' || moves.length < stonesOf(swap2)) return null;
  if (swap2.takes.length === 0) return other(swap2.opener);
  return swap2.takes.at(-1) === 'placeTwo' ? swap2.opener : null;
}

export function choicesOf(game: GameState): Take[] {
  const chooser = chooserOf(game);
  if (chooser === null) return [];
  return chooser === game.swap2?.opener ? ['black', 'white'] : ['black', 'white', 'placeTwo'];
}

/** Who places the stone at this index, if it is one of the opening's. */
export function placerOf({ swap2 }: GameState, index: number): Mark | null {
  if (swap2 === null || index >= stonesOf(swap2)) return null;
  return index < SWAP2_STONES.opening ? swap2.opener : other(swap2.opener);
}

/** How many moves were played before the last swap2 choice. Those cannot be taken back. */
export function settledMoves({ swap2 }: GameState): number {
  if (swap2 === null || swap2.takes.length === 0) return 0;
  return swap2.takes.length === 1 ? SWAP2_STONES.opening : SWAP2_STONES.extended;
}

/** Records a swap2 choice. `first` is whoever has black, so taking a colour may flip every mark on the board. */
export function withChoice(game: GameState, by: Mark, take: Take): GameState {
  const first = { black: by, white: other(by), placeTwo: game.first }[take];
  return { ...game, first, swap2: game.swap2 && { ...game.swap2, takes: [...game.swap2.takes, take] } };
}
