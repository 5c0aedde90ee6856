import type { Position } from '../../rules/position.js';
import { bestMove } from '../analyse.js';
import { isSolvedBoard } from '../methods.js';
import { assess, assessAll, playedAt, type Assessment, type Finding } from './findings.js';
import type { ReviewProgress } from './progress.js';
import { quickCheck, winCandidates } from './quick-check.js';

/** A slice starts searches for this long, and gives each at most this long, so little is lost if it is interrupted. */
const SLICE_MS = 100;

/** The first pass over all positions gets this share of the time. The rest goes to second searches. */
const FIRST_PASS_SHARE = 0.7;

/** A shorter search would do little more than set up its board. */
const SHORTEST_SEARCH_MS = 1;

/** Runs one time slice of a review. */
export function advanceReview(progress: ReviewProgress, stop?: Int32Array): ReviewProgress {
  const review = { ...progress, findings: [...progress.findings], revisited: [...progress.revisited] };
  const { game, findings } = review;
  const startedAt = performance.now();
  const candidates = { '*': winCandidates(game, '*'), '#': winCandidates(game, '#') };
  let assessments = assessAll(game, findings);

  for (let now = startedAt; now - startedAt < SLICE_MS && !(stop && Atomics.load(stop, 0));) {
    const task = review.unfinished ?? nextInFirstPass(review) ?? nextToRevisit(review, assessments);
    if (!task) return { ...review, isDone: true };

    const { ply, ms } = task;
    const position = positionAt(game, ply);
    const played = playedAt(game, ply, assessments.at(ply + 1));
    const earlier = findings[ply];
    const found =
      played && ms === 0
        ? quickCheck(position, played, candidates[position.next])
        : searchOn(position, played, earlier, Math.min(ms, SLICE_MS), stop);
    findings[ply] = found;
    if (earlier) assessments = assessAll(game, findings);
    else assessments[ply] = assess(found, played);

    const spent = performance.now() - now;
    now += spent;
    review.msLeft -= spent;
    const goesOn = found.value === 'unknown' && ms - Math.max(spent, SLICE_MS) > SHORTEST_SEARCH_MS;
    review.unfinished = goesOn ? { ply, ms: ms - Math.max(spent, SLICE_MS) } : null;
  }
  return review;
}

/** The first pass goes from the last move back, so each search finds later positions in the transposition table. */
function nextInFirstPass({ game, findings, thinkMs, msLeft }: ReviewProgress): ReviewProgress['unfinished'] {
  const ply = findings.lastIndexOf(null);
  if (ply < 0) return null;
  const passMs = thinkMs * FIRST_PASS_SHARE;
  const passMsLeft = msLeft - (thinkMs - passMs);
  const ms = passMsLeft / (ply + 1);
  // If time is too short for every position, skip one whenever the pass is late. That spreads the searches evenly.
  const isBehind = passMsLeft < (passMs * ply) / findings.length;
  const isSkipped = ms < SHORTEST_SEARCH_MS && isBehind && !isSolvedBoard(game.rules);
  return { ply, ms: isSkipped ? 0 : Math.max(ms, SHORTEST_SEARCH_MS) };
}

/**
 * Picks a position for a second search: an unproven one just before or after a proven one. If it turns out to be lost
 * too, the blunder was another move than it seems now.
 */
function nextToRevisit(review: ReviewProgress, assessments: readonly Assessment[]): ReviewProgress['unfinished'] {
  const { findings, revisited, msLeft } = review;
  const isProven = (finding?: Finding | null) => (finding?.value ?? 'unknown') !== 'unknown';
  const candidates = assessments.flatMap(({ best, played }, ply) => {
    const isOpen = !isProven(best) && !isProven(findings[ply]) && !revisited.includes(ply);
    return isOpen && (isProven(played) || isProven(findings[ply - 1])) ? [ply] : [];
  });
  const ply = candidates.at(-1);
  if (ply === undefined || msLeft < 2 * SHORTEST_SEARCH_MS) return null;
  revisited.push(ply);
  // Keep some time back, since a new proof makes its neighbour a candidate.
  return { ply, ms: Math.max(msLeft / (candidates.length + 1), SHORTEST_SEARCH_MS) };
}

function searchOn(
  position: Position,
  played: Finding | null,
  earlier: Finding | null,
  ms: number,
  stop: Int32Array | undefined,
): Finding {
  // Only a played loss is passed as known, so that the search can still find a quicker win.
  const lost = played?.value === 'loss' ? [played] : [];
  const found = bestMove(position, { ms, stop }, lost);
  // Keep the deeper result: on another thread, the second search lacks the first one's transposition table.
  const isShallower = found.value === 'unknown' && found.depth < (earlier?.depth ?? 0);
  return earlier && isShallower && earlier.cell !== lost.at(0)?.cell ? earlier : found;
}

/** The position before move `ply`, by undoing moves, which is much cheaper than replaying the game. */
function positionAt(game: Position, ply: number): Position {
  const board = [...game.board];
  for (let index = game.moves.length - 1; index >= ply; index--) {
    const { mark, cell, removed } = game.moves[index];
    board[cell] = null;
    if (removed !== null) board[removed] = mark;
  }
  return { ...game, board, moves: game.moves.slice(0, ply), next: game.moves.at(ply)?.mark ?? game.next, result: null };
}
