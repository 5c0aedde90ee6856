import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Rules } from '../../rules/rules.js';
import type { SeededRandom } from '../seeded-random.js';
import { covers, type Scope } from '../scope.js';
import { Budget, type Limits } from '../search/budget.js';
import type { Searcher } from '../search/deepening.js';
import { orderRootMoves, type Candidate } from '../search/root-order.js';
import { WIN } from '../search/scores.js';
import { decided, type Verdict } from '../verdict.js';
import type { Core } from './core.js';

/** The threat search supports no vanishing marks, since they make threats uncertain. */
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

/** Six in a row works only if cells past a line's ends do not matter, since the core sees five cells each way. */
const PLAIN_SIX: Scope = { ...SHORT_LINES, winLength: [6], overlineWins: [true], blockedWins: [true], fouls: [null] };

/** The search speed of a fast machine, used only to size the transposition table. */
const NODES_PER_MS = 2000;

/** The node budget for reading principal variations, which repeats searches by fours. Past it, lines are cut short. */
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
    private readonly random: SeededRandom,
    private readonly core: Core,
    keepTable: boolean,
  ) {
    core.budget = budget;
    core.setPosition(position);
    core.exports.openTable(expectedNodes(budget.limits), keepTable);
  }

  rootMoves(): CellIndex[] {
    const { core, position } = this;
    const output = core.output(core.exports.listMoves());
    // On an empty board, priorities reflect only the edges, so order by nearness to the centre instead.
    const isEmpty = position.board.every((mark) => mark === null);
    const candidates: Candidate[] = [];
    for (let i = 0; i < output.length; i += 2) {
      candidates.push({ cell: output[i], priority: isEmpty ? 0 : output[i + 1] });
    }
    return orderRootMoves(position.rules, candidates, this.random);
  }

  scoreMove(cell: CellIndex, depth: number, alpha: number, beta: number): number {
    return this.core.exports.scoreMove(cell, depth, alpha, beta);
  }

  /**
   * Up to `most` moves that win within `plies`, by fours and at most `quiet` other threats: see `wasm/forcing.ts`.
   * Within its budget it misses no win by fours, nor, with a quiet move, any win in 5 plies.
   */
  forcedWins(plies: number, quiet: number, most: number): Verdict[] {
    const output = this.core.output(this.core.exports.listWins(plies, quiet, most));
    return Array.from({ length: output.length / 2 }, (_, i) => decided(output[2 * i], WIN - output[2 * i + 1]));
  }

  lineFrom(cell: CellIndex): CellIndex[] {
    const { core } = this;
    core.budget = this.budgetForLines;
    const line = core.output(core.exports.listLine(cell));
    core.budget = this.budget;
    return line;
  }
}

function expectedNodes({ nodes = Infinity, ms = Infinity }: Limits): number {
  return Math.min(nodes, ms * NODES_PER_MS, 2 ** 30);
}
