import type { Position } from '../../rules/position.js';
import { bestMove } from '../analyse.js';
import { isSolvedBoard } from '../exact/solve.js';
import { playedAt, reckon, reckonAll, type Finding, type Reckoning } from './findings.js';
import { Glance } from './glance.js';
import type { ReviewProgress } from './progress.js';

/** A stretch starts no search after this long, and none that is longer. So a move that takes its thread undoes little. */
const STRETCH_MS = 100;

/** The sweep through all positions gets this share of the time. The rest goes to where proofs begin and end. */
const SWEEP_SHARE = 0.7;

/** A shorter search would do little more than set up its board. */
const SHORTEST_SEARCH_MS = 1;

/** Takes a review one stretch further. */
export function advanceReview(progress: ReviewProgress, stop?: Int32Array): ReviewProgress {
  const review = { ...progress, findings: [...progress.findings], revisited: [...progress.revisited] };
  const { game, findings } = review;
  const startedAt = performance.now();
  const glance = new Glance(game);
  let reckonings = reckonAll(game, findings);

  for (let now = startedAt; now - startedAt < STRETCH_MS && !(stop && Atomics.load(stop, 0));) {
    const task = review.unfinished ?? nextInSweep(review) ?? nextToRevisit(review, reckonings);
    if (!task) return { ...review, isDone: true };

    const { ply, ms } = task;
    const position = positionAt(game, ply);
    const played = playedAt(game, ply, reckonings.at(ply + 1));
    const earlier = findings[ply];
    const found =
      played && ms === 0
        ? glance.at(position, played)
        : searchOn(position, played, earlier, Math.min(ms, STRETCH_MS), stop);
    findings[ply] = found;
    if (earlier) reckonings = reckonAll(game, findings);
    else reckonings[ply] = reckon(found, played);

    const spent = performance.now() - now;
    now += spent;
    review.msLeft -= spent;
    const goesOn = found.value === 'unknown' && ms - Math.max(spent, STRETCH_MS) > SHORTEST_SEARCH_MS;
    review.unfinished = goesOn ? { ply, ms: ms - Math.max(spent, STRETCH_MS) } : null;
  }
  return review;
}

/** The sweep goes from the last move back, so that each search finds what came of the position in the hash table. */
function nextInSweep({ game, findings, thinkMs, msLeft }: ReviewProgress): ReviewProgress['unfinished'] {
  const ply = findings.lastIndexOf(null);
  if (ply < 0) return null;
  const sweepMs = thinkMs * SWEEP_SHARE;
  const sweepMsLeft = msLeft - (thinkMs - sweepMs);
  const ms = sweepMsLeft / (ply + 1);
  // Where the time is too short for every position, skipping those that fall behind spreads the searches evenly.
  const isBehind = sweepMsLeft < (sweepMs * ply) / findings.length;
  const isSkipped = ms < SHORTEST_SEARCH_MS && isBehind && !isSolvedBoard(game.rules);
  return { ply, ms: isSkipped ? 0 : Math.max(ms, SHORTEST_SEARCH_MS) };
}

/** An open position beside a proven one decides who is blamed for what, so it gets a second search. */
function nextToRevisit(review: ReviewProgress, reckonings: readonly Reckoning[]): ReviewProgress['unfinished'] {
  const { findings, revisited, msLeft } = review;
  const isProven = (finding?: Finding | null) => (finding?.value ?? 'unknown') !== 'unknown';
  const doubts = reckonings.flatMap(({ best, played }, ply) => {
    const isOpen = !isProven(best) && !isProven(findings[ply]) && !revisited.includes(ply);
    return isOpen && (isProven(played) || isProven(findings[ply - 1])) ? [ply] : [];
  });
  const ply = doubts.at(-1);
  if (ply === undefined || msLeft < 2 * SHORTEST_SEARCH_MS) return null;
  revisited.push(ply);
  // Some time is left over, since a new proof makes its neighbour a doubt.
  return { ply, ms: Math.max(msLeft / (doubts.length + 1), SHORTEST_SEARCH_MS) };
}

function searchOn(
  position: Position,
  played: Finding | null,
  earlier: Finding | null,
  ms: number,
  stop: Int32Array | undefined,
): Finding {
  // A win is not passed on, so that the search can still find a quicker one.
  const lost = played?.value === 'loss' ? [played] : [];
  const found = bestMove(position, { ms, stop }, lost);
  // On another thread than last time, a search starts with an empty hash table and may not get as far.
  const isShallower = found.value === 'unknown' && found.depth < (earlier?.depth ?? 0);
  return earlier && isShallower && earlier.cell !== lost.at(0)?.cell ? earlier : found;
}

/** Takes moves back, which is much cheaper than playing the game again for every position. */
function positionAt(game: Position, ply: number): Position {
  const board = [...game.board];
  for (let index = game.moves.length - 1; index >= ply; index--) {
    const { mark, cell, removed } = game.moves[index];
    board[cell] = null;
    if (removed !== null) board[removed] = mark;
  }
  return { ...game, board, moves: game.moves.slice(0, ply), next: game.moves.at(ply)?.mark ?? game.next, result: null };
}
