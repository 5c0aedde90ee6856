import type { Budget } from '../search/budget.js';
import { NO_MOVE } from '../search/hash-table.js';
import { isWin, MAX_PLY, winAt } from '../search/scores.js';
import type { Square, ThreatBoard } from './board.js';
import {
  MAKES_FIVE,
  MAKES_FOUR,
  MAKES_FOUR_AND_MORE,
  MAKES_FOUR_AND_THREE,
  MAKES_TWO_THREES,
  MAKES_UNSTOPPABLE,
} from './threats.js';

/** No win was found. Every win scores more. */
export const NO_WIN = 0;

/** The threat with which the side to move wins whatever the reply, if it has no four to block; else 0. */
export function winningThreat(board: ThreatBoard): number {
  const { side } = board;
  if (board.count(side, MAKES_UNSTOPPABLE) > 0) return MAKES_UNSTOPPABLE;
  const hasFourAndThree = board.count(side, MAKES_FOUR_AND_THREE) > 0;
  if (!hasFourAndThree && board.count(side, MAKES_TWO_THREES) === 0) return 0;
  // A four of the other side would interrupt a win that takes five plies.
  for (let threat = MAKES_FOUR; threat <= MAKES_UNSTOPPABLE; threat++) {
    if (board.count(side ^ 1, threat) > 0) return 0;
  }
  return hasFourAndThree ? MAKES_FOUR_AND_THREE : MAKES_TWO_THREES;
}

/** The score of `winningThreat`, or `NO_WIN`. */
export function evidentWin(board: ThreatBoard): number {
  const threat = winningThreat(board);
  if (threat === 0) return NO_WIN;
  return winAt(board.ply + (threat === MAKES_UNSTOPPABLE ? 3 : 5));
}

/** A long run of fours that leads nowhere must not hold up the search. */
const NODES_PER_TRY = 200;

/** Looks for a win by fours alone. Each has one reply, so it sees far for few nodes. */
export class FoursSearch {
  /** The move that starts the last win found. */
  firstMove: Square = NO_MOVE;

  private giveUpAt = 0;

  constructor(
    private readonly board: ThreatBoard,
    private readonly budget: Budget,
  ) {}

  /** The score of a win for the side to move, which has no four to block, or `NO_WIN`. */
  findWin(): number {
    const { board } = this;
    const { squares, side } = board;
    this.giveUpAt = this.budget.nodes + NODES_PER_TRY;
    for (let threat = MAKES_FOUR_AND_THREE; threat >= MAKES_FOUR_AND_MORE; threat--) {
      for (let i = 0, left = board.count(side, threat); left > 0; i++) {
        if (board.threatAt(squares[i], side) !== threat) continue;
        left--;
        const score = this.tryFour(squares[i]);
        if (isWin(score)) return score;
      }
    }
    return NO_WIN;
  }

  private tryFour(square: Square): number {
    const { board, budget } = this;
    if (budget.tick() || budget.nodes > this.giveUpAt || board.ply + 2 >= MAX_PLY) return NO_WIN;
    const { side } = board;
    board.play(square);
    board.play(board.find(side, MAKES_FIVE));
    const score = this.followUp(square);
    board.undo();
    board.undo();
    if (isWin(score)) this.firstMove = square;
    return score;
  }

  private followUp(lastFour: Square): number {
    const { board } = this;
    const { side, offsets } = board;
    const counterFours = board.count(side ^ 1, MAKES_FIVE);
    if (counterFours > 1) return NO_WIN;
    if (counterFours === 1) {
      // The reply made a four, so the attack goes on only if blocking it makes another.
      const block = board.find(side ^ 1, MAKES_FIVE);
      const threat = board.threatAt(block, side);
      if (threat === MAKES_UNSTOPPABLE) return winAt(board.ply + 3);
      return threat >= MAKES_FOUR ? this.tryFour(block) : NO_WIN;
    }

    const evident = evidentWin(board);
    if (evident !== NO_WIN) return evident;
    // Only fours in line with the last one: trying unrelated ones in every order would explode.
    for (let n = 0; n < offsets.length; n++) {
      const square = lastFour + offsets[n];
      if (board.threatAt(square, side) < MAKES_FOUR_AND_MORE) continue;
      const score = this.tryFour(square);
      if (isWin(score)) return score;
    }
    return NO_WIN;
  }
}
