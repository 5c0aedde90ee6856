import type { CellIndex } from '../../rules/board.js';
import type { SeededRandom } from '../seeded-random.js';
import { distinct, type Symmetry } from '../symmetry.js';
import { bestFirst, decided, merit, type Analysis, type VerdictWithLine } from '../verdict.js';
import type { Budget } from './budget.js';
import { isLoss, isWin, PROVEN, WIN } from './scores.js';

/** The search that iterative deepening drives. Each call leaves its board at the root position. */
export interface Searcher {
  /** The moves to consider, most promising first. A legal move is left out only if it loses, or if another wins. */
  rootMoves(): CellIndex[];
  /** The score of playing `cell`, looking `depth` plies ahead: exact within the window, else a bound. */
  scoreMove(cell: CellIndex, depth: number, alpha: number, beta: number): number;
  /** The principal variation, starting with `cell`. */
  lineFrom(cell: CellIndex): CellIndex[];
}

export interface RootOptions {
  /** How many moves besides the best get a score. */
  alternatives?: number;
  /** Moves that are already proven. They are listed, and not searched again. */
  known?: readonly VerdictWithLine[];
  /** A move up to this many points worse than the best may be chosen at random instead. */
  slack?: number;
  /** Of the moves that these map to each other, only one is searched. */
  symmetries?: readonly Symmetry[];
}

interface RootMove {
  cell: CellIndex;
  /** Null until a search gives the move an exact score or a proof. */
  score: number | null;
  /** Random points, up to the slack, that count in choosing the best move but not in its reported score. */
  bonus: number;
  /** The move's proof, if it was passed in `known`. */
  given?: VerdictWithLine;
}

const MAX_DEPTH = 60;
/** The share of the budget for finding the best move, when alternatives must be scored too. */
const SHARE_FOR_BEST = 0.8;

/** Iterative deepening: searches one ply deeper each round, until the budget is spent or the position is proven. */
export function deepen(searcher: Searcher, budget: Budget, random: SeededRandom, options: RootOptions): Analysis {
  const { alternatives = 0 } = options;
  const moves = distinct(rootMovesOf(searcher, random, options), options.symmetries ?? []);
  const maxDepth = budget.limits.depth ?? MAX_DEPTH;
  let depth = 0;
  let lastEstimate: number | null = null;

  budget.allow(alternatives > 0 ? SHARE_FOR_BEST : 1);
  while (depth < maxDepth && !moves.some(hasWon) && !moves.every(isProven)) {
    searchRound(searcher, budget, moves, depth + 1);
    if (budget.isSpent) break;
    depth++;
    if (!isProven(moves[0])) lastEstimate = moves[0].score;
  }

  const best = moves.find(hasWon) ?? moves.find((move) => !hasLost(move)) ?? slowestLoss(moves);
  // The budget may end just after the best move is shown to lose. The next move was no better, so cap its score.
  if (best !== moves[0] && !isProven(best)) best.score = Math.min(best.score ?? Infinity, lastEstimate ?? 0);
  // Read the best line first, since scoring other moves overwrites the transposition table.
  const verdicts = [verdictOf(searcher, best)];
  const nextBest = hasWon(best) ? [] : moves.filter((move) => move !== best && !isProven(move)).slice(0, alternatives);
  budget.allow(1);
  scoreAlternatives(searcher, budget, nextBest, depth, best.score ?? 0);
  for (const move of moves) {
    const isScored = isProven(move) || (nextBest.includes(move) && move.score !== null);
    if (move !== best && isScored) verdicts.push(verdictOf(searcher, move));
  }

  return { moves: bestFirst(verdicts), depth, nodes: budget.nodes };
}

function rootMovesOf(searcher: Searcher, random: SeededRandom, { known = [], slack }: RootOptions): RootMove[] {
  const open = searcher.rootMoves().filter((cell) => !known.some((verdict) => verdict.cell === cell));
  return [
    ...open.map((cell) => ({ cell, score: null, bonus: slack ? random.below(slack + 1) : 0 })),
    ...known.map((given) => ({ cell: given.cell, score: merit(given), bonus: 0, given })),
  ];
}

/** One iteration at the root. Keeps the best move first in `moves`, even if the budget runs out. */
function searchRound(searcher: Searcher, budget: Budget, moves: RootMove[], depth: number): void {
  // How many moves to try. Losing moves do not count, so a loss is claimed only after trying all.
  const width = 9 + depth;
  let toBeat = -Infinity;
  let rank = 0;
  for (let index = 0; index < moves.length; index++) {
    const move = moves[index];
    if (hasLost(move) || (rank >= width && !move.given)) continue;

    const alpha = Math.min(PROVEN - 1, Math.max(-PROVEN, toBeat - move.bonus));
    const score = move.given ? 0 : scoreRootMove(searcher, move.cell, rank, depth, alpha);
    if (budget.isSpent) return;

    if (isLoss(score)) {
      move.score = score;
      continue;
    }
    rank++;
    if (score > alpha) {
      move.score = score;
      toBeat = score + move.bonus;
      moves.unshift(...moves.splice(index, 1));
      if (isWin(score)) return;
    }
  }
}

/** Principal variation search with late move reduction: a later move must beat alpha in cheap searches first. */
function scoreRootMove(searcher: Searcher, cell: CellIndex, rank: number, depth: number, alpha: number): number {
  let score = PROVEN;
  if (rank > 0) {
    const reduction = Math.min(depth - 1, Math.floor(0.44 * Math.log2(rank + 1)));
    score = searcher.scoreMove(cell, depth - reduction, alpha, alpha + 1);
    if (reduction > 0 && score > alpha) score = searcher.scoreMove(cell, depth, alpha, alpha + 1);
  }
  return score > alpha ? searcher.scoreMove(cell, depth, alpha, PROVEN) : score;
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
    for (const move of moves.filter((move) => !isProven(move))) {
      const score = searcher.scoreMove(move.cell, depth, -PROVEN, PROVEN);
      if (budget.isSpent) return;
      // Cap the score, since the deeper search has shown that this move is no better than the best.
      move.score = isWin(score) ? score : Math.min(score, bestScore);
    }
  }
}

function slowestLoss(moves: RootMove[]): RootMove {
  return moves.reduce((slowest, move) => ((move.score ?? 0) > (slowest.score ?? 0) ? move : slowest));
}

function hasWon({ score }: RootMove): boolean {
  return score !== null && isWin(score);
}

function hasLost({ score }: RootMove): boolean {
  return score !== null && isLoss(score);
}

function isProven(move: RootMove): boolean {
  return move.given !== undefined || hasWon(move) || hasLost(move);
}

function verdictOf(searcher: Searcher, move: RootMove): VerdictWithLine {
  const { cell, given } = move;
  if (given) return given;
  const line = searcher.lineFrom(cell);
  const score = move.score ?? 0;
  if (isProven(move)) return { ...decided(cell, WIN - Math.abs(score)), line };
  return { cell, value: 'unknown', plies: null, score, line };
}
