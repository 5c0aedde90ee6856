import type { Budget } from '../search/budget.js';
import { MOST_CELLS, Spans } from './cell-sets.js';
import { hasPairing, isBelowErdosSelfridge } from './defence.js';
import { usefulMoves } from './moves.js';
import { Keys, ProofTable, type Key, type ProofNumbers } from './table.js';
import { Threats } from './threats.js';

/** What a proof decides: can the attacker force a line, against blocks and the defender's own lines? */
export interface ProofGoal {
  attacker: Spans;
  defender: Spans;
  isAttackerToMove: boolean;
  /** The position's rotations and reflections, each as a permutation of its cells. */
  symmetries: readonly (readonly number[])[];
}

interface Node extends ProofNumbers, Key {
  /** The move that leads here. */
  cell: number;
  isNew: boolean;
}

const INFINITE = 1 << 29;
const NO_MOVE = 0xff;

/** The 1 + ε trick: stay with a move until it looks this many times as hard as the next, so as to switch less often. */
const SWITCH_FACTOR = 1.25;

/** Buffers shared by all proofs of a thread, which run one at a time. */
let shared: { table: ProofTable; spansAtPly: Spans[][] } | undefined;

/** Depth-first proof-number search (df-pn). It uses no evaluation and no depth limit, so its results are exact. */
export class Prover {
  private readonly table: ProofTable;
  /** For each ply, the spans of the side to move and then the other's. */
  private readonly spansAtPly: Spans[][];
  private readonly keys = new Keys();
  private readonly ownThreats = new Threats();
  private readonly otherThreats = new Threats();

  constructor(private readonly budget: Budget) {
    shared ??= {
      table: new ProofTable(),
      spansAtPly: Array.from({ length: MOST_CELLS + 2 }, () => [new Spans(), new Spans()]),
    };
    ({ table: this.table, spansAtPly: this.spansAtPly } = shared);
    this.table.clearIfCrowded();
  }

  /** Solves `goal`, or returns null if the budget runs out. `move` is null if the attacker fails after any move. */
  decide(goal: ProofGoal): { attackerWins: boolean; move: number | null; plies: number } | null {
    const { attacker, defender, isAttackerToMove, symmetries } = goal;
    const [own, others] = isAttackerToMove ? [attacker, defender] : [defender, attacker];
    this.keys.read(own, others, isAttackerToMove);
    const { low, high } = this.keys.now();
    const root = newNode(low, high, NO_MOVE, 1);
    this.table.read(root, root);
    if (!isDecided(root)) this.search(root, own, others, isAttackerToMove, symmetries, 0, INFINITE, INFINITE);
    if (!isDecided(root)) return null;
    const { proof, move, plies } = root;
    return { attackerWins: (proof === 0) === isAttackerToMove, move: move === NO_MOVE ? null : move, plies };
  }

  /** Expands `node` until it is decided, or its proof or disproof number reaches its limit. */
  private search(
    node: Node,
    own: Spans,
    others: Spans,
    isAttacker: boolean,
    symmetries: ProofGoal['symmetries'],
    ply: number,
    proofLimit: number,
    disproofLimit: number,
  ): void {
    const { budget, keys, table } = this;
    const nodesBefore = budget.nodes;
    budget.tick();
    const moves = this.movesOrOutcome(node, own, others, isAttacker);
    node.isNew = false;
    if (!moves) return table.write(node, node, 1);

    // The key from the parent counts spans that have since been left out. A fresh one matches more equal positions.
    keys.read(own, others, isAttacker);
    const key = keys.now();
    if (!table.read(key, node) || !isDecided(node)) {
      const children = this.childrenOf(moves, symmetries);
      const [nextOwn, nextOthers] = this.spansAtPly[ply];
      for (;;) {
        const [best, secondDisproof] = backUp(node, children);
        if (node.proof >= proofLimit || node.disproof >= disproofLimit || budget.isSpent) break;
        const { cell } = best;
        nextOwn.setAfterBlock(others, cell);
        nextOthers.setAfterOwnMove(own, cell);
        const kept = symmetries.length === 0 ? symmetries : symmetries.filter((goesTo) => goesTo[cell] === cell);
        const proofCap = disproofLimit === INFINITE ? INFINITE : disproofLimit - node.disproof + best.proof;
        const disproofCap = Math.min(proofLimit, Math.ceil(secondDisproof * SWITCH_FACTOR) + 1);
        this.search(best, nextOwn, nextOthers, !isAttacker, kept, ply + 1, proofCap, disproofCap);
      }
    }
    const nodes = budget.nodes - nodesBefore;
    if (key.low !== node.low && isDecided(node)) table.write(key, node, nodes);
    table.write(node, node, nodes);
  }

