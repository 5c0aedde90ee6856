import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { SeededRandom } from '../seeded-random.js';
import { OFF, type Scope } from '../scope.js';
import { Budget, type Limits } from '../search/budget.js';
import type { Searcher } from '../search/deepening.js';
import { orderRootMoves, type Candidate } from '../search/root-order.js';
import { MAX_PLY, WIN } from '../search/scores.js';
import { decided, type Verdict, type VerdictWithLine } from '../verdict.js';
import { Core } from './core.js';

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
  gravity: OFF,
};

/** Six in a row works only if cells past a line's ends do not matter, since the core sees five cells each way. */
const PLAIN_SIX: Scope = { ...SHORT_LINES, winLength: [6], overlineWins: [true], blockedWins: [true], fouls: [null] };

export const THREAT_SCOPES = [SHORT_LINES, PLAIN_SIX];

/** The search speed of a fast machine, used only to size the transposition table. */
const NODES_PER_MS = 2000;

/** Reading the expected play repeats some searches by fours. After this many nodes, it is cut short. */
const NODES_FOR_LINES = 4000;

/** Made on first use, and shared by all searches of a thread, which run one at a time. */
let threadCore: Core | undefined;

export interface TableOptions {
  /** Another core than the thread's, with its own transposition table. */
  core?: Core;
  /** Whether to keep what earlier searches stored. Only a timed search does by default, as it never repeats anyway. */
  keepTable?: boolean;
}

/** The threat search, which runs in a `Core`: see `wasm/search.ts`. */
export class ThreatSearch implements Searcher {
  private readonly budgetForLines = new Budget({ nodes: NODES_FOR_LINES });
  private readonly core: Core;

  constructor(
    private position: Position,
    private readonly budget: Budget,
    private readonly random: SeededRandom,
    { core = (threadCore ??= new Core()), keepTable = budget.limits.ms !== undefined }: TableOptions = {},
  ) {
    this.core = core;
    core.budget = budget;
    core.setPosition(position);
    core.exports.openTable(expectedNodes(budget.limits), keepTable);
  }

  /** Searches another position from now on, and keeps the transposition table. */
  moveTo(position: Position): void {
    if (position !== this.position) this.core.setPosition(position);
    this.position = position;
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
   * Unless the budget ends, it finds every win by fours, with `quiet` above 0 every win in 5 plies, and with
   * `EVERY_MOVE` every win.
   */
  forcedWins(plies: number, quiet: number, most: number): Verdict[] {
    const output = this.core.output(this.core.exports.listWins(plies, quiet, most));
    return Array.from({ length: output.length / 2 }, (_, i) => decided(output[2 * i], WIN - output[2 * i + 1]));
  }

  /** Allows ever more quiet moves until it finds a win. */
  findForcedWin(mostQuiet: number): VerdictWithLine | null {
    for (let quiet = 0; quiet <= mostQuiet && !this.budget.isSpent; quiet++) {
      const win = this.forcedWins(MAX_PLY, quiet, 1).at(0);
      if (win) return { ...win, line: this.lineFrom(win.cell) };
    }
    return null;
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
