import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Rules } from '../../rules/rules.js';
import { covers, OFF, type Scope } from '../scope.js';
import type { Budget } from '../search/budget.js';
import { decided, draw, type VerdictWithLine } from '../verdict.js';
import { Spans } from './cell-sets.js';
import { openSpansOf, type OpenSpans } from './open-spans.js';
import { Prover, type ProofGoal } from './prover.js';

/** The rules under which blocking every span proves that a side cannot win. */
export const BLOCKING_SCOPE: Scope = {
  rows: 'any',
  cols: 'any',
  winLength: 'any',
  overlineWins: [true, false],
  maxMarks: [null],
  vanish: [null],
  blockedWins: [true, false],
  fouls: [null],
  gravity: OFF,
};

/** The rules under which a full span always wins, so that wins can be proven too. */
const WINNING_SCOPE: Scope = { ...BLOCKING_SCOPE, overlineWins: [true], blockedWins: [true] };

/** From this `winLength` on, first try to prove that blocking alone stops the attacker. That proof is far smaller. */
const LONG_LINE = 5;

/** Null if too many spans are open for a proof. */
export function proofsOf(position: Position, budget: Budget): Proofs | null {
  const open = openSpansOf(position);
  return open && new Proofs(position.rules, open, new Prover(budget));
}

/** Proves the value of one position and its moves, as far as the budget and the rules allow. */
export class Proofs {
  constructor(
    private readonly rules: Rules,
    private readonly open: OpenSpans,
    private readonly prover: Prover,
  ) {}

  /**
   * Proves the position's value and a best move, then as many `candidates` as time allows. A draw takes two proofs:
   * neither side can win. Moves proven to lose are returned even if the value stays unknown.
   */
  verdicts(candidates: readonly VerdictWithLine[]): { isValueKnown: boolean; proven: VerdictWithLine[] } {
    const { own, others, symmetries, cells } = this.open;
    const attack: ProofGoal = { attacker: own, defender: others, isAttackerToMove: true, symmetries };
    const ownTry = this.decide(attack);
    if (!ownTry) return { isValueKnown: false, proven: [] };
    if (ownTry.attackerWins) return { isValueKnown: true, proven: [this.decidedBy(attack, ownTry.plies)] };

    const defence: ProofGoal = { attacker: others, defender: own, isAttackerToMove: false, symmetries };
    const proven = candidates.flatMap(({ cell, line }) => {
      const after = afterMove(defence, cells.indexOf(cell));
      const theirTry = this.decide(after);
      if (!theirTry) return [];
      if (!theirTry.attackerWins) return { ...draw(cell), line };
      return { ...decided(cell, theirTry.plies + 1), line: [cell, ...this.lineOf(after)] };
    });
    if (proven.some(({ value }) => value === 'draw')) return { isValueKnown: true, proven };

    const theirTry = this.decide(defence);
    if (!theirTry || theirTry.move === null) return { isValueKnown: false, proven };
    const cell = cells[theirTry.move];
    const best = theirTry.attackerWins ? this.decidedBy(defence, theirTry.plies) : { ...draw(cell), line: [cell] };
    return { isValueKnown: true, proven: [best, ...proven.filter((verdict) => verdict.cell !== cell)] };
  }

  private decide(goal: ProofGoal): ReturnType<Prover['decide']> {
    const { rules } = this;
    const canProveWins = covers(WINNING_SCOPE, rules);
    if (!canProveWins || rules.winLength >= LONG_LINE) {
      const byBlocking = this.prover.decide({ ...goal, defender: new Spans() });
      if (!byBlocking?.attackerWins) return byBlocking;
    }
    return canProveWins ? this.prover.decide(goal) : null;
  }

  private decidedBy(goal: ProofGoal, plies: number): VerdictWithLine {
    const line = this.lineOf(goal);
    return { ...decided(line[0], plies), line };
  }

  /** The principal variation of a proven win, as far as the table or the budget reaches. */
  private lineOf(goal: ProofGoal): CellIndex[] {
    const outcome = this.prover.decide(goal);
    if (!outcome?.attackerWins || outcome.move === null) return [];
    const rest = outcome.plies > 1 ? this.lineOf(afterMove(goal, outcome.move)) : [];
    return [this.open.cells[outcome.move], ...rest];
  }
}

/** The goal after a move. `cell` is in the proof's numbering, or -1 for a cell in no span. */
function afterMove({ attacker, defender, isAttackerToMove, symmetries }: ProofGoal, cell: number): ProofGoal {
  if (cell < 0) return { attacker, defender, isAttackerToMove: !isAttackerToMove, symmetries };
  const [own, others] = [new Spans(), new Spans()];
  own.setAfterOwnMove(isAttackerToMove ? attacker : defender, cell);
  others.setAfterBlock(isAttackerToMove ? defender : attacker, cell);
  return {
    attacker: isAttackerToMove ? own : others,
    defender: isAttackerToMove ? others : own,
    isAttackerToMove: !isAttackerToMove,
    symmetries: symmetries.filter((goesTo) => goesTo[cell] === cell),
  };
}
