import { Budget } from '../../../dist/engine/search/budget.js';
import { NO_MOVE } from '../../../dist/engine/search/hash-table.js';
import { MoveList } from '../../../dist/engine/search/move-list.js';
import { EMPTY, NOWHERE, ThreatBoard } from '../../../dist/engine/threats/board.js';
import { COUNTED_THREATS } from '../../../dist/engine/threats/evaluation.js';
import { evidentWin, FoursSearch } from '../../../dist/engine/threats/fours.js';
import { MoveFinder, PULL_REACH } from '../../../dist/engine/threats/moves.js';
import { shapesIn } from '../../../dist/engine/threats/patterns.js';
import { TWO } from '../../../dist/engine/threats/shapes.js';
import { MAKES_FIVE, MAKES_UNSTOPPABLE } from '../../../dist/engine/threats/threats.js';
import { WEIGHTS } from '../../../dist/engine/threats/weights.js';
import { playAll, startPosition } from '../../../dist/rules/position.js';
import { RULES } from './self-play.js';

/** `WEIGHTS` with each weight replaced by its index in one flat list. */
export const INDEX = {};
export const FLAT_WEIGHTS = [];
for (const [name, rows] of Object.entries(WEIGHTS)) {
  INDEX[name] = rows.map((row) => row.map((weight) => FLAT_WEIGHTS.push(weight) - 1));
}

/** How much of a position's target comes from the rest of the game rather than from its own search. */
const HINDSIGHT = 0.7;
/** Moves that the present weights rank lower than this hardly change the fit. */
const RIVALS = 32;

/** What one game teaches: `values` for the evaluation and `choices` for the move order. */
export function samplesOf({ cells, searches }) {
  const opening = cells.length - searches.length;
  const samples = { values: [], choices: [] };
  let target = null;
  for (let index = searches.length - 1; index >= 0; index--) {
    const { best, chance } = searches[index];
    const isProven = chance === 0 || chance === 1;
    const gameFollowed = target !== null && !isProven && cells[opening + index] === best;
    target = gameFollowed ? (1 - HINDSIGHT) * chance + HINDSIGHT * (1 - target) : chance;

    const board = new ThreatBoard(playAll(startPosition(RULES, '*'), cells.slice(0, opening + index)));
    if (isTactical(board)) continue;
    samples.values.push({ ...valueFeatures(board), target });
    const choice = chance > 0 && choiceFeatures(board, board.squares[best]);
    if (choice) samples.choices.push(choice);
  }
  return samples;
}

/** The search settles these without the weights. */
function isTactical(board) {
  if (board.count(0, MAKES_FIVE) + board.count(1, MAKES_FIVE) > 0) return true;
  return evidentWin(board) > 0 || new FoursSearch(board, new Budget({})).findWin() > 0;
}

const pairCache = new Map();

/** A pattern's six pairs of shapes, the stronger first. */
function pairsIn(pattern) {
  if (!pairCache.has(pattern)) {
    pairCache.set(
      pattern,
      shapesIn(pattern).flatMap((a, i, shapes) => shapes.slice(i + 1).map((b) => [a, b])),
    );
  }
  return pairCache.get(pattern);
}

function valueFeatures(board) {
  const counts = new Int16Array(FLAT_WEIGHTS.length);
  counts[INDEX.toMove[0][0]] = 1;
  for (const [side, worth, threats] of [
    [0, INDEX.ownWorth, INDEX.ownThreats],
    [1, INDEX.theirWorth, INDEX.theirThreats],
  ]) {
    for (const square of board.squares) {
      if (board.marks[square] !== EMPTY) continue;
      // Open space is worth nothing, so that the weights suit a board of any size.
      for (const [a, b] of pairsIn(board.patternAt(square, side))) if (a >= TWO) counts[worth[a][b]]++;
    }
    for (let threat = 1; threat < MAKES_FIVE; threat++) {
      const count = Math.min(board.count(side, threat), COUNTED_THREATS);
      if (count > 0) counts[threats[threat][count]]++;
    }
  }
  const indexes = Int16Array.from([...counts.keys()].filter((index) => counts[index] > 0));
  return { indexes, counts: indexes.map((index) => counts[index]) };
}

/** The weights that each move uses, the search's choice first. */
function choiceFeatures(board, chosen) {
  const list = new MoveList();
  const finder = new MoveFinder(board);
  if (board.count(1, MAKES_UNSTOPPABLE) > 0) finder.addDefences(list);
  else finder.addNearMoves(list);
  const squares = new Set([chosen]);
  for (let square = list.take(); square !== NO_MOVE && squares.size < RIVALS; square = list.take()) squares.add(square);
  if (squares.size < 2) return null;

  const pull = (square, age, table) => {
    if (board.recentMove(age) === NOWHERE) return [];
    const [from, to] = [board.cellOf(board.recentMove(age)), board.cellOf(square)];
    const rows = Math.abs(Math.floor(from / RULES.cols) - Math.floor(to / RULES.cols));
    const cols = Math.abs((from % RULES.cols) - (to % RULES.cols));
    return Math.max(rows, cols) > PULL_REACH ? [] : [table[Math.max(rows, cols)][Math.min(rows, cols)]];
  };
  return [...squares].map((square) => [
    ...pairsIn(board.patternAt(square, 0)).map(([a, b]) => INDEX.ownUrgency[a][b]),
    ...pairsIn(board.patternAt(square, 1)).map(([a, b]) => INDEX.theirUrgency[a][b]),
    ...pull(square, 0, INDEX.lastMovePull),
    ...pull(square, 1, INDEX.ownMovePull),
  ]);
}
