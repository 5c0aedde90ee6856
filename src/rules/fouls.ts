import { cellAt, isOnBoard, pointOf, type Board, type CellIndex } from './board.js';
import { DIRECTIONS } from './lines.js';
import type { Mark, Rules } from './rules.js';

/**
 * What black may not make under `renju`, unless the same stone makes exactly five.
 * - `overline`: six or more in a row.
 * - `doubleFour`: two fours at once, also within one line.
 * - `doubleThree`: two threes at once, each of which can become a straight four.
 */
export type Foul = 'overline' | 'doubleFour' | 'doubleThree';

const FIVE = 5;

/**
 * Caps the recursive check for false threes, so that no board takes long. Real positions need a handful of trial
 * stones; past the cap, a stone counts as legal.
 */
const MOST_TRIAL_STONES = 256;

/** The foul that `black` would commit on the empty `cell`, if the rules have fouls. */
export function foulAt(rules: Rules, board: Board, black: Mark, cell: CellIndex): Foul | null {
  if (rules.fouls === null) return null;
  const verdict = new FoulChecker(rules, board, black).judge(cell);
  return verdict === 'five' ? null : verdict;
}

/** What lies to one side of a stone: black stones that touch it, an empty cell, and black stones behind that. */
interface Arm {
  touching: number;
  /** The arm's first empty cell, or null if white or the edge comes first. */
  gap: CellIndex | null;
  behind: number;
}

type Step = (typeof DIRECTIONS)[number];

class FoulChecker {
  /** Hypothetical black stones, on top of the board's. */
  private readonly trialCells: CellIndex[] = [];
  private trialStones = 0;

  constructor(
    private readonly rules: Rules,
    private readonly board: Board,
    private readonly black: Mark,
  ) {}

  judge(cell: CellIndex): Foul | 'five' | null {
    let hasOverline = false;
    let fours = 0;
    const possibleThrees: Step[] = [];
    for (const step of DIRECTIONS) {
      const [back, forth] = [this.arm(cell, step, -1), this.arm(cell, step, 1)];
      const run = back.touching + 1 + forth.touching;
      if (run === FIVE) return 'five';
      if (run > FIVE) hasOverline = true;
      const waysToFive = Number(runThroughGap(run, back) === FIVE) + Number(runThroughGap(run, forth) === FIVE);
      // A straight four has two ways to five, but is one four.
      fours += run === 4 ? Math.min(waysToFive, 1) : waysToFive;
      if (runThroughGap(run, back) === 4 || runThroughGap(run, forth) === 4) possibleThrees.push(step);
    }
    if (hasOverline) return 'overline';
    if (fours >= 2) return 'doubleFour';
    return possibleThrees.length >= 2 && this.hasTwoThrees(cell, possibleThrees) ? 'doubleThree' : null;
  }

  private hasTwoThrees(cell: CellIndex, steps: Step[]): boolean {
    this.trialCells.push(cell);
    const candidates = steps.map((step) => this.waysToStraightFour(cell, step)).filter((ways) => ways.length > 0);
    let threes = 0;
    for (let left = candidates.length; threes < 2 && threes + left >= 2; left--) {
      if (candidates[left - 1].some((next) => this.isOrdinaryMove(next))) threes++;
    }
    this.trialCells.pop();
    return threes === 2;
  }

  /** The cells on which one more stone makes four in a row with `cell`, and a way to exactly five at both ends. */
  private waysToStraightFour(cell: CellIndex, step: Step): CellIndex[] {
    const gaps = [this.arm(cell, step, -1).gap, this.arm(cell, step, 1).gap].filter((gap) => gap !== null);
    return gaps.filter((gap) => {
      const arms = [this.arm(gap, step, -1), this.arm(gap, step, 1)];
      const run = arms[0].touching + 1 + arms[1].touching;
      return run === 4 && arms.every((arm) => runThroughGap(run, arm) === FIVE);
    });
  }

  private isOrdinaryMove(cell: CellIndex): boolean {
    return ++this.trialStones > MOST_TRIAL_STONES || this.judge(cell) === null;
  }

  private arm(cell: CellIndex, { down, right }: Step, sign: 1 | -1): Arm {
    const arm: Arm = { touching: 0, gap: null, behind: 0 };
    let { row, col } = pointOf(this.rules, cell);
    while (isOnBoard(this.rules, (row += sign * down), (col += sign * right))) {
      const next = cellAt(this.rules, row, col);
      const mark = this.trialCells.includes(next) ? this.black : this.board[next];
      if (mark === null && arm.gap === null) arm.gap = next;
      else if (mark !== this.black) break;
      else if (arm.gap === null) arm.touching++;
      else arm.behind++;
    }
    return arm;
  }
}

/** How long a run becomes when the gap of one of its arms is filled. */
function runThroughGap(run: number, { gap, behind }: Arm): number {
  return gap === null ? 0 : run + 1 + behind;
}
