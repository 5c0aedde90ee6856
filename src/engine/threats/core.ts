import { readFileSync } from 'node:fs';
import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import { Budget } from '../search/budget.js';
import { NO_MOVE } from '../search/move-list.js';

/** What `wasm/index.ts` exports. Side 0 is the one that moved first. */
interface Exports {
  memory: WebAssembly.Memory;
  /** Where the weights go, and where a list that is asked for comes back. */
  WEIGHTS: WebAssembly.Global<'i32'>;
  ANSWER: WebAssembly.Global<'i32'>;

  /** Also empties the board. */
  setRules(rows: number, cols: number, winLength: number, overlines: boolean, blocked: boolean, renju: boolean): void;
  setMark(cell: CellIndex, side: number): void;
  /** Makes the marks that have been set the root. */
  start(sideToMove: number, lastMove: CellIndex, moveBefore: CellIndex): void;
  /** Sizes the hash table for so many nodes, and empties it unless told to keep it. */
  openTable(nodes: number, keep: boolean): void;
  /** Answers a cell and a priority for each move worth considering, and returns how many numbers that is. */
  listMoves(): number;
  scoreMove(cell: CellIndex, depth: number, alpha: number, beta: number): number;
  /** Answers the expected play from this move on, and returns its length. */
  listLine(cell: CellIndex): number;
}

/** The same folder whether this file runs from `src/` or from `dist/`. */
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

/** An instance of the threat search's WebAssembly core, with a board and a hash table of its own. */
export class Core {
  readonly exports: Exports;
  /** What the nodes count against. */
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

  answer(length: number): number[] {
    return Array.from(new Int32Array(this.exports.memory.buffer, this.exports.ANSWER.value, length));
  }
}
