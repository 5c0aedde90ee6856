import { play, side, threatsAt } from './board';
import { isForbidden } from './fouls';
import { squareOf } from './grid';

/*
 * The threat search's core, in AssemblyScript: TypeScript's syntax with machine types, compiled to WebAssembly by `npm
 * run build`. Module variables belong to one instance, so two instances share nothing.
 */

export { OUTPUT, listLine, listMoves, listWins, scoreMove, setMark, setRules, start } from './root';
export { openTable } from './table';
export { WEIGHTS, WEIGHTS_SIZE } from './weights';

/* For tests and tuning. */

export * from './selectivity';
export { undo } from './board';
export { evaluate } from './network';
export { MAKES_FIVE, MAKES_FOUR, MAKES_UNSTOPPABLE } from './threats';

export function playCell(cell: i32): void {
  play(squareOf(cell));
}

export function threatsAtCell(cell: i32, isOfMover: bool): i32 {
  return threatsAt(squareOf(cell), isOfMover ? side : side ^ 1);
}

export function isCellForbidden(cell: i32): bool {
  return isForbidden(squareOf(cell));
}
