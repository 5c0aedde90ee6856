import type { Budget } from '../search/budget.js';
import { MOST_CELLS, Spans } from './cell-sets.js';
import { hasPairing, isTooThin } from './defence.js';
import { usefulMoves } from './moves.js';
import { Keys, ProofTable, type Key, type Standing } from './table.js';
import { Threats } from './threats.js';

/** Can the attacker force a line? The defender stops it by blocking, or by a line of its own. */
export interface Contest {
  attacker: Spans;
  defender: Spans;
  isAttackerToMove: boolean;
  /** Ways to turn or mirror the position into itself, each as the cell that every cell goes to. */
  symmetries: readonly (readonly number[])[];
}

interface Node extends Standing, Key {
  /** The move that leads here. */
  cell: number;
  isNew: boolean;
}

const NEVER = 1 << 29;
const NO_MOVE = 0xff;

/** A move is followed until it looks this much harder than the next best, or the search would switch all the time. */
const PATIENCE = 1.25;

/** A thread's proofs run one at a time, and share these. */
let shared: { table: ProofTable; spansAtPly: Spans[][] } | undefined;

/**
 * Depth-first proof-number search (df-pn). It always works on the move that looks easiest to prove, and comes back
 * when that has changed. It knows no estimates and no depth, so what it decides is certain.
 */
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

  /** Null if the budget runs out first. `move` is null where the attacker is held whatever is played next. */
  decide(contest: Contest): { attackerWins: boolean; move: number | null; plies: number } | null {
    const { attacker, defender, isAttackerToMove, symmetries } = contest;
    const [own, others] = isAttackerToMove ? [attacker, defender] : [defender, attacker];
    this.keys.read(own, others, isAttackerToMove);
    const { low, high } = this.keys.now();
    const root: Node = { low, high, toSucceed: 1, toFail: 1, move: NO_MOVE, plies: 0, cell: NO_MOVE, isNew: true };
    this.table.read(root, root);
    if (!isDecided(root)) this.search(root, own, others, isAttackerToMove, symmetries, 0, NEVER, NEVER);
    if (!isDecided(root)) return null;
    const { toSucceed, move, plies } = root;
    return { attackerWins: (toSucceed === 0) === isAttackerToMove, move: move === NO_MOVE ? null : move, plies };
  }

  /** Works on `node` until it is decided, or one of its numbers has reached its limit. */
  private search(
    node: Node,
    own: Spans,
    others: Spans,
    isAttacker: boolean,
    symmetries: Contest['symmetries'],
    ply: number,
    succeedLimit: number,
    failLimit: number,
  ): void {
    const { budget, keys, table } = this;
    const nodesBefore = budget.nodes;
    budget.tick();
    const moves = this.movesOrOutcome(node, own, others, isAttacker);
    node.isNew = false;
    if (!moves) return table.write(node, node, 1);

    // The node's own key still counts spans that its last move made needless, so other ways here have another.
    keys.read(own, others, isAttacker);
    const key = keys.now();
    if (!table.read(key, node) || !isDecided(node)) {
      const children = this.childrenOf(moves, symmetries);
      const [nextOwn, nextOthers] = this.spansAtPly[ply];
      for (;;) {
        const [easiest, secondToFail] = gather(node, children);
        if (node.toSucceed >= succeedLimit || node.toFail >= failLimit || budget.isSpent) break;
        const { cell } = easiest;
        nextOwn.setAfterBlock(others, cell);
        nextOthers.setAfterOwnMove(own, cell);
        const kept = symmetries.length === 0 ? symmetries : symmetries.filter((goesTo) => goesTo[cell] === cell);
        const room = failLimit === NEVER ? NEVER : failLimit - node.toFail + easiest.toSucceed;
        const patience = Math.min(succeedLimit, Math.ceil(secondToFail * PATIENCE) + 1);
        this.search(easiest, nextOwn, nextOthers, !isAttacker, kept, ply + 1, room, patience);
      }
    }
    const nodes = budget.nodes - nodesBefore;
    if (key.low !== node.low && isDecided(node)) table.write(key, node, nodes);
    table.write(node, node, nodes);
  }

  /** The moves to try. Where the outcome is plain without trying any, it is written to `node` instead. */
  private movesOrOutcome(node: Node, own: Spans, others: Spans, isAttacker: boolean): number[] | null {
    const { ownThreats, otherThreats } = this;
    ownThreats.read(own);
    if (ownThreats.wins.length > 0) return settle(node, true, ownThreats.wins[0], 1);
    otherThreats.read(others);
    if (otherThreats.wins.length > 1) return settle(node, false, otherThreats.wins[0], 2);
    if (otherThreats.wins.length === 1) return [otherThreats.wins[0]];
    if (ownThreats.forks.length > 0) return settle(node, true, ownThreats.forks[0], 3);
    if (isAttacker && node.isNew && hasPairing(own)) return settle(node, false, NO_MOVE, 0);
    if (!isAttacker && isTooThin(others, true)) return settle(node, true, NO_MOVE, 0);

    const moves = usefulMoves(own, others);
    if (otherThreats.forks.length === 0) return moves;
    const defences = moves.filter((cell) => ownThreats.isForcing(cell) || otherThreats.isParriedBy(cell));
    return defences.length > 0 ? defences : settle(node, false, otherThreats.forks[0], 4);
  }

  private childrenOf(moves: readonly number[], symmetries: Contest['symmetries']): Node[] {
    const children: Node[] = [];
    for (const cell of moves) {
      if (symmetries.length > 0 && symmetries.some((goesTo) => goesTo[cell] < cell)) continue;
      const low = this.keys.lowAfter(cell);
      const high = this.keys.highAfter(cell);
      // The later a move comes in the order, the less likely it is that the other side fails after it.
      const child = {
        low,
        high,
        toSucceed: 1,
        toFail: children.length + 1,
        move: NO_MOVE,
        plies: 0,
        cell,
        isNew: true,
      };
      child.isNew = !this.table.read(child, child);
      children.push(child);
    }
    return children;
  }
}

function isDecided({ toSucceed, toFail }: Standing): boolean {
  return toSucceed === 0 || toFail === 0;
}

function settle(node: Standing, succeeds: boolean, move: number, plies: number): null {
  node.toSucceed = succeeds ? 0 : NEVER;
  node.toFail = succeeds ? NEVER : 0;
  node.move = move;
  node.plies = plies;
  return null;
}

/**
 * A side succeeds if the other fails after one move, and fails if the other succeeds after all.
 * Gives the most promising move, and how hard the next best looks.
 */
function gather(node: Standing, children: readonly Node[]): [easiest: Node, secondToFail: number] {
  let easiest = children[0];
  let longest = easiest;
  let secondToFail = NEVER;
  let toFail = easiest.toSucceed;
  for (let index = 1; index < children.length; index++) {
    const child = children[index];
    toFail += child.toSucceed;
    if (child.plies > longest.plies) longest = child;
    const isEasier = child.toFail < easiest.toFail || (child.toFail === 0 && child.plies < easiest.plies);
    secondToFail = Math.min(secondToFail, isEasier ? easiest.toFail : child.toFail);
    if (isEasier) easiest = child;
  }
  if (easiest.toFail === 0) settle(node, true, easiest.cell, easiest.plies + 1);
  else if (toFail === 0) settle(node, false, longest.cell, longest.plies + 1);
  else {
    node.toSucceed = easiest.toFail;
    node.toFail = Math.min(toFail, NEVER - 1);
  }
  return [easiest, secondToFail];
}
