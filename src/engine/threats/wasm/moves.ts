import { MAX_PLY } from '../../search/scores';
import { find, has, ply, shapeAt, side, threatsAmong, threatsAt, viewAt } from './board';
import { cannotGetStuck, isForbidden } from './fouls';
import { endSquare, FIRST_SQUARE, isEmpty, marks, MAX_SQUARES, NO_SQUARE, pastRun, steps } from './grid';
import { MoveList } from './move-list';
import { preparePolicy, policyOf } from './network';
import { roomOn } from './rays';
import { blockedWins, markOf } from './rules';
import { HISTORY_BONUS, KILLER_BONUS } from './selectivity';
import { FIVE, FOUR, shapeWith } from './shapes';
import { MAKES_FIVE, MAKES_FOUR, MAKES_TWO, MAKES_UNSTOPPABLE, threatsOf } from './threats';

/* Move generation, for a position that has been evaluated. Only `addBlocks` filters fouls, since that is slow. */

/** For move ordering: the last move to cause a cutoff at each ply, and how often each square and side has done so. */
const killers = changetype<StaticArray<i32>>(memory.data((MAX_PLY + 2) * 4));
const history = changetype<StaticArray<i16>>(memory.data(MAX_SQUARES * 2 * 2));
/** Where the other side could make an unstoppable four. */
const dangers = changetype<StaticArray<i16>>(memory.data(MAX_SQUARES * 2));

/** A priority penalty that sorts far moves after all near ones. */
const FAR_PENALTY = 3000;

export function clearKillersAndHistory(): void {
  memory.fill(changetype<usize>(killers), 0, (MAX_PLY + 2) * 4);
  memory.fill(changetype<usize>(history), 0, MAX_SQUARES * 2 * 2);
}

/** Records a beta cutoff. The deeper the search, the nearer the move's history gets to `HISTORY_BONUS`. */
export function recordCutoff(square: i32, depth: i32): void {
  const index = 2 * square + side;
  killers[ply] = square;
  history[index] += <i16>(((HISTORY_BONUS - history[index]) * min(max(depth, 8), 64)) >> 8);
}

/** Whether the side to move faces an open three or the like, so that all moves but its defences lose in 4 plies. */
export function isThreatened(): bool {
  return has(side ^ 1, MAKES_UNSTOPPABLE) && cannotGetStuck(side);
}

/** Adds the squares where either side would make at least a two. */
export function addNearMoves(list: MoveList): void {
  preparePolicy();
  addAllWith(list, MAKES_TWO | (MAKES_TWO << 8));
}

/** Adds the squares where the side to move would make at least a two. */
export function addOwnTwos(list: MoveList): void {
  preparePolicy();
  addAllWith(list, MAKES_TWO << (8 * side));
}

/** Adds the empty squares that `addNearMoves` leaves out. */
export function addFarMoves(list: MoveList): void {
  preparePolicy();
  for (let square = FIRST_SQUARE; square < endSquare; square++) {
    const isNear = (threatsAt(square, 0) | threatsAt(square, 1)) & MAKES_TWO;
    if (isEmpty(square) && !isNear) list.add(square, priorityOf(square) - FAR_PENALTY);
  }
}

export function addEveryMove(list: MoveList): void {
  addNearMoves(list);
  addFarMoves(list);
}

/** Adds the legal blocks of the opponent's four. Any other move loses in 2 plies. */
export function addBlocks(list: MoveList): void {
  const attacker = side ^ 1;
  const five = find(attacker, MAKES_FIVE);
  if (!isForbidden(five)) list.add(five, 1);
  if (blockedWins) return;

  // Where blocked lines do not win, closing the second end of the line stops it too.
  for (let axis = 0; axis < 4; axis++) {
    if (shapeAt(five, axis, attacker) !== FIVE) continue;
    const back = pastRun(five, -steps[axis], markOf(attacker));
    const forth = pastRun(five, steps[axis], markOf(attacker));
    if (isEmpty(back) && <i32>marks[forth] === markOf(side)) list.add(back, 0);
    if (isEmpty(forth) && <i32>marks[back] === markOf(side)) list.add(forth, 0);
  }
}

/** Adds the answers to an open three or the like: own fours, and squares that stop every unstoppable four. */
export function addDefences(list: MoveList): void {
  const attacker = side ^ 1;
  preparePolicy();
  addAllWith(list, MAKES_FOUR << (8 * side));
  let count = 0;
  for (let at = find(attacker, MAKES_UNSTOPPABLE); at !== NO_SQUARE; at = find(attacker, MAKES_UNSTOPPABLE, at)) {
    dangers[count++] = <i16>at;
  }

  // A defence must stop `dangers[0]`, so it lies on that square or on the line of one of its fours.
  const first = <i32>dangers[0];
  addIfDefence(list, first, count);
  for (let axis = 0; axis < 4; axis++) {
    if (shapeAt(first, axis, attacker) < FOUR) continue;
    const last = roomOn(rayAt(first, axis, 1), attacker);
    for (let offset = -roomOn(rayAt(first, axis, 0), attacker); offset <= last; offset++) {
      if (offset !== 0) addIfDefence(list, first + offset * steps[axis], count);
    }
  }
}

function addIfDefence(list: MoveList, square: i32, dangerCount: i32): void {
  if (!isEmpty(square) || threatsAt(square, side) & MAKES_FOUR) return;
  for (let i = 0; i < dangerCount; i++) {
    if (!stops(square, dangers[i])) return;
  }
  list.add(square, priorityOf(square));
}

function stops(square: i32, danger: i32): bool {
  if (square === danger) return true;
  const attacker = side ^ 1;
  for (let axis = 0; axis < 4; axis++) {
    if (shapeAt(danger, axis, attacker) < FOUR || (square - danger) % steps[axis] !== 0) continue;
    const offset = (square - danger) / steps[axis];
    const back = rayAt(danger, axis, 0);
    const forth = rayAt(danger, axis, 1);
    if (abs(offset) > roomOn(offset < 0 ? back : forth, attacker)) continue;
    const shift = 16 * attacker + 4 * axis;
    const patterns =
      (viewAt(danger).patterns & ~(15 << shift)) | (shapeWith(attacker, back, forth, offset, side) << shift);
    return !((threatsOf(patterns) >> (8 * attacker)) & MAKES_UNSTOPPABLE);
  }
  return false;
}

function rayAt(square: i32, axis: i32, isForth: i32): i32 {
  return (<i32>(viewAt(square).rays >> (16 * axis + 8 * isForth))) & 0xff;
}

function addAllWith(list: MoveList, threats: i32): void {
  for (let start = FIRST_SQUARE; start < endSquare; start += 16) {
    for (let found = threatsAmong(start, threats); found !== 0; found &= found - 1) {
      list.add(start + ctz(found), priorityOf(start + ctz(found)));
    }
  }
}

function priorityOf(square: i32): i32 {
  return policyOf(square) + history[2 * square + side] + (square === killers[ply] ? KILLER_BONUS : 0);
}
