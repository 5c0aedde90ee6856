import { MAX_PLY } from '../../search/scores';
import { emptySquares, find, has, play, ply, setRoot, side, threatsAt, undo } from './board';
import { report } from './budget';
import { forgetFailures } from './failures';
import { addAttacks, limitPlies, tryAttack } from './forcing';
import { anyLegalMove, isForbidden } from './fouls';
import { firstFour, NO_WIN, winByFours, winningThreat } from './fours';
import { cellOf, clearGrid, marks, MAX_SQUARES, NO_SQUARE, squareOf } from './grid';
import { resetLines } from './lines';
import { MoveList } from './move-list';
import { addBlocks, addDefences, addEveryMove, clearKillersAndHistory, isThreatened } from './moves';
import { evaluate, sumRoot } from './network';
import { markOf, setLineRules } from './rules';
import { isWin, winAt } from './scores';
import { search } from './search';
import { PLY } from './selectivity';
import { hashMove, probe } from './table';
import { MAKES_FIVE, MAKES_UNSTOPPABLE, prepareThreats } from './threats';
import { resetVectors } from './vectors';

/* The functions that the host calls, documented in `../core.ts`. They take cells, not squares. */

export const OUTPUT = memory.data(MAX_SQUARES * 2 * 4, 4);
const output = changetype<StaticArray<i32>>(OUTPUT);

let salt = 0;

export function setRules(rows: i32, cols: i32, length: i32, overlines: bool, blocked: bool, renju: bool): void {
  if (setLineRules(length, overlines, blocked, renju)) {
    resetLines();
    resetVectors();
    prepareThreats();
  }
  clearGrid(rows, cols);
  salt = (rows << 24) | (cols << 16) | (length << 8) | (i32(overlines) << 2) | (i32(blocked) << 1) | i32(renju);
}

export function setMark(cell: i32, ofSide: i32): void {
  marks[squareOf(cell)] = <u8>markOf(ofSide);
}

export function start(sideToMove: i32, lastMove: i32, moveBefore: i32): void {
  setRoot(sideToMove, squareOf(lastMove), squareOf(moveBefore), salt);
  sumRoot();
  clearKillersAndHistory();
  forgetFailures();
}

export function listMoves(): i32 {
  report();
  const win = winningMove();
  report();
  const list = MoveList.at(ply);
  evaluate();
  if (win !== NO_SQUARE) {
    list.add(win, 0);
  } else if (has(side ^ 1, MAKES_FIVE)) {
    addBlocks(list);
  } else if (isThreatened()) {
    addDefences(list);
  } else {
    addEveryMove(list);
  }

  let size = 0;
  for (let square = list.take(); square !== NO_SQUARE; square = list.take()) {
    if (isForbidden(square)) continue;
    output[size++] = cellOf(square);
    output[size++] = square === hashMove() ? i32.MAX_VALUE : list.priority;
  }
  if (size > 0) return size;
  output[0] = cellOf(lastResort());
  return 2;
}

export function scoreMove(cell: i32, depth: i32, alpha: i32, beta: i32): i32 {
  const square = squareOf(cell);
  if (threatsAt(square, side) & MAKES_FIVE) return winAt(1);
  report();
  play(square);
  const score = -search((depth - 1) * PLY, -beta, -alpha);
  undo();
  report();
  return score;
}

export function listWins(plies: i32, quiet: i32, most: i32): i32 {
  if (plies < 3 || has(side, MAKES_FIVE)) return 0;
  report();
  limitPlies(plies);
  const list = MoveList.at(ply);
  addAttacks(list, quiet);
  let size = 0;
  for (let square = list.take(); square !== NO_SQUARE && size < 2 * most; square = list.take()) {
    const win = tryAttack(square, quiet);
    if (win === NO_WIN) continue;
    output[size++] = cellOf(square);
    output[size++] = win;
  }
  report();
  return size;
}

export function listLine(cell: i32): i32 {
  report();
  let size = 0;
  for (let square = squareOf(cell); square !== NO_SQUARE; square = expectedMove()) {
    output[size++] = cellOf(square);
    if (threatsAt(square, side) & MAKES_FIVE || size === MAX_PLY) break;
    play(square);
  }
  while (ply > 0) undo();
  report();
  return size;
}

function winningMove(): i32 {
  if (has(side, MAKES_FIVE)) return find(side, MAKES_FIVE);
  if (has(side ^ 1, MAKES_FIVE)) return NO_SQUARE;
  const threat = winningThreat();
  if (threat !== 0) return find(side, threat);
  return winByFours() === NO_WIN ? NO_SQUARE : firstFour;
}

function expectedMove(): i32 {
  if (emptySquares === 0) return NO_SQUARE;
  // A stored win may be quicker than the first win by fours.
  const entry = probe();
  let square = entry && isWin(entry.score) ? <i32>entry.move : winningMove();
  if (square === NO_SQUARE) square = hashMove();
  return square === NO_SQUARE && has(side ^ 1, MAKES_FIVE | MAKES_UNSTOPPABLE) ? lastResort() : square;
}

/** A fallback move for a side under attack: the attacker's winning square, or else any legal one. */
function lastResort(): i32 {
  const wanted = find(side ^ 1, has(side ^ 1, MAKES_FIVE) ? MAKES_FIVE : MAKES_UNSTOPPABLE);
  return isForbidden(wanted) ? anyLegalMove() : wanted;
}