  /** Returns the moves to try, or null after writing an outcome that needs no search to `node`. */
  private movesOrOutcome(node: Node, own: Spans, others: Spans, isAttacker: boolean): number[] | null {
    const { ownThreats, otherThreats } = this;
    ownThreats.read(own);
    if (ownThreats.wins.length > 0) return settle(node, true, ownThreats.wins[0], 1);
    otherThreats.read(others);
    if (otherThreats.wins.length > 1) return settle(node, false, otherThreats.wins[0], 2);
    if (otherThreats.wins.length === 1) return [otherThreats.wins[0]];
    if (ownThreats.forks.length > 0) return settle(node, true, ownThreats.forks[0], 3);
    if (isAttacker && node.isNew && hasPairing(own)) return settle(node, false, NO_MOVE, 0);
    if (!isAttacker && isBelowErdosSelfridge(others, true)) return settle(node, true, NO_MOVE, 0);

    const moves = usefulMoves(own, others);
    if (otherThreats.forks.length === 0) return moves;
    const defences = moves.filter((cell) => ownThreats.isForcing(cell) || otherThreats.isParriedBy(cell));
    return defences.length > 0 ? defences : settle(node, false, otherThreats.forks[0], 4);
  }

  private childrenOf(moves: readonly number[], symmetries: ProofGoal['symmetries']): Node[] {
    const children: Node[] = [];
    for (const cell of moves) {
      if (symmetries.length > 0 && symmetries.some((goesTo) => goesTo[cell] < cell)) continue;
      // Later moves start with higher disproof numbers, so that the move order guides the search.
      const child = newNode(this.keys.lowAfter(cell), this.keys.highAfter(cell), cell, children.length + 1);
      child.isNew = !this.table.read(child, child);
      children.push(child);
    }
    return children;
  }
}

function newNode(low: number, high: number, cell: number, disproof: number): Node {
  return { low, high, proof: 1, disproof, move: NO_MOVE, plies: 0, cell, isNew: true };
}

function isDecided({ proof, disproof }: ProofNumbers): boolean {
  return proof === 0 || disproof === 0;
}

function settle(node: ProofNumbers, succeeds: boolean, move: number, plies: number): null {
  node.proof = succeeds ? 0 : INFINITE;
  node.disproof = succeeds ? INFINITE : 0;
  node.move = move;
  node.plies = plies;
  return null;
}

/**
 * Updates a node from its children: its proof number is their least disproof number, and its disproof number the sum of
 * their proof numbers. Returns the child to search next, and the second least disproof number.
 */
function backUp(node: ProofNumbers, children: readonly Node[]): [best: Node, secondDisproof: number] {
  let best = children[0];
  let longest = best;
  let secondDisproof = INFINITE;
  let disproof = best.proof;
  for (let index = 1; index < children.length; index++) {
    const child = children[index];
    disproof += child.proof;
    if (child.plies > longest.plies) longest = child;
    const isEasier = child.disproof < best.disproof || (child.disproof === 0 && child.plies < best.plies);
    secondDisproof = Math.min(secondDisproof, isEasier ? best.disproof : child.disproof);
    if (isEasier) best = child;
  }
  if (best.disproof === 0) settle(node, true, best.cell, best.plies + 1);
  else if (disproof === 0) settle(node, false, longest.cell, longest.plies + 1);
  else {
    node.proof = best.disproof;
    node.disproof = Math.min(disproof, INFINITE - 1);
  }
  return [best, secondDisproof];
}
