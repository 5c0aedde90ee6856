import type { CellIndex } from '../../rules/board.js';
import { bestFirst, decided, type Analysis, type Verdict } from '../verdict.js';
import type { Budget } from './budget.js';
import { isLoss, isWin, PROVEN, WIN } from './scores.js';

/** A search below the root. Its board is back at the root after every call. */
export interface Searcher {
  /** The moves to consider, most promising first. A legal move may be left out only if it loses. */
  rootMoves(): CellIndex[];
  /** The score of playing `cell`, looking `depth` plies ahead: exact within the window, else a bound. */
  scoreMove(cell: CellIndex, depth: number, alpha: number, beta: number): number;
  /** The play that the search expects, starting with `cell`. */
  lineFrom(cell: CellIndex): CellIndex[];
}

interface RootMove {
  cell: CellIndex;
  /** Null until a search gives the move an exact score or a proof. */
  score: number | null;
}

const MAX_DEPTH = 60;
/** Of an analysis that also scores the next best moves, this much goes to finding the best. */
const SHARE_FOR_BEST = 0.8;

/** Searches one ply deeper each round, until the budget is spent or the position is proven. */
export function deepen(searcher: Searcher, budget: Budget, alternatives: number): Analysis {
  const moves: RootMove[] = searcher.rootMoves().map((cell) => ({ cell, score: null }));
  const maxDepth = budget.limits.depth ?? MAX_DEPTH;
  let depth = 0;

  budget.allow(alternatives > 0 ? SHARE_FOR_BEST : 1);
  while (depth < maxDepth && !moves.some(hasWon) && !moves.every(hasLost)) {
    searchRound(searcher, budget, moves, depth + 1);
    if (budget.isSpent) break;
    depth++;
  }

  const [best, ...others] = moves.every(hasLost) ? moves : moves.filter((move) => !hasLost(move));
  const listed = new Set([best, ...moves.filter(hasLost)]);
  const line = searcher.lineFrom(best.cell);
  if (!hasWon(best) && !hasLost(best)) {
    budget.allow(1);
    const nextBest = others.slice(0, alternatives);
    scoreAlternatives(searcher, budget, nextBest, depth, best.score ?? 0);
    for (const move of nextBest) if (move.score !== null) listed.add(move);
  }

  const verdicts = bestFirst([...listed].map(verdictOf));
  const bestLine = verdicts[0].cell === best.cell ? line : searcher.lineFrom(verdicts[0].cell);
  return { moves: verdicts, line: bestLine, depth, nodes: budget.nodes };
}

/** Leaves the best move first, also when the budget runs out on the way. */
function searchRound(searcher: Searcher, budget: Budget, moves: RootMove[], depth: number): void {
  // Moves that lose do not count towards the width, so a loss is claimed only when all have been tried.
  const width = 9 + depth;
  let alpha = -PROVEN;
  let rank = 0;
  for (let index = 0; index < moves.length && rank < width; index++) {
    const move = moves[index];
    if (hasLost(move)) continue;

    let score = PROVEN;
    if (rank > 0) {
      const reduction = Math.min(depth - 1, Math.floor(0.44 * Math.log2(rank + 1)));
      score = searcher.scoreMove(move.cell, depth - reduction, alpha, alpha + 1);
      if (reduction > 0 && score > alpha) score = searcher.scoreMove(move.cell, depth, alpha, alpha + 1);
    }
    if (score > alpha) score = searcher.scoreMove(move.cell, depth, alpha, PROVEN);
    if (budget.isSpent) return;

    if (isLoss(score)) {
      move.score = score;
      continue;
    }
    rank++;
    if (score > alpha) {
      alpha = move.score = score;
      moves.unshift(...moves.splice(index, 1));
      if (isWin(score)) return;
    }
  }
}

function scoreAlternatives(
  searcher: Searcher,
  budget: Budget,
  moves: RootMove[],
  maxDepth: number,
  bestScore: number,
): void {
  for (const move of moves) move.score = null;
  for (let depth = 1; depth <= maxDepth; depth++) {
    for (const move of moves.filter((move) => !hasWon(move) && !hasLost(move))) {
      const score = searcher.scoreMove(move.cell, depth, -PROVEN, PROVEN);
      if (budget.isSpent) return;
      // The deeper search for the best move has already found this one to be no better.
      move.score = isWin(score) ? score : Math.min(score, bestScore);
    }
  }
}

function hasWon({ score }: RootMove): boolean {
  return score !== null && isWin(score);
}

function hasLost({ score }: RootMove): boolean {
  return score !== null && isLoss(score);
}

function verdictOf(move: RootMove): Verdict {
  const score = move.score ?? 0;
  if (hasWon(move) || hasLost(move)) return decided(move.cell, WIN - Math.abs(score));
  return { cell: move.cell, value: 'unknown', plies: null, score };
}
