import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Rules } from '../../rules/rules.js';
import type { Dice } from '../dice.js';
import { covers, type Scope } from '../scope.js';
import { Budget, type Limits } from '../search/budget.js';
import type { Searcher } from '../search/deepening.js';
import { orderRootMoves, type Candidate } from '../search/root-order.js';
import type { Core } from './core.js';

/** Threats are certain only while marks stay. */
const SHORT_LINES: Scope = {
  rows: 'any',
  cols: 'any',
  winLength: [3, 4, 5],
  overlineWins: 'any',
  blockedWins: 'any',
  fouls: [null, 'renju'],
  maxMarks: [null],
  vanish: [null],
};

/** The core sees five cells along a line. That is enough for six in a row only if what lies past a line is no matter. */
const PLAIN_SIX: Scope = { ...SHORT_LINES, winLength: [6], overlineWins: [true], blockedWins: [true], fouls: [null] };

/** About what a fast machine searches. It only sizes the hash table. */
const NODES_PER_MS = 2000;

/** Reading a line finds its runs of fours again. Hundreds of moves may be listed, so past this their lines end early. */
const NODES_FOR_LINES = 4000;

/** The threat search, which runs in a `Core`: see `wasm/search.ts`. */
export class ThreatSearch implements Searcher {
  private readonly budgetForLines = new Budget({ nodes: NODES_FOR_LINES });

  static plays(rules: Rules): boolean {
    return covers(SHORT_LINES, rules) || covers(PLAIN_SIX, rules);
  }

  constructor(
    private readonly position: Position,
    private readonly budget: Budget,
    private readonly dice: Dice,
    private readonly core: Core,
    keepTable: boolean,
  ) {
    core.budget = budget;
    core.setPosition(position);
    core.exports.openTable(expectedNodes(budget.limits), keepTable);
  }

  rootMoves(): CellIndex[] {
    const { core, position } = this;
    const answer = core.answer(core.exports.listMoves());
    // On an empty board, priorities say only how near a wall is. The centre is the better guide.
    const isEmpty = position.board.every((mark) => mark === null);
    const candidates: Candidate[] = [];
    for (let i = 0; i < answer.length; i += 2) {
      candidates.push({ cell: answer[i], priority: isEmpty ? 0 : answer[i + 1] });
    }
    return orderRootMoves(position.rules, candidates, this.dice);
  }

  scoreMove(cell: CellIndex, depth: number, alpha: number, beta: number): number {
    return this.core.exports.scoreMove(cell, depth, alpha, beta);
  }

  lineFrom(cell: CellIndex): CellIndex[] {
    const { core } = this;
    core.budget = this.budgetForLines;
    const line = core.answer(core.exports.listLine(cell));
    core.budget = this.budget;
    return line;
  }
}

function expectedNodes({ nodes = Infinity, ms = Infinity }: Limits): number {
  return Math.min(nodes, ms * NODES_PER_MS, 2 ** 30);
}
