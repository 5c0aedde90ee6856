import { MAX_PLY } from '../../search/scores';
import { emptySquares, has, play, ply, side, undo } from './board';
import { isSpent, tick } from './budget';
import { anyLegalMove, isForbidden } from './fouls';
import { evidentWin, firstFour, NO_WIN, winByFours } from './fours';
import { NO_SQUARE } from './grid';
import { MoveList } from './move-list';
import { addBlocks, addDefences, addFarMoves, addNearMoves, isThreatened, recordCutoff } from './moves';
import { evaluate } from './network';
import { isLoss, isWin, winAt } from './scores';
import {
  noHashMoveReduction,
  costOfMove,
  razorMargin,
  isLateMovePruned,
  lateMoveReduction,
  futilityMargin,
} from './selectivity';
import { LOWER_BOUND, UPPER_BOUND, probe, storeEntry } from './table';
import { MAKES_FIVE } from './threats';

/**
 * Principal variation search. It first handles what threats alone decide: the end of the game, a four to block, or a
 * win within 5 plies.
 */
export function search(depth: i32, alpha: i32, beta: i32): i32 {
  if (tick() || emptySquares === 0) return 0;
  if (has(side, MAKES_FIVE)) return winAt(ply + 1);
  if (ply >= MAX_PLY - 1) return 0;
  if (has(side ^ 1, MAKES_FIVE)) return searchBlocks(depth, alpha, beta);
  const evident = evidentWin();
  return evident === NO_WIN ? searchChoice(depth, alpha, beta) : evident;
}

/** Searches the blocks of a four at the same depth, since they are forced. */
function searchBlocks(depth: i32, alpha: i32, beta: i32): i32 {
  const blocks = MoveList.at(ply);
  addBlocks(blocks);
  if (blocks.size === 0 && anyLegalMove() === NO_SQUARE) return 0;

  let best = -winAt(ply + 2);
  let bestMove = NO_SQUARE;
  for (let left = blocks.size; left > 0 && best < beta; left--) {
    const square = blocks.take();
    play(square);
    const score = -search(depth, -beta, -max(alpha, best));
    undo();
    if (score <= best) continue;
    best = score;
    bestMove = square;
  }
  // Store the move without a score, so that `listLine` can read the expected play.
  if (blocks.size > 1 && !isSpent) storeEntry(bestMove, 0, 0, 0);
  return best;
}

/** Searches an unforced node, cheapest step first: transposition table, static pruning, win by fours, all moves. */
function searchChoice(depth: i32, alpha: i32, beta: i32): i32 {
  const isPvNode = beta - alpha > 1;
  const entry = probe();
  let hashMove = NO_SQUARE;
  if (entry) {
    const known = entry.score;
    if (isWin(known) || isLoss(known)) return known;
    const isDeepEnough = !isPvNode && <i32>entry.depth >= depth;
    if (isDeepEnough && entry.bound & (known >= beta ? LOWER_BOUND : UPPER_BOUND)) return known;
    hashMove = entry.move;
  }

  const estimate = evaluate();
  const isLeaf = depth <= 0;
  if (isLeaf && estimate >= beta) return estimate;
  if (!isLeaf && !isPvNode && estimate - futilityMargin(depth, isThreatened()) >= beta) return estimate;

  // A position in the transposition table has already been searched for a win by fours.
  const win = entry ? NO_WIN : winByFours();
  if (win !== NO_WIN) {
    storeEntry(firstFour, win, LOWER_BOUND, 0);
    return win;
  }
  if (isLeaf || (!isPvNode && estimate + razorMargin(depth) <= alpha)) return estimate;

  return searchMoves(hashMove === NO_SQUARE ? depth - noHashMoveReduction(depth) : depth, alpha, beta, hashMove);
}

/* Moves are listed in stages, since the hash move (the best one in the transposition table) often causes a cutoff. */
const HASH_MOVE = 0;
const NEAR_MOVES = 1;
const LAST_MOVES = 2;

function searchMoves(depth: i32, alpha: i32, beta: i32, hashMove: i32): i32 {
  const isDefending = isThreatened();
  const isPvNode = beta - alpha > 1;
  const nextDepth = depth - costOfMove(isDefending);
  const list = MoveList.at(ply);
  if (hashMove !== NO_SQUARE) list.add(hashMove, 0);
  let stage = HASH_MOVE;
  let topPriority = i32.MIN_VALUE;

  // Under an open three, the moves that are not listed lose in four plies.
  let best = -winAt(ply + (isDefending ? 4 : 2));
  let bestMove = NO_SQUARE;
  let bound = UPPER_BOUND;
  let rank = 0;
  while (best < beta) {
    const square = list.take();
    if (square === NO_SQUARE) {
      // Far moves are tried only if all near ones lose, since a loss is not proven without them.
      if (stage === LAST_MOVES || !(stage === HASH_MOVE || isLoss(best))) break;
      list.clear();
      if (isDefending) addDefences(list);
      else if (stage === HASH_MOVE) addNearMoves(list);
      else addFarMoves(list);
      stage = stage === HASH_MOVE && !isDefending ? NEAR_MOVES : LAST_MOVES;
      continue;
    }
    if (stage !== HASH_MOVE) {
      if (isForbidden(square)) continue;
      topPriority = max(topPriority, list.priority);
      if (square === hashMove) continue;
    }
    const reduction = lateMoveReduction(rank, topPriority - list.priority, isDefending, isPvNode);
    // No pruning while every move so far loses: this one might be the only defence.
    if (!isDefending && !isLoss(best) && isLateMovePruned(rank, nextDepth - reduction)) break;

    // Late move reduction: a move must beat alpha in a cheap search before it gets a full one.
    play(square);
    let score = alpha + 1;
    if (reduction > 0 && nextDepth > 0) score = -search(nextDepth - reduction, -alpha - 1, -alpha);
    if (score > alpha && rank > 0 && isPvNode) score = -search(nextDepth, -alpha - 1, -alpha);
    if (score > alpha) score = -search(nextDepth, -beta, -alpha);
    undo();
    if (isSpent) return 0;
    rank++;
    if (score <= best) continue;

    best = score;
    // A fail-low score is only an upper bound, so it does not replace the hash move.
    bestMove = score > alpha || isLoss(score) ? square : hashMove;
    if (score > alpha) bound = score >= beta ? LOWER_BOUND : LOWER_BOUND | UPPER_BOUND;
    alpha = max(alpha, score);
  }
  // Black with no legal move has a draw.
  if (rank === 0 && !isDefending) return 0;

  if (best >= beta && !isDefending) recordCutoff(bestMove, depth);
  storeEntry(bestMove, best, bound, depth);
  return best;
}
