import { EVERY_MOVE, MAX_PLY } from '../../search/scores';
import { emptySquares, find, frameAt, has, pass, play, ply, side, threatsAt, undo, undoPass } from './board';
import { isSpent, tick } from './budget';
import { hasFailed, recordFailure } from './failures';
import { anyLegalMove, isForbidden } from './fouls';
import { evidentWin, NO_WIN, winByFours } from './fours';
import { colOf, NO_SQUARE, rowOf } from './grid';
import { MoveList } from './move-list';
import { addBlocks, addDefences, addEveryMove, addNearMoves, addOwnTwos, isThreatened } from './moves';
import { evaluate } from './network';
import { isLoss, isWin, winAt } from './scores';
import { LOWER_BOUND, probe, storeEntry, UPPER_BOUND } from './table';
import { MAKES_FIVE, MAKES_FOUR, MAKES_FOUR_AND_MORE, MAKES_FOUR_AND_THREE } from './threats';

/*
 * The forcing search: wins by continuous threats (VCT). Each move of the attacker is a four, or one of a few `quiet`
 * moves that threaten a win by fours. Unlike `fours.ts` it leaves no four out, so it finds every win by fours.
 * The defender tries every reply. Scores are the attacker's, and either a win or `NO_WIN`.
 *
 * With `quiet` set to `EVERY_MOVE` the search is exhaustive, so its failure proves that no win is as quick.
 */

/** The depth that proofs are stored with. The transposition table replaces deep entries last. */
const PROOF_DEPTH = 1000;

/** Past the root, a node that may play a quiet move tries only this many, in the network's order. */
const WIDTH = 20;

/** The attacker's last winning move at each ply. Most replies do not stop it, so it is the first four to try. */
const killers = changetype<StaticArray<i32>>(memory.data((MAX_PLY + 2) * 4));
const KILLER_PRIORITY = 1000;
/** The attacker must have won by this ply. */
let lastPly = 0;

export function limitPlies(plies: i32): void {
  lastPly = min(plies, MAX_PLY - 1);
  memory.fill(changetype<usize>(killers), 0, (MAX_PLY + 2) * 4);
}

/** Adds the attacker's candidates: the blocks of a four, or else its own fours and, with `quiet`, other moves. */
export function addAttacks(list: MoveList, quiet: i32): void {
  if (has(side ^ 1, MAKES_FIVE)) return addBlocks(list);
  if (quiet > 0) {
    evaluate();
    if (isThreatened()) return addDefences(list);
    // The one quiet move of a win in 5 plies makes a three, so it is among the twos.
    if (quiet === EVERY_MOVE && roomForQuiet() > 1) return addEveryMove(list);
    return ply === 0 ? addNearMoves(list) : addOwnTwos(list);
  }
  // The likeliest fours are those with a follow-up, near the attacker's last move.
  const last = frameAt(ply - 1).move;
  for (let four = find(side, MAKES_FOUR); four !== NO_SQUARE; four = find(side, MAKES_FOUR, four)) {
    const followUps = threatsAt(four, side) & (MAKES_FOUR_AND_MORE | MAKES_FOUR_AND_THREE);
    const distance = max(abs(rowOf(four) - rowOf(last)), abs(colOf(four) - colOf(last)));
    list.add(four, four === killers[ply] ? KILLER_PRIORITY : followUps - distance);
  }
}

/** The score of the attacker's move on an empty square. */
export function tryAttack(square: i32, quiet: i32): i32 {
  if (tick() || isForbidden(square)) return NO_WIN;
  // A four that threatens nothing more uses up a quiet move. If such fours were free, there would be too many to try.
  const isLoneFour = (threatsAt(square, side) & (MAKES_FOUR | MAKES_FOUR_AND_MORE)) === MAKES_FOUR;
  const left = isLoneFour && !has(side ^ 1, MAKES_FIVE) ? oneFewer(quiet) : quiet;
  play(square);
  const win = defend(left);
  undo();
  return win;
}

