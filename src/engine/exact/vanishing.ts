import type { CellIndex } from '../../rules/board.js';
import { spansOf } from '../../rules/lines.js';
import { legalMoves, lineMadeBy, play, type Position } from '../../rules/position.js';
import { MOVE_LIMIT, type Rules } from '../../rules/rules.js';
import { OFF, type Scope } from '../scope.js';
import { bestFirst, decided, draw, type Solution } from '../verdict.js';
import { bitCount } from './bits.js';

/*
 * Play with vanishing marks can go round in circles, so minimax would not end. Retrograde analysis
 * works back from the wins instead, a ply at a time; what it never reaches is a draw.
 *
 * A state is the cells of the marks on the board, oldest first. Sides alternate, so that order
 * also tells whose each mark is, and the last one belongs to the side that waits.
 */

export const VANISHING_SCOPE: Scope = {
  rows: [3],
  cols: [3],
  winLength: [3],
  overlineWins: [true],
  maxMarks: [3, 4],
  vanish: ['afterWinCheck', 'beforeWinCheck'],
  blockedWins: [true],
  fouls: [null],
  gravity: OFF,
};

const CELLS = 9;
const DRAWN = 0;

/** Where the expected play of a draw is cut off, since it would run to the move limit. */
const LONGEST_DRAWN_LINE = 16;

/** Plies to the end for every state, by rules. Only four rule sets have vanishing marks on 3 x 3. */
const tables = new Map<string, Uint8Array>();

export function solveVanishing(position: Position): Solution {
  const { rules, moves } = position;
  const maxMarks = rules.maxMarks ?? 0;
  const name = `${maxMarks} ${String(rules.vanish)}`;
  const pliesToEnd = tables.get(name) ?? analyseAllStates(rules, maxMarks);
  tables.set(name, pliesToEnd);

  const latest = moves.slice(-2 * maxMarks).map((move) => move.cell);
  const verdicts = legalMoves(position).map((cell) => {
    if (lineMadeBy(position, position.next, cell)) return decided(cell, 1);
    const after = pliesToEnd[indexOf([...latest, cell].slice(-2 * maxMarks))];
    const endsInTime = moves.length + 1 + after <= MOVE_LIMIT;
    return after !== DRAWN && endsInTime ? decided(cell, after + 1) : draw(cell);
  });
  return { verdicts, nodes: verdicts.length, lineFrom: (cell) => lineFrom(position, cell) };
}

function lineFrom(position: Position, first: CellIndex): CellIndex[] {
  const line = [first];
  for (let ahead = play(position, first); !ahead.result;) {
    const [{ cell, value }] = bestFirst(solveVanishing(ahead).verdicts);
    if (value === 'draw' && line.length === LONGEST_DRAWN_LINE) break;
    line.push(cell);
    ahead = play(ahead, cell);
  }
  return line;
}

/** By n, the number of states with fewer than n marks: 0, 1, 1 + 9, 1 + 9 + 9 * 8, ... */
const STATES_SHORTER_THAN = [0];
for (let marks = 0, states = 1; marks <= CELLS; states *= CELLS - marks, marks++) {
  STATES_SHORTER_THAN.push(STATES_SHORTER_THAN[marks] + states);
}

const BITS_SET = Uint8Array.from({ length: 1 << CELLS }, (_, bits) => bitCount(bits));

/** A state's index in the tables: its rank among all sequences of cells. `from` skips a mark that has vanished. */
function indexOf(marks: readonly CellIndex[], from = 0): number {
  let rank = 0;
  let taken = 0;
  for (let i = from; i < marks.length; i++) {
    const bit = 1 << marks[i];
    rank = rank * (CELLS - (i - from)) + marks[i] - BITS_SET[taken & (bit - 1)];
    taken |= bit;
  }
  return STATES_SHORTER_THAN[marks.length - from] + rank;
}

interface StateGraph {
  /** 1 where the side to move wins at once, else `DRAWN`. */
  pliesToEnd: Uint8Array;
  /** The moves into each state, as a linked list: `firstMoveInto` is its head, and `nextMove` its links. */
  firstMoveInto: Int32Array;
  moveSource: Int32Array;
  nextMove: Int32Array;
  movesOutOf: Uint8Array;
}

function analyseAllStates(rules: Rules, maxMarks: number): Uint8Array {
  const { pliesToEnd, firstMoveInto, moveSource, nextMove, movesOutOf } = buildGraph(rules, maxMarks);
  const settled = new Int32Array(pliesToEnd.length);
  let count = 0;
  for (let state = 0; state < pliesToEnd.length; state++) if (pliesToEnd[state] !== DRAWN) settled[count++] = state;

  // Breadth-first, so a win gets its shortest distance and a loss its longest.
  for (let index = 0; index < count; index++) {
    const state = settled[index];
    const isLost = pliesToEnd[state] % 2 === 0;
    for (let move = firstMoveInto[state]; move >= 0; move = nextMove[move]) {
      const source = moveSource[move];
      if (pliesToEnd[source] === DRAWN && (isLost || --movesOutOf[source] === 0)) {
        pliesToEnd[source] = pliesToEnd[state] + 1;
        settled[count++] = source;
      }
    }
  }
  return pliesToEnd;
}

function buildGraph(rules: Rules, maxMarks: number): StateGraph {
  const lines = spansOf(rules).map((cells) => cells.reduce((bits, cell) => bits | (1 << cell), 0));
  const hasLine = Array.from(BITS_SET, (_, bits) => lines.some((line) => (bits & line) === line));
  const stateCount = STATES_SHORTER_THAN[2 * maxMarks + 1];
  // There is one move for each non-empty sequence of marks, up to one mark longer than a full state.
  const moveCount = STATES_SHORTER_THAN[2 * maxMarks + 2] - 1;
  const graph: StateGraph = {
    pliesToEnd: new Uint8Array(stateCount),
    firstMoveInto: new Int32Array(stateCount).fill(-1),
    moveSource: new Int32Array(moveCount),
    nextMove: new Int32Array(moveCount),
    movesOutOf: new Uint8Array(stateCount),
  };

  const marks: CellIndex[] = [];
  let move = 0;
  (function visit(state: number, mine: number, theirs: number): void {
    const isFull = marks.length === 2 * maxMarks;
    const counting = isFull && rules.vanish === 'beforeWinCheck' ? mine & ~(1 << marks[0]) : mine;
    for (let cell = 0; cell < CELLS; cell++) {
      const bit = 1 << cell;
      if ((mine | theirs) & bit) continue;
      if (hasLine[counting | bit]) graph.pliesToEnd[state] = 1;
      marks.push(cell);
      const target = indexOf(marks, isFull ? 1 : 0);
      graph.moveSource[move] = state;
      graph.nextMove[move] = graph.firstMoveInto[target];
      graph.firstMoveInto[target] = move++;
      graph.movesOutOf[state]++;
      if (!isFull) visit(target, theirs, mine | bit);
      marks.pop();
    }
  })(0, 0, 0);
  return graph;
}
