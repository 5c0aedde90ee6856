import { MAX_PLY } from '../../search/scores';
import { emptySquares, has, play, ply, side, undo } from './board';
import { isSpent, tick } from './budget';
import { anyLegalMove, isForbidden } from './fouls';
import { evidentWin, firstFour, NO_WIN, winByFours } from './fours';
import { NO_SQUARE } from './grid';
import { MoveList } from './move-list';
import { addBlocks, addDefences, addFarMoves, addNearMoves, isThreatened, noteRefutation } from './moves';
import { evaluate } from './network';
import { isLoss, isWin, winAt } from './scores';
import { costOfIgnorance, costOfMove, hopelessLag, isBeyondReach, reductionOf, safeLead } from './selectivity';
import { AT_LEAST, AT_MOST, probe, remember } from './table';
import { MAKES_FIVE } from './threats';

/**
 * Principal-variation search, led by threats. First comes what they alone decide: the end of the game, a four to
 * block, or a win that is plain to see.
 */
export function search(depth: i32, alpha: i32, beta: i32): i32 {
  if (tick() || emptySquares === 0) return 0;
  if (has(side, MAKES_FIVE)) return winAt(ply + 1);
  if (ply >= MAX_PLY - 1) return 0;
  if (has(side ^ 1, MAKES_FIVE)) return searchBlocks(depth, alpha, beta);
  const evident = evidentWin();
  return evident === NO_WIN ? searchChoice(depth, alpha, beta) : evident;
}

/** A forced move costs no depth. */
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
  // Only for the expected line, so without a bound.
  if (blocks.size > 1 && !isSpent) remember(bestMove, 0, 0, 0);
  return best;
}

/** The side to move has a choice. Cheapest first: the table, the estimate, a run of fours, then the moves. */
function searchChoice(depth: i32, alpha: i32, beta: i32): i32 {
  const isPrincipal = beta - alpha > 1;
  const entry = probe();
  let knownMove = NO_SQUARE;
  if (entry) {
    const known = entry.score;
    if (isWin(known) || isLoss(known)) return known;
    const isDeepEnough = !isPrincipal && <i32>entry.depth >= depth;
    if (isDeepEnough && entry.bound & (known >= beta ? AT_LEAST : AT_MOST)) return known;
    knownMove = entry.move;
  }

  const estimate = evaluate();
  const isLeaf = depth <= 0;
  if (isLeaf && estimate >= beta) return estimate;
  if (!isLeaf && !isPrincipal && estimate - safeLead(depth, isThreatened()) >= beta) return estimate;

  // A position in the table has had its fours tried.
  const win = entry ? NO_WIN : winByFours();
  if (win !== NO_WIN) {
    remember(firstFour, win, AT_LEAST, 0);
    return win;
  }
  if (isLeaf || (!isPrincipal && estimate + hopelessLag(depth) <= alpha)) return estimate;

  return searchMoves(knownMove === NO_SQUARE ? depth - costOfIgnorance(depth) : depth, alpha, beta, knownMove);
}

/* Moves are listed in stages, since the known move often settles the node. */
const KNOWN_MOVE = 0;
const NEAR_MOVES = 1;
const LAST_MOVES = 2;

function searchMoves(depth: i32, alpha: i32, beta: i32, knownMove: i32): i32 {
  const isDefending = isThreatened();
  const isPrincipal = beta - alpha > 1;
  const nextDepth = depth - costOfMove(isDefending);
  const list = MoveList.at(ply);
  if (knownMove !== NO_SQUARE) list.add(knownMove, 0);
  let stage = KNOWN_MOVE;
  let topPriority = i32.MIN_VALUE;

  // Under an open three, the moves that are not listed lose in four plies.
  let best = -winAt(ply + (isDefending ? 4 : 2));
  let bestMove = NO_SQUARE;
  let bound = AT_MOST;
  let rank = 0;
  while (best < beta) {
    const square = list.take();
    if (square === NO_SQUARE) {
      // Far moves come only if all others lose, for a proof must try them too.
      if (stage === LAST_MOVES || !(stage === KNOWN_MOVE || isLoss(best))) break;
      list.clear();
      if (isDefending) addDefences(list);
      else if (stage === KNOWN_MOVE) addNearMoves(list);
      else addFarMoves(list);
      stage = stage === KNOWN_MOVE && !isDefending ? NEAR_MOVES : LAST_MOVES;
      continue;
    }
    if (stage !== KNOWN_MOVE) {
      if (isForbidden(square)) continue;
      topPriority = max(topPriority, list.priority);
      if (square === knownMove) continue;
    }
    const reduction = reductionOf(rank, topPriority - list.priority, isDefending, isPrincipal);
    // While every move so far loses, none is skipped: it might be the one defence.
    if (!isDefending && !isLoss(best) && isBeyondReach(rank, nextDepth - reduction)) break;

    // A late move has to beat alpha in a cheap search before it gets a full one.
    play(square);
    let score = alpha + 1;
    if (reduction > 0 && nextDepth > 0) score = -search(nextDepth - reduction, -alpha - 1, -alpha);
    if (score > alpha && rank > 0 && isPrincipal) score = -search(nextDepth, -alpha - 1, -alpha);
    if (score > alpha) score = -search(nextDepth, -beta, -alpha);
    undo();
    if (isSpent) return 0;
    rank++;
    if (score <= best) continue;

    best = score;
    // Scores below alpha are only bounds, which do not say that this move is better than the known one.
    bestMove = score > alpha || isLoss(score) ? square : knownMove;
    if (score > alpha) bound = score >= beta ? AT_LEAST : AT_LEAST | AT_MOST;
    alpha = max(alpha, score);
  }
  // Black with no legal move has a draw.
  if (rank === 0 && !isDefending) return 0;

  if (best >= beta && !isDefending) noteRefutation(bestMove, depth);
  remember(bestMove, best, bound, depth);
  return best;
}