/** How many quiet moves fit before `lastPly`. Each adds two plies to the three of the quickest win by fours. */
function roomForQuiet(): i32 {
  return (lastPly - ply - 3) >> 1;
}

function oneFewer(quiet: i32): i32 {
  return quiet === EVERY_MOVE ? quiet : max(0, quiet - 1);
}

function attack(quiet: i32): i32 {
  if (has(side, MAKES_FIVE)) return winAt(ply + 1);
  if (ply + 3 > lastPly) return NO_WIN;
  if (!has(side ^ 1, MAKES_FIVE)) {
    const evident = evidentWin();
    if (evident >= winAt(lastPly)) return evident;
  }
  if (quiet !== EVERY_MOVE || roomForQuiet() === 0) quiet = min(quiet, roomForQuiet());
  // A win with fewer quiet moves is far cheaper to find.
  const simpler = quiet > 0 ? attack(quiet === EVERY_MOVE ? 0 : quiet - 1) : NO_WIN;
  if (simpler !== NO_WIN) return simpler;
  if (quiet === 0 && !has(side, MAKES_FOUR)) return NO_WIN;
  if (hasFailed(lastPly - ply, quiet)) return NO_WIN;
  const entry = probe();
  if (entry && isWin(entry.score) && entry.score >= winAt(lastPly)) return entry.score;
  if (entry && isLoss(entry.score)) return NO_WIN;

  const list = MoveList.at(ply);
  addAttacks(list, quiet);
  for (let square = list.take(), rank = 0; square !== NO_SQUARE && !isSpent; square = list.take(), rank++) {
    if (quiet > 0 && quiet !== EVERY_MOVE && rank === WIDTH) break;
    const win = tryAttack(square, quiet);
    if (win === NO_WIN) continue;
    killers[ply] = square;
    storeEntry(square, win, LOWER_BOUND, PROOF_DEPTH);
    return win;
  }
  if (!isSpent) recordFailure(lastPly - ply, quiet);
  return NO_WIN;
}

function defend(quiet: i32): i32 {
  if (emptySquares === 0 || has(side, MAKES_FIVE)) return NO_WIN;
  const replies = MoveList.at(ply);
  if (has(side ^ 1, MAKES_FIVE)) {
    addBlocks(replies);
    return winAfterAll(replies, winAt(ply + 2), quiet);
  }
  if (quiet === 0 || ply + 4 > lastPly || !winsAfterPass(quiet)) return NO_WIN;
  evaluate();
  if (isThreatened()) addDefences(replies);
  else addEveryMove(replies);
  return winAfterAll(replies, winAt(ply + 4), oneFewer(quiet), quiet);
}

/** Null-move test: whether the attacker would win if the defender passed. Unless exhaustive, only fours count. */
function winsAfterPass(quiet: i32): bool {
  pass();
  const wins = quiet === EVERY_MOVE ? attack(quiet) !== NO_WIN : evidentWin() !== NO_WIN || winByFours() !== NO_WIN;
  undoPass();
  return wins;
}

/**
 * The attacker's slowest win after any of `replies`, or `NO_WIN` if one holds. `unlisted` is its score after any other
 * reply. It then has `quiet` quiet moves, or `quietAfterFour` if the reply is a four, which only delays the attack.
 */
function winAfterAll(replies: MoveList, unlisted: i32, quiet: i32, quietAfterFour: i32 = quiet): i32 {
  if (anyLegalMove() === NO_SQUARE) return NO_WIN;
  let slowest = unlisted;
  let bestReply = NO_SQUARE;
  for (let square = replies.take(); square !== NO_SQUARE; square = replies.take()) {
    if (isForbidden(square)) continue;
    const left = threatsAt(square, side) & MAKES_FOUR ? quietAfterFour : quiet;
    play(square);
    const win = tick() ? NO_WIN : attack(left);
    undo();
    if (win === NO_WIN) return NO_WIN;
    if (win >= slowest) continue;
    slowest = win;
    bestReply = square;
  }
  if (replies.size > 1) storeEntry(bestReply, -slowest, UPPER_BOUND, PROOF_DEPTH);
  return slowest;
}
