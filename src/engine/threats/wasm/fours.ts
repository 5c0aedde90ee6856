import { MAX_PLY } from '../../search/scores';
import { find, has, play, ply, side, threatsAt, undo } from './board';
import { tick } from './budget';
import { anyLegalMove, cannotGetStuck, isForbidden, MAY_FOUL } from './fouls';
import { marks, NO_SQUARE, steps } from './grid';
import { MoveList } from './move-list';
import { addBlocks } from './moves';
import { hasFouls, markOf, reach } from './rules';
import { winAt } from './scores';
import { MAKES_FIVE, MAKES_FOUL, MAKES_FOUR, MAKES_FOUR_AND_MORE, MAKES_FOUR_AND_THREE } from './threats';
import { MAKES_TWO_THREES, MAKES_UNSTOPPABLE } from './threats';

/*
 * The quick search for wins by fours, which runs at most nodes and so skips unlikely fours; `forcing.ts` skips none.
 * Every function here assumes that the side to move has no five to make or block.
 */

/** No win was found. Every win scores more. */
export const NO_WIN = 0;

/** Caps one search by fours, so that a long fruitless sequence does not hold up the main search. */
const FOURS_PER_TRY = 200;

/** The first move of the win that `winByFours` found last. */
export let firstFour = NO_SQUARE;
let foursLeft = 0;

/** The threat with which the side to move wins whatever the reply, or 0. */
export function winningThreat(): i32 {
  if (!has(side, MAKES_FOUR_AND_THREE | MAKES_TWO_THREES) || !cannotGetStuck(side ^ 1)) return 0;
  if (has(side, MAKES_UNSTOPPABLE)) return MAKES_UNSTOPPABLE;
  // A win in five plies fails if its second move is a foul, or if the opponent can interrupt with a four. A square that
  // is now the opponent's foul may be a legal four by then.
  if (hasFouls(side) || has(side ^ 1, MAKES_FOUR | MAKES_FOUL)) return 0;
  return has(side, MAKES_FOUR_AND_THREE) ? MAKES_FOUR_AND_THREE : MAKES_TWO_THREES;
}

/** The score of a win in 3 or 5 plies that shows in the threats, with no search. Otherwise `NO_WIN`. */
export function evidentWin(): i32 {
  const threat = winningThreat();
  return threat === 0 ? NO_WIN : winAt(ply + (threat === MAKES_UNSTOPPABLE ? 3 : 5));
}

/** Looks for a victory by continuous fours (VCF). Replies are forced, so it sees far in few nodes. */
export function winByFours(): i32 {
  const wanted = usefulFours();
  if (!has(side, wanted)) return NO_WIN;
  foursLeft = FOURS_PER_TRY;
  const win = tryAll(MAKES_FOUR_AND_THREE, 0);
  return win !== NO_WIN ? win : tryAll(wanted, MAKES_FOUR_AND_THREE);
}

/** The kinds of four to try. One with no follow-up is useful only if its block may be a foul, or may create one. */
function usefulFours(): i32 {
  return hasFouls(side ^ 1) ? MAKES_FOUR : MAKES_FOUR_AND_MORE;
}

function tryAll(wanted: i32, tried: i32): i32 {
  if (!has(side, wanted)) return NO_WIN;
  for (let square = find(side, wanted); square !== NO_SQUARE; square = find(side, wanted, square)) {
    const win = threatsAt(square, side) & tried ? NO_WIN : tryFour(square);
    if (win !== NO_WIN) return win;
  }
  return NO_WIN;
}

function tryFour(square: i32): i32 {
  if (--foursLeft < 0 || tick() || ply + 2 >= MAX_PLY || isForbidden(square)) return NO_WIN;
  play(square);
  const win = has(side, MAKES_FIVE) ? NO_WIN : winAfterEveryBlock(square);
  undo();
  if (win !== NO_WIN) firstFour = square;
  return win;
}

/** The attacker's score if every block of `four` loses, else `NO_WIN`. The defender is to move. */
function winAfterEveryBlock(four: i32): i32 {
  const blocks = MoveList.at(ply);
  addBlocks(blocks);
  if (blocks.size === 0 && anyLegalMove() === NO_SQUARE) return NO_WIN;
  let slowest = winAt(ply + 2);
  for (let left = blocks.size; left > 0 && slowest !== NO_WIN; left--) {
    play(blocks.take());
    slowest = min(slowest, followUp(four));
    undo();
  }
  return slowest;
}

function followUp(lastFour: i32): i32 {
  if (has(side, MAKES_FIVE)) return winAt(ply + 1);
  if (has(side ^ 1, MAKES_FIVE)) {
    // The block made a four, so the attack goes on only if blocking that makes another.
    const block = find(side ^ 1, MAKES_FIVE);
    return threatsAt(block, side) & MAKES_FOUR ? tryFour(block) : NO_WIN;
  }
  const evident = evidentWin();
  const wanted = usefulFours();
  if (evident !== NO_WIN || !has(side, wanted)) return evident;

  // Try only fours in line with the last one, or with a square where black may foul. Trying all would take too long.
  let win = tryInLineWith(lastFour, wanted);
  if (!hasFouls(side ^ 1) || !has(side ^ 1, MAY_FOUL)) return win;
  for (let at = find(side ^ 1, MAY_FOUL); at !== NO_SQUARE && win === NO_WIN; at = find(side ^ 1, MAY_FOUL, at)) {
    if (threatsAt(at, side) & MAKES_FOUR) win = tryInLineWith(at, wanted);
  }
  return win;
}

function tryInLineWith(origin: i32, wanted: i32): i32 {
  for (let direction = 0; direction < 8; direction++) {
    const step = direction & 1 ? -steps[direction >> 1] : steps[direction >> 1];
    for (let distance = 1; distance <= reach; distance++) {
      const square = origin + distance * step;
      if (marks[square] & markOf(side ^ 1)) break;
      const win = threatsAt(square, side) & wanted ? tryFour(square) : NO_WIN;
      if (win !== NO_WIN) return win;
    }
  }
  return NO_WIN;
}
