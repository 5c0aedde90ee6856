import type { CellIndex } from '../../rules/board.js';
import type { Position } from '../../rules/position.js';
import type { Rules } from '../../rules/rules.js';
import { covers, type Scope } from '../scope.js';
import type { Budget } from '../search/budget.js';
import { decided, draw, type VerdictWithLine } from '../verdict.js';
import { Spans } from './cell-sets.js';
import { openSpansOf, type OpenSpans } from './open-spans.js';
import { Prover, type Contest } from './prover.js';

/** A line needs a full span, and a defender may block on any cell. So a side that can be kept from one cannot win. */
const HOLDING_SCOPE: Scope = {
  rows: 'any',
  cols: 'any',
  winLength: 'any',
  overlineWins: [true, false],
  maxMarks: [null],
  vanish: [null],
  blockedWins: [true, false],
  fouls: [null],
};

/** Here a full span is always a line, so wins and the defender's own threats count too. */
const WINNING_SCOPE: Scope = { ...HOLDING_SCOPE, overlineWins: [true], blockedWins: [true] };

/** From this length on the defender's own threats seldom matter, and a proof without them is far smaller. */
const LONG_LINE = 5;

/** Proofs about one position and its moves. Each gives null if the budget runs out or the rules allow no proof. */
export class Proofs {
  private readonly prover: Prover;

  private constructor(
    private readonly rules: Rules,
    private readonly open: OpenSpans,
    budget: Budget,
  ) {
    this.prover = new Prover(budget);
  }

  /** Null if the position is out of reach. */
  static of(position: Position, budget: Budget): Proofs | null {
    const open = covers(HOLDING_SCOPE, position.rules) ? openSpansOf(position) : null;
    return open && new Proofs(position.rules, open, budget);
  }

  /**
   * The position's value with a move that has it, and then the verdicts on as many of `candidates` as there is time
   * for. A draw is two proofs: the side to move cannot win, and after the move the other side cannot either.
   * Moves that are found to lose are given even if the value is not.
   */
  verdicts(candidates: readonly VerdictWithLine[]): { isValueKnown: boolean; proven: VerdictWithLine[] } {
    const { own, others, symmetries, cells } = this.open;
    const attack: Contest = { attacker: own, defender: others, isAttackerToMove: true, symmetries };
    const ownTry = this.decide(attack);
    if (!ownTry) return { isValueKnown: false, proven: [] };
    if (ownTry.attackerWins) return { isValueKnown: true, proven: [this.decidedBy(attack, ownTry.plies)] };

    const defence: Contest = { attacker: others, defender: own, isAttackerToMove: false, symmetries };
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

  private decide(contest: Contest): ReturnType<Prover['decide']> {
    const { rules } = this;
    const canProveWins = covers(WINNING_SCOPE, rules);
    if (!canProveWins || rules.winLength >= LONG_LINE) {
      const byBlocking = this.prover.decide({ ...contest, defender: new Spans() });
      if (!byBlocking?.attackerWins) return byBlocking;
    }
    return canProveWins ? this.prover.decide(contest) : null;
  }

  private decidedBy(contest: Contest, plies: number): VerdictWithLine {
    const line = this.lineOf(contest);
    return { ...decided(line[0], plies), line };
  }

  /** How a contest that the attacker has just been shown to win goes, as far as the table knows or the budget lasts. */
  private lineOf(contest: Contest): CellIndex[] {
    const outcome = this.prover.decide(contest);
    if (!outcome?.attackerWins || outcome.move === null) return [];
    const rest = outcome.plies > 1 ? this.lineOf(afterMove(contest, outcome.move)) : [];
    return [this.open.cells[outcome.move], ...rest];
  }
}

/** `cell` is the proof's number for it, or -1 for a cell in no span. */
function afterMove({ attacker, defender, isAttackerToMove, symmetries }: Contest, cell: number): Contest {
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
