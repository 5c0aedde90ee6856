import { emptySquares, MAX_TRIAL_STONES, place, shapeAt, side, threatsAmong, threatsAt, undo } from './board';
import { endSquare, FIRST_SQUARE, isEmpty, NO_SQUARE, pastRun, steps } from './grid';
import { BLACK, hasFouls, isRenju, markOf, MAX_REACH } from './rules';
import { FOUR, OPEN_FOUR, OPEN_THREE } from './shapes';
import { MAKES_FIVE, MAKES_FOUL, MAKES_TWO_THREES } from './threats';

/** The threats that can make a square a foul. */
export const MAY_FOUL = MAKES_FOUL | MAKES_TWO_THREES;

let trialStones = 0;

/** Whether the side to move may not play this empty square. */
export function isForbidden(square: i32): bool {
  if (!hasFouls(side)) return false;
  trialStones = 0;
  return isFoul(square);
}

/** A legal square for the side to move, or `NO_SQUARE`, which means a draw. */
export function anyLegalMove(): i32 {
  for (let square = FIRST_SQUARE; square < endSquare; square++) {
    if (isEmpty(square) && !isForbidden(square)) return square;
  }
  return NO_SQUARE;
}

/**
 * Whether `loser` is sure to have a legal move for the next few plies. A win that is not played out needs this check,
 * since black draws by having only fouls left. The margin is for one black move making fouls of all squares in reach.
 */
export function cannotGetStuck(loser: i32): bool {
  if (!isRenju || loser !== BLACK) return true;
  let legal = emptySquares;
  for (let start = FIRST_SQUARE; start < endSquare; start += 16) legal -= popcnt(threatsAmong(start, MAY_FOUL));
  return legal > 8 * MAX_REACH + 4;
}

function isFoul(square: i32): bool {
  const threats = threatsAt(square, BLACK);
  if (threats & MAKES_FOUL) return true;
  if (!(threats & MAKES_TWO_THREES) || ++trialStones > MAX_TRIAL_STONES) return false;

  place(square, BLACK);
  let threes = 0;
  for (let axis = 0; axis < 4 && threes < 2; axis++) {
    const shape = shapeAt(square, axis, BLACK);
    if (shape < OPEN_THREE || shape >= FOUR) continue;
    if (growsStraight(square, axis, steps[axis]) || growsStraight(square, axis, -steps[axis])) threes++;
  }
  undo();
  return threes === 2;
}

/** Renju counts a three only if one more stone, which is neither a five nor a foul, makes it a straight four. */
function growsStraight(square: i32, axis: i32, step: i32): bool {
  const next = pastRun(square, step, markOf(BLACK));
  if (!isEmpty(next) || shapeAt(next, axis, BLACK) !== OPEN_FOUR) return false;
  return !(threatsAt(next, BLACK) & MAKES_FIVE) && !isFoul(next);
}
