import { readFileSync } from 'node:fs';
import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { Budget } from '../search/budget.js';
import { NO_MOVE } from '../search/move-list.js';

/** What `wasm/index.ts` exports. Side 0 is the one that moved first. */
interface Exports {
  memory: WebAssembly.Memory;
  /** The addresses of the network's weights, and of the output of `listMoves` and `listLine`. */
  WEIGHTS: WebAssembly.Global<'i32'>;
  OUTPUT: WebAssembly.Global<'i32'>;

  /** Sets the rules, and empties the board. */
  setRules(rows: number, cols: number, winLength: number, overlines: boolean, blocked: boolean, renju: boolean): void;
  setMark(cell: CellIndex, side: number): void;
  /** Prepares to search from the marks that `setMark` has placed. */
  start(sideToMove: number, lastMove: CellIndex, moveBefore: CellIndex): void;
  /** Sizes the transposition table for `nodes`, and empties it unless `keep` is set. */
  openTable(nodes: number, keep: boolean): void;
  /** Writes a cell and a priority for each candidate move to `OUTPUT`, and returns the count of numbers. */
  listMoves(): number;
  scoreMove(cell: CellIndex, depth: number, alpha: number, beta: number): number;
  /**
   * Writes a cell and a score to `OUTPUT` for up to `most` moves that win within `plies` by fours and at most `quiet`
   * other threats, and returns the count of numbers. A win in one ply is left to the caller.
   */
  listWins(plies: number, quiet: number, most: number): number;
  /** Writes the principal variation from `cell` to `OUTPUT`, and returns its length. */
  listLine(cell: CellIndex): number;
}

/** The folder of the built files, whether this file runs from `src/` or `dist/`. */
const BUILT = new URL('../../../dist/engine/threats/', import.meta.url);

export interface CoreFiles {
  module: WebAssembly.Module;
  weights: Uint8Array;
}

let builtFiles: CoreFiles | undefined;

function readBuiltFiles(): CoreFiles {
  return {
    module: new WebAssembly.Module(readFileSync(new URL('core.wasm', BUILT))),
    weights: readFileSync(new URL('weights.bin', BUILT)),
  };
}

/** An instance of the threat search's WebAssembly module, with its own board and transposition table. */
export class Core {
  readonly exports: Exports;
  /** The budget that the current search's nodes are charged to. */
  budget = new Budget({});

  constructor({ module, weights }: CoreFiles = (builtFiles ??= readBuiltFiles())) {
    const spend = (nodes: number) => this.budget.spend(nodes);
    this.exports = new WebAssembly.Instance(module, { budget: { spend } }).exports as unknown as Exports;
    new Uint8Array(this.exports.memory.buffer).set(weights, this.exports.WEIGHTS.value);
  }

  setPosition({ rules, board, moves, first, next }: Position): void {
    const { exports } = this;
    const { rows, cols, winLength, overlineWins, blockedWins, fouls } = rules;
    exports.setRules(rows, cols, winLength, overlineWins, blockedWins, fouls === 'renju');
    board.forEach((mark, cell) => {
      if (mark !== null) exports.setMark(cell, mark === first ? 0 : 1);
    });
    exports.start(next === first ? 0 : 1, moves.at(-1)?.cell ?? NO_MOVE, moves.at(-2)?.cell ?? NO_MOVE);
  }

  output(length: number): number[] {
    return Array.from(new Int32Array(this.exports.memory.buffer, this.exports.OUTPUT.value, length));
  }
}
