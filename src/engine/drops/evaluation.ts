import { asEstimate } from '../search/scores.js';
import { firstOf, type DropBoard } from './board.js';

/*
 * Most threats cannot be played at once, and decide the game only when the rest of the board is full and someone has
 * to play under one. Who that is depends on the threat's row. On 6 x 7 the odd rows serve the first side and the even
 * rows the second, and an odd threat beats an even one in another column (Victor Allis's rules of zugzwang).
 */

const THREAT = { odd: 480, even: 320, onOpponentsRow: 130 };
/** More for two threats, one on top of the other: the block of the first makes the second playable. */
const STACKED_THREATS = 900;
/** The worth of being the side to move. */
const TEMPO = 70;

/** The static evaluation for the side to move. */
export function evaluate(board: DropBoard): number {
  const { side, threats, heights } = board;
  let score = TEMPO + (side === 0 ? board.balance : -board.balance);
  for (let col = 0; col < board.cols; col++) {
    const own = threats[2 * col + side] >> heights[col];
    const others = threats[2 * col + (side ^ 1)] >> heights[col];
    if ((own | others) === 0) continue;
    const room = board.rows - heights[col];
    score += worthOfThreats(own, others, room, board.empties) - worthOfThreats(others, own, room, board.empties + 1);
  }
  return asEstimate(score);
}

/**
 * One side's threats in a column with `room` empty cells, as bits from its landing cell up. If the board filled up in
 * `moves` moves, that side would make the first of them.
 */
function worthOfThreats(own: number, others: number, room: number, moves: number): number {
  let worth = 0;
  // A threat just above one of the opponent's is hardly ever played.
  for (let rest = own & ~(others << 1); rest !== 0; rest &= rest - 1) {
    const steps = firstOf(rest);
    const cellsFromThreatUp = room - steps;
    const isOnOwnRow = (moves - cellsFromThreatUp) % 2 === 0;
    let each = !isOnOwnRow ? THREAT.onOpponentsRow : cellsFromThreatUp % 2 === 0 ? THREAT.odd : THREAT.even;
    if ((own >> steps) & 2) each += STACKED_THREATS;
    const isAboveOpponents = (others & ((1 << steps) - 1)) !== 0;
    worth = Math.max(worth, isAboveOpponents ? each >> 1 : each);
  }
  return worth;
}
